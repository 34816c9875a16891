# Words that point back to lesions that the report has named.

former: ['the (?:former{ends_a_subject}|first{of_them})']
latter: ['the (?:latter|(?:second|last){of_them})']
ends_a_subject: ['(?! (?:\w+ ){1,5}(?:{lesion}|site))']
larger_one: ['the (?:larger|bigger){of_them}|^the (?:largest|biggest){of_them}']
smaller_one: ['the (?:smaller|smallest){of_them}']
other_one: ['the other(?: one| lesion| nodule)?(?= {verb}|,| \(| \d| in | measuring| at )']
that_one: ['the (?:{listed_place}|more \w+|\w+ most) one|the one (?:in|at|on)|that (?:in|on) the']
of_them:
  - '(?: of (?:these|them|the two)(?: nodules| lesions)?| one| nodule| lesion)?(?={subject_ends})'
subject_ends:
  - ' {verb}|,| \(| \d| in | at '
  - '(?! (?:\w+ ){0,2}{other_structure}) (?:\w+ ){0,2}(?!nodule|mass|lesion)\w+(?:$|[,;])'

the_others:
  - '(?<!no )(?<!any )(?:the|all(?: the)?|his|her) (?:\w+ )?(?:other|remaining) {qualifiers}{many_lesions}'
  - '^(?:other|remaining) {qualifiers}{many_lesions}(?: \w+){0,4}? (?:{is_stable}|are (?!(?:also )?{recalled}))'
  - '^(?:the|all) (?:others|other (?:two|three|four)|rest|remainder)(?: of (?:the|these) {qualifiers}{many_lesions}| {verb})'
  - '(?:in|of) any other (?:\w+ )?{lesion}|{is_stable} (?:\w+ ){0,3}(?:other|remaining) {qualifiers}{many_lesions}'
these_lesions:
  - '(?:these|those|such|both|all|each|neither|none|the above|above)(?: of)? {qualifiers}{many_lesions}'
  - '^(?:all|these|both)(?: last)? (?:two|three|four)|^(?:each|all|both|none|neither) of (?:these|them)'
  - '(?:each|either|neither) (?:nodule|lesion|mass)|^the {qualifiers}{many_lesions}'
qualifiers: ['(?:(?!{preposition}|{verb})[a-z]+ ){0,5}']
# With a word for "unchanged", these speak of all the patient's nodules.
known_nodules:
  - '(?:all|known|existing|previously \w+) {qualifiers}{many_lesions}'
  - '^(?:{is_stable} (?:\w+ ){0,2}?)?(?:the )?(?:bilateral )?(?:pulmonary |lung )?nodules'
neither: ['neither (?:nodule|lesion|mass|of)|none of']
both_lungs: ['bilateral\w*|both (?:lungs|sides)']
# The place in this is not the place of those that are meant.
all_but: ['other than|apart from|except']
jointly: ['(?:they|these) (?:\w+ )?(?:both|all)|in (?:both|either|all) of (?:them|these)']
of_a_pair: ['both|neither|either|two']
hint_of_a_pointer_or_slip:
  - 'former|latter|first|second|last|larger|largest|bigger|biggest|smaller|smallest|other|one|that'
  - 'sorry|correction|mean|rather'
