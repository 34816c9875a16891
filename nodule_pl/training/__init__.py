"""What the text and image classifiers share."""
