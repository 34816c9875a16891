early_stopping:
  _target_: pytorch_lightning.callbacks.EarlyStopping
  monitor: val/mean_auc
  mode: max
  patience: 8
