# @package _global_
# (i) + (ii) Pseudo-labels, overruled by a radiologist's wherever there are both.
experiment: combined
