# MONAI's ResNet-10, at a quarter of its width.
_target_: monai.networks.nets.ResNet
block: basic
layers: [1, 1, 1, 1]
block_inplanes: [16, 32, 64, 128]
conv1_t_size: 3
