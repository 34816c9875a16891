# Pseudo-labels, overruled by a radiologist's wherever there are both.
title: (i) + (ii) combined
sources:
  - _target_: nodule_pl.supervision.sources.PseudoLabels
  - _target_: nodule_pl.supervision.sources.ImageLabels
