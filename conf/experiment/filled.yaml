# Beyond the paper: as `proposed`, with its own scores filling in what the reports leave unsaid.
title: (i) with gaps filled
sources:
  - _target_: nodule_pl.supervision.sources.TeacherLabels
    teacher: proposed
    weak: true
  - _target_: nodule_pl.supervision.sources.PseudoLabels
