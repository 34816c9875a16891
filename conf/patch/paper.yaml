# @package image.patch
# Momoki et al.: a box round the nodule in voxels of 1 mm, padded with zeros.
kind: fixed
shape: [96, 128, 128]
spacing_mm: 1
margin_mm: 10
recentre_mm: 0
