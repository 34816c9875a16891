# Every setting is described in docs/settings.md.
defaults:
  - _self_
  - patch: cube
  - network: polar
  - augmentation: compact
  - loss: bootstrapping
  - callbacks: null
  - logger: wandb
  - baseline: null
  - labeller: null
  - recipe: compact
  - experiment: proposed
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none
  - override hydra/help: nodule_pl

task: train
seed: 0
train_fraction: 1
threads: null
output_dir: outputs
cache_dir: ${output_dir}/cache

label_set: lung_nodule
labeller: null
trust_code: false

model: null
input: null
output: null
reports: null
export: []

data:
  root: null
  extra_root: null
  language: ja
  encoding: null
  columns: {}
  dicom_ids: true
  folds: null
  fold: null
  synthetic:
    nodules: 1200
    seed: 0

labels:
  min_per_value: 5
  silence_min_share: 0.02
  filled_weight: 0.25
  shuffle: false

text:
  builtin_reports: 6000
  validation_share: 0.08
  own_share: 0.25
  lexicon: null
  svm:
    c_values: [0.001, 0.01, 0.1, 1, 10, 100]
    gamma_values: [0.001, 0.01, 0.1, 1, 10, 100]

attributes:
  parser: ${oc.env:NODULE_PL_PARSER,en_core_web_sm}
  vocabulary: null
  vectors: null
  builtin_sentences: 5000

image:
  beta: 0.8
  patience: null

baselines:
  trees: 200
  min_leaf: 5

trainer:
  accelerator: auto
  devices: 1

locate:
  min_confidence: 0.65
  min_chance: 0.3
  detector: {}
  candidates: null
  workers: null
  shards: 1
  shard: null

example:
  studies: 24

lidc:
  min_diameter_mm: 0
  min_readers: 1
  reports: false
  report_share: 0.8

compare:
  by: []
  across: []
  margin: 0.02
  resamples: 2000
  examples: 4

evaluate:
  split: null
  other_hospitals: []

review:
  reports: 300
  nodules: 2000
  port: null
  sample: 200

wandb:
  mode: null
  project: ${oc.env:WANDB_PROJECT,nodule_pl}
  entity: ${oc.env:WANDB_ENTITY,null}

hydra:
  output_subdir: null
  callbacks:
    ranking:
      _target_: nodule_pl.cli.search.Ranking
  run:
    dir: .
  sweep:
    dir: ${output_dir}/sweeps
    subdir: .
  job:
    name: nodule_pl
    chdir: false
