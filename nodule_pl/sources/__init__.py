"""Ways to get a cohort."""
