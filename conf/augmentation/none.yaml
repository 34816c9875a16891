# @package image.augmentation
rotation: none
