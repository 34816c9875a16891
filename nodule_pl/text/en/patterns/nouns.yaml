# The nouns that name a lesion, and what a clause says of it.

lesion:
  - '(?={lesion_terms}){not_a_lung_lesion}{lesion_terms}(?! {not_a_lesion_terms})(?!(?<=r) lung)'
  - '{lung_lesion_terms}|{granuloma}|nodular (?:\w+ )?{nodular_thing_terms}'
  - '{tumoral_terms} {infiltrate_terms}|satellite (?:lesions?|foc(?:us|i)|deposits?)'
  - '{companion_terms}(?=$|[,;)]| \(| (?:in|of|at|is|are|and|measur\w+|lies?|has|have))'
not_a_lung_lesion:
  - '(?<!lymph )(?<!body )(?<!simulated a )(?<!mimicking a )(?<!schmorl )(?<!schmorl.s )'
possible_lesion:
  - '{possible_lesion_terms}|{diagnosis}|{glass_abbreviations}|{primary}'
  - '{glass}(?= (?:in|at|within|is|area|measuring)|,|$)'
cancer: ['{cancer_terms}(?! screening| history| follow)|{tumoral_terms}']
primary: ['primary(?= (?:now )?(?:{verb}|measuring)|[:,]| \d| in | $)']
diagnosis: ['{cancer_terms}|{diagnosis_terms}']
bare_lesion: ['lesions?']
lesion_by_name: ['{lesion}|{bare_lesion}']
any_lesion: ['{lesion}|{possible_lesion}']
# A lesion with one of these is not one without it, though they lie in one lobe.
distinct: ['{granuloma}|consolidation']
focal: ['{focal_terms}|{spiculated}|{lobulated}|{part_solid}|{solid}|{well_defined}']
focal_area_of: ['an? (?:{focal_terms},? )+(?:area|focus|region) of ?$']
plainly_focal: ['pure|{part_solid}|{spiculated}']
shape_of_a_nodule: ['{spiculated}|{lobulated}|{solid_part}|{granuloma}']
haze: ['{any_glass}|{haze_terms}']
apart: ['{diffuse}|{apart_terms}']
fluid: ['effusion|fluid']
# "It is a spiculated opacity".
it_is_a: ['(?:it|this) is an? ']
it_is: ['^(?:it|this) (?:is|represents|has become)']
known_lesion_word: ['{definite}|index|target|dominant']
it_holds: ['^(?:it|this|which|the gland) (?:also )?(?:contains?|harbou?rs?|holds?|has|shows?)']
# "I would not call the nodule spiculated" denies no nodule.
called: ['(?:call|describe|consider|regard|think|believe|say|label|term|class\w*) ?$']
can_be_seen: [' (?:(?:can|is|are|be|now|still|remains?) )+{found}']
unproven: ['{tentative}|follow up']

noun_phrase_edge: ['{verb}|{preposition}|{participle}|{reading}|[;:]']
previously_seen: ['(?:previously|above) {recalled}']
# The writer's reading of a finding, as in "consistent with a granuloma".
interpretation: ['{reading} (?:(?!\b(?:with|measuring|in the)\b|{verb})[^,;()])*']
# In "the CT suggests a mass", nothing else is being read as one.
reading_of_a_study:
  - '(?:{study}|\w+ct|chest|thorax|arrow\w*|findings?|appearances?) (?:{verb} )?(?:\w+ly )?$'
mere_guess: ['possibly|perhaps|mimic\w*|versus|vs|differential']
also_a: ['other_b\w+|also an?']
# "No lesion is seen in mass or nodular form".
# Before a bare noun, as in "no evidence of nodule" and "not in nodular form".
sign_of: ['of ?$|lesions? (?:\w+ ){0,3}in ?$']
part_of: ['(?:in|within|inside|by|(?:side|{part}|{margin}|{rim_terms}) of) ?$']
known_lesion: ['the (?:\w+ ){0,2}{size} (?:\w+ ){0,6}{lesion_terms}']
no_lesion_in: ['no (?:\w+ ){0,4}lesions? ']

