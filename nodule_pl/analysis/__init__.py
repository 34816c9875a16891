"""What is worked out from finished runs, and from a cohort as a whole."""
