"""Where each method gets its labels, how a run is made, and how runs compare."""
