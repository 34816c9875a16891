# @package image.augmentation
flip_probability: 0.5
rotation: axial
zoom: [0.85, 1.15]
shift_mm: 0.5
thinning_probability: 0.1
thinning_slice_mm: [2, 3]
smoothing_probability: 0.1
sharpening_probability: 0.1
sharpening_amount: [0.3, 1]
filter_sigma_voxels: [0.4, 0.8]
noise_probability: 0.2
noise_hu: [5, 30]
