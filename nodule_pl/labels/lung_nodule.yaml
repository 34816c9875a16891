# The 16 report labels and 11 image classes of Momoki et al. 2022.
organ: lung

labels:
  - ill_defined
  - well_defined
  - irregular
  - smooth
  - spiculated
  - lobulated
  - solid
  - part_solid
  - ground_glass
  - air_bronchogram_present
  - air_bronchogram_absent
  - cavity_present
  - cavity_absent
  - calcification_present
  - calcification_absent
  - pleural_indentation

classes:
  well_defined: {affirmed_by: well_defined, denied_by: [ill_defined]}
  irregular: {affirmed_by: irregular, denied_by: [smooth]}
  spiculated: {affirmed_by: spiculated}
  lobulated: {affirmed_by: lobulated}
  solid: {affirmed_by: solid, denied_by: [part_solid, ground_glass]}
  part_solid: {affirmed_by: part_solid, denied_by: [solid, ground_glass]}
  ground_glass: {affirmed_by: ground_glass, denied_by: [solid, part_solid]}
  air_bronchogram: {affirmed_by: air_bronchogram_present, denied_by: [air_bronchogram_absent]}
  cavity: {affirmed_by: cavity_present, denied_by: [cavity_absent]}
  calcification: {affirmed_by: calcification_present, denied_by: [calcification_absent]}
  pleural_indentation: {affirmed_by: pleural_indentation}

# A lesion has at most one class of each group.
exclusive:
  - [solid, part_solid, ground_glass]
