# What a clause is about when it names no lesion.

# A sentence that starts like this is about the lesion in hand.
inside:
  - 'it|its|they|their|this(?= (?:\w+ly )?(?:{verb}|one))|which|{all_of_them}'
  - '(?:these|none)(?= {verb})|none(?= of)|inside|within (?:it|this)|measur\w+|now|currently|today'
  - '(?:the )?(?:\w+ )?(?:{margin}|{property_terms}|solid {part}|(?:lung )?finding)'
  - '(?:the )?(?:\w+ )?primary(?= {verb}| \w+s\b)|(?:the )?(?:attenuation|density|type|opacity)(?=:| is)'
  - '(?:there (?:is|are) )?(?:no |an? |some )?{internal_terms}(?! airways?)'
# "The bronchus is irregularly narrowed".
airway_subject:
  - '(?:the )?(?:\w+ ){0,4}(?:bronch(?:us|i)|fissures?|vessels?|pleura) (?:is|are|was|were)'
  - '(?:the )?(?:\w+ ){0,4}(?:lobes?|lungs?) (?:is|are|was|were) (?:\w+ly )?{pushed_terms}'
opens_with_a_part:
  - '(?:\w+ ){0,4}?(?:solid|{glass}) (?:\w+ )?(?:component|portion|part|core|rim)s?'
  - '(?:\w+ ){0,2}(?:of it|{glass} (?:\w+ )?(?:forms?|makes? up) its)'
subject_is_over: ['{of_a_nodule}|{verb}|[:=]']
points_back: ['it|its|inside|within|internally|{denial}|{lesions_own}']
bare_subject_end: ['{verb}|{preposition}|[:=,]']
# "One on the right, of 52 mm", or "left 12 mm".
item_of_a_side:
  - '(?:one|another|the other) on the {side_terms}|{side_terms} {size}'
  - '(?:{adjective_terms} and )?{size} on the {side_terms}'
  - '(?:\([a-z]\) )?same lobe,'
not_an_item: ['{diffuse}|consolidations?|bronchus|areas?']
lesions_own_glass: ['{glass_part}|^(?:pure )?{glass}$']
# Another structure, with its own adjectives, up to where the clause returns to the lesion.
foreign_phrase: ['{foreign_adjective}?{foreign_noun}(?:(?!{back_to_the_lesion})[^,;()])*']
foreign_adjective: ['(?:calcified|irregular|smooth|well defined) (?:[\w.]+ ){0,3}?']
foreign_noun: ['{other_thing}|{glass} (?:densities|opacities|areas)']
back_to_the_lesion: [' in the | no | measuring | \d[\d.]* ?[cm]m| (?:and|but) (?:{verb}|{action})']

familiar: ['{familiar_terms}|[a-z]']
