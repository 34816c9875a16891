# @package _global_
# (i) Labels that the text classifier reads from the reports.
experiment: proposed
