# Patterns that are put together in the same way in every language.

any_term:
  - '{spiculated}|{lobulated}|{pleural_indentation}|{air_bronchogram}|{cavity}|{calcification}'
  - '{solid_part}|{glass_part}|{dense_part}|{well_defined}|{ill_defined}|{smooth}|{irregular}'
  - '{solid}|{part_solid}|{ground_glass}'
any_heading:
  - '{request_heading}|{advice_heading}|{lung_heading}|{organ_heading}'
  - '{impression_heading}|{findings_heading}'
# What a user's corrections need not teach.
known_phrase: ['{any_term}|{lesion}|{size}']
