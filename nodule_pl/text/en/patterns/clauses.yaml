# Where a sentence is cut into clauses.

verb: ['{verb_terms}|demonstrated(?= an? )']
participle: ['{action}|{participle_terms}']
conjunction: ['{conjunction_terms}|{contrast}']
opener:
  - '(?:again|also) (?:seen|noted|identified) (?:is|are)|re ?demonstrat\w+(?: of| is| are)?'
  - '{opener_terms}'
small_word: ['{verb}|{participle}|{preposition}|{article}|{conjunction}|{recalled}|{opener}|or']

# The words that are `kept` hold a joint that is none, as "consistent with" does.
joint:
  - '(?P<kept>{no_joint})'
  - '[;,] ?(?:{conjunction},? )?|(?<![:=] )(?=no )|{conjunction},? | [-+] '
no_joint:
  - '{reading}|{relation}|compared with|\d(?:,| and )\d|\((?:(?!{lesion_terms})[^()])*\)'
  - '(?:an?|another) (?:{leading_adjective}(?:,| and|, and)? )+(?=(?:[\w.]+ ){0,6}{lesion_terms})'
  - '{adjective_terms},(?= {adjective_terms} {margin})'
  - '(?:^|(?<=: )){size} {adjective_terms},(?= {adjective_terms} {lesion_terms})'
leading_adjective: ['{size}|{adjective_terms}|\w+ly|second|new|large|single|solitary']
heading_of_nodules:
  - '(?!{gone})(?:[a-z]+ ){0,4}(?:nodules|masses)(?: of \w+)?: (?!\(?(?:{no_answer}|{yes_answer}|{open_answer}))'
# What comes before the first noun phrase, and where that ends.
lead_in: ['(?: ?(?:_|{opener}|(?:\w+ ){0,3}{collective} of|{lead_in_phrase}),?)* ?']
lead_in_phrase: ['(?:the )?{previously_seen}|\w+ (?:of |to )?which(?= the)']
late_lead_in: ['there (?:is|are|was|were)|^(?:\w+ ){0,2}{relation}(?= (?:an?|the) )']
subject_phrase_end: ['{verb}|{participle}|{preposition}|{relation}|{reading}|[:(]']
opens_a_noun_phrase: ['{lead_in}(?:an?|another|several|multiple) ']
# "The left lower lobe contains a nodule".
brings_in: ['(?!{verb}|it|this|which|that)[^:()]*? {verb} (?=(?:an?|another|two) (?:[\w.]+ ){0,6}{lesion})']
held_by: ['(?:in|within|inside|through|of|to) (?=(?:\w+ ){0,4}(?:{other_thing}|consolidation))']
subject_and_verb: ['the (?:(?!{preposition})\w+ +){1,4}{verb}']
# "Its satellite, a 5 mm nodule, is calcified".
awaits_its_name: ['(?:its|the) (?:\w+ )?(?:{companion_terms}|primary)']
placed_finding:
  - '(?:an? |\w+ )?(?:{finding_noun_terms}|{margin})s? (?:\w+ )?\w+ the (?:\w+ )?{side_terms}'
has_findings: ['{finding_noun_terms}|{margin}(?= (?:of|to))']
# After another organ's piece of the sentence, these go on about that.
its_measure: [', (?:(?:the )?largest|measuring|short axis|{about}{size}\W*$)']
it_is_described: ['it {verb}']
plainly_another: ['separate|second|another|additional|pulmonary|lung|bilateral\w*']
# "Beside the mass", before "lies a second nodule".
fronted_relation: ['(?:\w+ ){0,2}{relation}{no_verb}{lesion_terms}{no_verb}(?= {inverted})']
no_verb: ['(?:(?!{verb})[^;])*?']
inverted: ['there|(?:is|are|lies?|sits?) (?:an?|another|two|several|multiple)']
names_a_lesion: ['{bare_lesion}|{diagnosis}|{primary}']
# A mere list of nouns has none of these.
more_than_a_list: ['{verb}|{article}|{preposition}|{lobe}|\d']
fresh_start: ['{article}|{opener}|\d|but']
haze_noun: ['consolidation|opacit(?:y|ies)|densities|haz(?:e|iness)|{any_glass}']
listed_haze: ['{glass} (?:density|appearance|opacity)|{lobe}']
part_or_rim: ['{part}|rim']
# In "a nodule with adjacent scarring in the lingula", the place is the nodule's too.
shared_place: ['(?:in|at|within) the (?!.*{air_bronchogram}).*']
# In "no cavitation, no satellite nodules", the first denial is about the lesion in hand.
denied_findings: ['(?:no {finding_noun_terms}(?: or {finding_noun_terms})?(?:,? and|,) )+(?=no )']
