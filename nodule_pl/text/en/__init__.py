"""Which attributes in an English sentence belong to which lesion (Peng et al. 2019)."""
