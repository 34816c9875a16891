# Labels that people read in the reports.
title: (iv) manual
sources:
  - _target_: nodule_pl.supervision.sources.ReportsOwnLabels
