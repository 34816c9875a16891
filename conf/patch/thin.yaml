# @package image.patch
# A few slices through the middle, scaled to the nodule.
kind: scaled
shape: [5, 32, 32]
width_diameters: 1.6
width_extra_mm: 8
depth_diameters: 0.67
recentre_mm: 2
