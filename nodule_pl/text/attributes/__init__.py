"""Peng et al. 2019: which terms of an English sentence belong to its bookmarked lesion."""
