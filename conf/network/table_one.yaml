# Momoki et al., Table I.
defaults:
  - override /patch@_global_.patch: paper

_target_: nodule_pl.image.networks.table_one.TableOneNetwork
dropout: 0.5
