_target_: monai.losses.FocalLoss
gamma: 2
