# Five convolutions, pooled over concentric zones.
defaults:
  - override /patch@_global_.patch: thin

_target_: nodule_pl.image.networks.compact.CompactNetwork
widths: [16, 32, 48]
dropout: 0.2
