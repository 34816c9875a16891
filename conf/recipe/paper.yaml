# @package _global_
# Momoki et al. 2022: Tables I and III and section IV-B. docs/method.md says which values are ours.
recipe: paper

labels:
  silence_weight: 0

text_model: han_sa

text:
  vocabulary: {max_size: 32000, max_piece_length: 4, dimensions: 256, skip_gram_epochs: 5}
  svm: {max_reports: 10000}
  cnn:
    vectors: random
    units: 512
    dropout: 0
    token_noise: 0
    optimiser: {learning_rate: 0.0001, batch_size: 8, weight_decay: 0, schedule: constant}
    epochs: 15
  han:
    vectors: static
    units: 128
    attention_units: 256
    dropout: 0
    token_noise: 0
    optimiser: {learning_rate: 0.001, batch_size: 8, weight_decay: 0, schedule: constant}
    epochs: 15
  han_sa:
    vectors: static
    units: 64
    attention_units: 128
    dropout: 0
    token_noise: 0
    optimiser: {learning_rate: 0.01, batch_size: 64, weight_decay: 0, schedule: constant}
    epochs: 15

# Peng et al. 2019, section IV-C.
attribute_model: multi_head_rules

attributes:
  added_builtin_sentences: 0
  dimensions: 200
  network: {heads: 4, head_width: 32, hidden_units: 128, dropout: 0.5, cues: false}
  optimiser: {learning_rate: 0.0007, batch_size: 128, weight_decay: 0, schedule: constant}
  epochs: 200
  patience: 10

image:
  patch:
    kind: fixed
    shape: [96, 128, 128]
    spacing_mm: 1
    margin_mm: 10
    recentre_mm: 0
  windows_hu: [[-1800, 600]]
  network: {kind: table_one, dropout: 0.5}
  average_flips: false
  augmentation:
    flip_probability: 0.5
    rotation: any
    zoom: [0.8, 1.2]
    shift_mm: 0
    thinning_probability: 0.25
    thinning_slice_mm: [2, 5]
    smoothing_probability: 0.25
    sharpening_probability: 0.25
    sharpening_amount: [0.3, 1]
    filter_sigma_voxels: [0.5, 1]
    noise_probability: 0.25
    noise_hu: [5, 50]
  optimiser: {learning_rate: 0.0001, batch_size: 16, weight_decay: 0, schedule: constant}

trainer:
  max_epochs: 100
  precision: auto