gone:
  - '(?={gone_terms}){not_in_part}(?<!be ){gone_terms}(?!(?<=gone) (?:from \d|up|down|on))'
not_in_part:
  - '(?<!partially )(?<!partial )(?<!partly )(?<!nearly )(?<!near )(?<!almost ){not_completely}'
not_completely:
  - '(?<!not )(?<!incomplete )(?<!near complete )(?<!not completely ){not_almost_completely}'
not_almost_completely: ['(?<!almost completely )(?<!nearly completely )']
# Before a lesion that is no longer there.
removal:
  - '(?={removal_terms})(?<!high )(?<!low ){not_in_part}{removal_terms}(?: \w+){0,4}? (?:of|for)'
  - 'resolved|resected|excised|removed|{history_terms}'
  - '(?:nothing (?:remains|is left)|no (?:trace|remnant|residue)(?: remains)?) of'
  - '{mimic}(?: \w+){0,7} (?:simulat|mimick)ing(?= an? )'
is_planned: ['^(?:(?!{conjunction})[^,;])*{planned_terms}']
not_yet:
  - '(?:{planning_terms}|(?<!due )(?<!ary )(?<!ted )to) (?:(?!post|prior|after)[\w'']+ ){0,2}$'
  - '(?:no|without|not) (?:\w+ )?$'
# In "CT showed a nodule, which was resected", the nodule is what the text is about.
was_resected: ['(?:was|were) (?:\w+ ){0,2}?(?:resected|removed|excised)']
# Between a removal and a lesion, these show that something else was removed.
removal_end: ['{verb}|, (?:an?|the)|with|new|recurrent|residual|and|[;:]']
has_gone:
  - '(?:has|have|is|are|was|were) (?:\w+ ){0,2}?(?:{gone}|no longer {found}|{not_found_now})'
not_found_now: ['not (?:{found}|there) (?:(?:(?:on|in) (?:the )?)?{now}|any ?more|any longer)']
it_has_gone: ['^(?:it|this|they|these) (?!{was_resected}){has_gone}']
is_no_lesion:
  - '{turns_out_to_be} (?:an? |the )?(?:(?!{preposition}|{relation})[\w.]+ ){0,4}{mimic}'
  - 'to be (?:\w+ ){1,2}of the (?:\w+ )?(?:costochondral|rib)|is outside (?:of )?the (?:lung|patient|body)'
  - '^:? (?:{gone}|used to be)'
turns_out_to_be:
  - '(?<!may )(?<!could )(?<!might )(?<!not )(?<!possibly ){is_in_fact}(?: \w+ly| just)?'
is_in_fact: ['is|was|be|represent\w*|correspond\w* to|(?:explained|caused) by|due to']
feature: ['{part}|spicul\w+|cavitation|calcification']
next_subject: ['(?:and|but|;) (?:the|its)|{feature}']
measured_now: ['{now} (?:measur\w+ )?{about}{size}']

largest: ['{largest_terms}|larger(?! than)|e\.?g']
another: ['{another_terms}|smaller(?! than)']
all_of_them:
  - '(?:both|all|each|neither)(?= {verb})|all(?= of)'
  - '(?:both|each)(?= (?:with|without|non|{action}|{adjective_terms})(?! (?:\w+ ){0,3}{lesion_terms}))'
main_lesion:
  - '(?<!other_)bookmark|{dominant_terms} (?:\w+ ){0,4}?{lesion_by_name}|{main_lesion_terms}'
malignant: ['{malignant_terms}|rads:? (?:category )?4[abx]?|c?t[1-4][abc]?']
worrying: ['{spiculated}|{irregular}|{part_solid}|{pleural_indentation}|{worrying_terms}']
small: ['{small_terms}|{granuloma}']
secondary: ['{secondary_terms}|{granuloma}|other_b\w+']
