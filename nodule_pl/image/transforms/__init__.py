"""MONAI transforms. The random ones take a whole batch, and draw for each patch separately."""
