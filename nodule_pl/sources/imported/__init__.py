"""A cohort that was made from reports and scans, and how it grows."""
