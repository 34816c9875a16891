# Several jobs at once on this machine. With GPUs, set n_jobs to their number.
defaults:
  - joblib

n_jobs: 2
batch_size: 1
