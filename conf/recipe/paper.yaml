# @package _global_
# Momoki et al. 2022: Tables I and III and section IV-B. docs/method.md says which values are ours.
defaults:
  - override /network: table_one
  - override /augmentation: paper

recipe: paper

labels:
  silence_weight: 0
  weigh_by_confidence: false
  min_truth_confidence: 0

text_model: ${text.model_for.${data.language}}

text:
  model_for: {ja: han_sa, en: detector}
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
  windows_hu: [[-1800, 600]]
  average_flips: false
  optimiser: {learning_rate: 0.0001, batch_size: 16, weight_decay: 0, schedule: constant}

trainer:
  max_epochs: 100
  precision: auto
