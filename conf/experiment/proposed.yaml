# Labels that the labeller reads in the reports.
title: (i) proposed
sources:
  - _target_: nodule_pl.supervision.sources.PseudoLabels
