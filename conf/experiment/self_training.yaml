# Image labels, and what the supervised model of the same seed sees in the paired nodules.
title: (iii) self-training
sources:
  - _target_: nodule_pl.supervision.sources.TeacherLabels
    teacher: supervised
  - _target_: nodule_pl.supervision.sources.ImageLabels
