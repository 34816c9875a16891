"""What people decided in review, and how it applies to the tables."""
