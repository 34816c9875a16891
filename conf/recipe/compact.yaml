# @package _global_
# The best that we can do on a CPU. docs/method.md lists how it departs from the paper.
recipe: compact

labels:
  silence_weight: 0.5
  weigh_by_confidence: true
  min_truth_confidence: 0.75

text_model: hybrid

text:
  vocabulary: {max_size: 1500, max_piece_length: 4, dimensions: 64, skip_gram_epochs: 3}
  svm: {max_reports: 2000}
  cnn:
    vectors: tuned
    units: 256
    dropout: 0.1
    token_noise: 0.03
    optimiser: {learning_rate: 0.01, batch_size: 48, weight_decay: 0.01, schedule: one_cycle}
    epochs: 8
  han: &han
    vectors: tuned
    units: 32
    attention_units: 32
    dropout: 0.1
    token_noise: 0.03
    optimiser: {learning_rate: 0.02, batch_size: 48, weight_decay: 0.01, schedule: one_cycle}
    epochs: 5
  han_sa: *han

attribute_model: multi_head

attributes:
  added_builtin_sentences: 800
  dimensions: 32
  network: {heads: 4, head_width: 16, hidden_units: 96, dropout: 0.2, cues: true}
  optimiser: {learning_rate: 0.006, batch_size: 64, weight_decay: 0.05, schedule: one_cycle}
  epochs: 5
  patience: null

image:
  windows_hu: [[-1000, -500], [-500, 0], [0, 700]]
  average_flips: true
  optimiser: {learning_rate: 0.004, batch_size: 32, weight_decay: 0.05, schedule: one_cycle}

trainer:
  max_epochs: 12
  precision: auto_gpu
