# MONAI's DenseNet, small enough for a CPU and a few thousand nodules.
_target_: monai.networks.nets.DenseNet
init_features: 16
growth_rate: 16
block_config: [4, 6, 8]
dropout_prob: 0.1
