# The findings that give labels. Patterns see lower-case text, with a space for each hyphen.

spiculated:
  - '(?!stellate scar){spiculated_terms}'
  - 'radiating (?:\w+ ){0,2}{spike_terms}|spin(?:y|ous) (?:{spike_terms}|shadows?|margins?)'
lobulated:
  - '{lobulated_terms}'
  - 'lobular(?= (?:and \w+ )?(?:{margin}|shape\w*|{lesion}|solid|soft|\d)|$|,| in (?:shape|{margin}))'
  - 'lobule(?= {margin})'
air_bronchogram:
  - '{air_bronchogram_terms}'
  - '{open_airway_terms} (?!central|main|major|large|lobar|proximal)(?:\w+ )?{airway_terms}'
  - '(?:internal|intralesional) {wide_bronchus}|{wide_bronchus} (?:inside|within)'
wide_bronchus: ['bronchi\w*(?:ectasis| dilat\w+)']
cavity: ['{cavity_terms}']
calcification: ['{calcification_terms}|ca\+\+']
pleural_indentation:
  - '(?:{pleura} )?{indentation_terms}|{pleura} (?:{tag_terms}|{dent_terms})'
  - '{dent_terms} (?:of|in) (?:\w+ ){0,3}{pleura}'
  - '{tag_terms} (?:\w+ ){0,6}{pleura}|{pulling_terms} (?:\w+ ){0,6}?{pleura}'
  - '{pleura}(?: surface)?(?:, which)? (?:is|are|was|were|being) (?:\w+ )?{pulled_terms}'
  - '{pleura}:? {pulled_terms}|{pleura} (?:\w+ )?(?:{pulling_terms}|stretch\w*)(?= sign|$|,| and)'

well_defined:
  - '{sharply_terms} {outlined_terms}|well(?:defined|circumscribed)|(?<!ly )(?<!ill )circumscribed'
  - '{sharp_terms}(?=,? (?:and |\w+ and )?(?:\w+ ){0,2}{margin})'
  - '{margin}{margin_gap}{sharp_terms}'
ill_defined:
  - '{poorly_terms} {outlined_terms}|illdefined|indistinct(?= (?:{lobe} )?(?:\w+ )?{lesion})'
  - '{margin}{margin_gap}(?:indistinguishable|(?:cannot|could not) be (?:\w+ly )?{told_apart_terms})'
  - '{blurred}(?=,? (?:and |or )?(?:\w+ )?{margin})|{margin}{margin_gap}(?:{blurred}|fades?|fading)'
smooth:
  - '{smooth_terms}(?! (?:\w+ )?(?:muscle|wall(?!ed{an_uncavitated_lesion})\w*|septal|thickening|inner))'
  - 'regular(?:ly)?(?= (?:{margin}|{outlined_terms}))|{margin}{margin_gap}regular'
an_uncavitated_lesion: [' (?:solid |cystic )?{lesion_by_name}']
irregular:
  - '{rough_terms}(?=,? (?:and )?(?:(?!the)\w+ )?(?:{margin}|surface))|{margin}{margin_gap}{rough_terms}'
  - '{irregular_terms}(?!,? (?:and )?(?:(?:thick\w*|thin|inner|central|internal) )*{not_the_margin})'
not_the_margin: ['{not_the_margin_terms}|cavit(?:y|ation)|solid {part}|pleural']
# What may stand between the margin and its quality: "margins of the nodule are somewhat".
margin_gap: [':? (?:(?:of|with|between|against|from) (?:\w+ +){1,12}?)?(?:{margin_link} )*']
margin_link:
  - '\w+ly|is|are|was|were|appear\w*|remain\w*|looks?|bec[ao]mes?|being|not|somewhat|now|in part'
  - 'still|quite|rather|very|less|also|\w+,|\w+ (?:and|but)'

part_solid:
  - '{part_solid_terms}'
  - 'mixed (?:type )?(?:{glass}|gg[no]s?|(?:attenuation|density)(?! (?:\w+ )?mass)|solid(?! and cystic))'
# Not the word in "part solid" or "non solid".
wholly_solid: ['(?<!part )(?<!partly )(?<!partially )(?<!semi )(?<!sub )(?<!non )(?:solid|sol(?= nod))']
solid:
  - '{wholly_solid}(?! (?:{part_adjective} |\w+ and \w+ )?{part}(?!{sized_focus})| and cystic| organs?)'
sized_focus: ['(?:(?<=focus)|(?<=area)) of \d']
solid_part: ['(?<!cystic and ){wholly_solid} (?:{part_adjective} )?{part}']
part_adjective: ['central|internal|nodular|eccentric']
any_glass: ['{glass}|{glass_abbreviations}']
ground_glass:
  - '(?:{any_glass}|{glass_nodule_terms})(?! (?:\w+ )?{glass_part_noun})|non ?solid(?! {part})'
# It counts as a solid part only inside ground glass, and only if no solid part is denied.
dense_part:
  - '{dense_terms} (?:\w+ )?{part}|(?:denser|solid) (?:centrally|in (?:its|the) cent\w+)'
  - '{part} (?:of |that is |is )(?:\w+ )?(?:{dense_terms}|consolidation)'
  - '(?:central|internal) (?:(?!dense|opaque){dense_terms}|consolidation)'
glass_part:
  - '(?:{any_glass}|non ?solid) (?:\w+ )?(?:components?|portions?|parts?|elements?|{rim_terms})'
  - '(?:{rim_terms}|components?|portions?) of {any_glass}|(?:peripheral|marginal) {any_glass}'
  - '{any_glass} (?:\w+ )?(?:at|in|on|along) (?:its|the) (?:periphery|{margin})'
  - '{outer_part}(?: {is_made_of}(?: (?!an? )\w+){0,4}?)? {any_glass}(?! {lesion_terms})'
  - '(?:fringed|rimmed|edged|lined) (?:with|by) {any_glass}|(?:part|some|half) of it is {any_glass}'
  - '{any_glass} (?:\w+ )?(?:forms?|forming|makes? up) (?:its|the) (?:\w+ )?(?:{margin}|{outer_part})'
  - '{margin} (?:is|are|consists?) (?:\w+ ){0,3}?{any_glass}(?! {lesion_terms})'
  - '{any_glass} (?:peripherally|{margin}|fringe|collar|cuff)|(?:fringe|collar|cuff) of {any_glass}'
outer_part: ['portion|part|{rim_terms}|remainder|rest|half|outside']
is_made_of: ['is|was|being|shows|has|consists|comprises']
glass_part_noun: ['(?!focus|area\b|region\b){part}|{rim_terms}']
whole_opacity: ['{solid}|{part_solid}|{ground_glass}']

# What is seldom said of anything but a nodule.
of_a_nodule: ['{spiculated}|{pleural_indentation}']
lesions_own: ['{of_a_nodule}|{air_bronchogram}']
# Findings whose words name another structure, as in "retracts the pleura".
finding_with_a_neighbour:
  - '{pleural_indentation}|{air_bronchogram}|(?:solid|denser?) (?:\w+ )?{part}'
  - 'engulf\w+ (?:an? )?(?:pre existing |old )?calcification'
# Enough to show that a paragraph is about a nodule, though it names none.
nodular: ['{spiculated}|{lobulated}|{part_solid}|{margin}:']
