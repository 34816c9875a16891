"""From a CT volume to a patch, and from the patch to 11 scores."""
