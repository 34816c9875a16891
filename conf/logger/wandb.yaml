# Its settings are under `wandb`.
_target_: pytorch_lightning.loggers.WandbLogger
