_target_: pytorch_lightning.loggers.TensorBoardLogger
name: tensorboard
default_hp_metric: false
