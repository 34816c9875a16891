# @package _global_
# (ii) Radiologists' labels on the images.
experiment: supervised
