"""Turning the LIDC-IDRI download into a cohort."""
