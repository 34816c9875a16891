# @package _global_
# (iv) Labels that people read from the reports.
experiment: manual
