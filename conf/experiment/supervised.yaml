# Radiologists' labels on the images.
title: (ii) supervised
sources:
  - _target_: nodule_pl.supervision.sources.ImageLabels
