# Ours, which reads a nodule along rays from its axis.
defaults:
  - override /patch@_global_.patch: thin

_target_: nodule_pl.image.networks.polar.PolarNetwork
widths: [12, 24, 24]
dropout: 0.3
intensity_statistics: true
outline_statistics: true
ordered_opacity: true
shared_outline: 0.7
shell_statistics: true
calcium_line: true
