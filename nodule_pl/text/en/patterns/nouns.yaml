# The nouns that name a lesion, and what a clause says of it.

lesion:
  - '(?={lesion_terms}){not_a_lung_lesion}{lesion_terms}(?! {not_a_lesion_terms})(?!(?<=r) lung)'
  - '{lung_lesion_terms}|{granuloma}|nodular (?:\w+ )?{nodular_thing_terms}'
not_a_lung_lesion:
  - '(?<!lymph )(?<!body )(?<!simulated a )(?<!mimicking a )(?<!schmorl )(?<!schmorl.s )'
possible_lesion:
  - '{possible_lesion_terms}|{diagnosis}|{glass_abbreviations}'
  - '{glass}(?= (?:in|at|within|is|area|measuring)|,|$)'
bare_lesion: ['lesions?']
lesion_by_name: ['{lesion}|{bare_lesion}']
any_lesion: ['{lesion}|{possible_lesion}']
# A lesion with one of these is not one without it, though they lie in one lobe.
distinct: ['{granuloma}|consolidation']
focal: ['{focal_terms}|{spiculated}|{lobulated}|{part_solid}|{solid}|{well_defined}']
shape_of_a_nodule: ['{spiculated}|{lobulated}|{solid_part}|{granuloma}']
haze: ['{any_glass}|{haze_terms}']
apart: ['{diffuse}|{apart_terms}']
fluid: ['effusion|fluid']
# "It is a spiculated opacity".
it_is_a: ['(?:it|this) is an? ']
it_is: ['^(?:it|this) (?:is|represents|has become)']
known_lesion_word: ['{definite}|index|target|dominant']
unproven: ['{tentative}|follow up']

noun_phrase_edge: ['{verb}|{preposition}|{participle}|{reading}|[;:]']
previously_seen: ['(?:previously|above) {recalled}']
# The writer's reading of a finding, as in "consistent with a granuloma".
interpretation: ['{reading} (?:(?!\b(?:with|measuring|in the)\b|{verb})[^,;()])*']
also_a: ['other_b\w+|also an?']
# "No lesion is seen in mass or nodular form".
no_lesion_in: ['no (?:\w+ ){0,4}lesions? ']

gone: ['(?={gone_terms}){not_in_part}{gone_terms}']
not_in_part:
  - '(?<!partially )(?<!partial )(?<!partly )(?<!nearly )(?<!near )(?<!almost ){not_completely}'
not_completely:
  - '(?<!not )(?<!incomplete )(?<!near complete )(?<!not completely ){not_almost_completely}'
not_almost_completely: ['(?<!almost completely )(?<!nearly completely )']
# Before a lesion that is no longer there.
removal:
  - '(?={removal_terms}){not_in_part}{removal_terms}(?: \w+){0,4}? (?:of|for)'
  - 'resolved|resected|{history_terms}'
# Between a removal and a lesion, these show that something else was removed.
removal_end: ['{verb}|{other_thing}|with|new|recurrent|residual|and|[;:]']
has_gone:
  - '(?:has|have|is|are|was|were) (?:\w+ ){0,2}?(?:{gone}|no longer {found}|{not_found_now})'
not_found_now: ['not {found} (?:on|in) (?:the )?{now}']
it_has_gone: ['^(?:it|this|they|these) {has_gone}']
is_no_lesion:
  - '{turns_out_to_be} (?:an? |the )?(?:(?!{preposition}|{relation})[\w.]+ ){0,3}{mimic}'
  - '^:? (?:{gone}|used to be)'
turns_out_to_be: ['is|be|represents?|corresponds to|explained by|due to']
feature: ['{part}|spicul\w+|cavitation|calcification']
next_subject: ['(?:and|but|;) (?:the|its)|{other_thing}|{feature}']
measured_now: ['{now} (?:measur\w+ )?{about}{size}']

largest: ['{largest_terms}|larger(?! than)|e\.?g']
another: ['{another_terms}|smaller(?! than)']
all_of_them: ['(?:both|all|each|neither)(?= {verb})|all(?= of)']
main_lesion:
  - '(?<!other_)bookmark|{dominant_terms} (?:\w+ ){0,4}?{lesion_by_name}|{main_lesion_terms}'
malignant: ['{malignant_terms}|rads:? (?:category )?4[abx]?|c?t[1-4][abc]?']
worrying: ['{spiculated}|{irregular}|{part_solid}|{pleural_indentation}|{worrying_terms}']
small: ['{small_terms}|{granuloma}']
secondary: ['{secondary_terms}|{granuloma}|other_b\w+']
