# @package image.augmentation
flip_probability: 0.5
rotation: any
zoom: [0.8, 1.2]
shift_mm: 0
thinning_probability: 0.25
thinning_slice_mm: [2, 5]
smoothing_probability: 0.25
sharpening_probability: 0.25
sharpening_amount: [0.3, 1]
filter_sigma_voxels: [0.5, 1]
noise_probability: 0.25
noise_hu: [5, 50]
