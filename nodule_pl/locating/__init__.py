"""Finding the nodule that a report describes in its scan."""
