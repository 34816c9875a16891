"""What a user does, from checked inputs to results: one file for each thing."""
