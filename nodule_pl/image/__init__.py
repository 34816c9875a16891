"""From a CT volume to a patch, and from the patch to a score for each class."""
