"""A labeller from outside the package, which a config names with `_target_`."""
