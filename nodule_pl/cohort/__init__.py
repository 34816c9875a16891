"""The two tables of a cohort: reading, checking and splitting."""
