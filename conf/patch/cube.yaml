# @package image.patch
# A cube scaled to the nodule, which suits most 3D networks.
kind: scaled
shape: [32, 32, 32]
width_diameters: 1.6
width_extra_mm: 8
depth_diameters: 2
recentre_mm: 2
