"""Where image labels come from: reports, radiologists and other models."""
