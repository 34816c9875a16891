# One Slurm job per run. Add your site's hydra.launcher.partition, and gres=gpu:1 for a GPU.
defaults:
  - submitit_slurm

cpus_per_task: 4
mem_gb: 16
timeout_min: 240
array_parallelism: 16
# A job that runs out of time or is preempted goes back in the queue, and resumes.
max_num_timeout: 20
additional_parameters:
  requeue: true
