# @package _global_
# (iii) Those, and what the supervised model of the same seed sees in the paired nodules.
experiment: self_training
