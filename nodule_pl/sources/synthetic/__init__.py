"""The built-in synthetic cohort: CT phantoms and model-written Japanese reports."""
