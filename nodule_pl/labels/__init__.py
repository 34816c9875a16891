"""What reports state, what the image model learns, and how the one leads to the other."""
