# What a sentence says of earlier studies.

earlier: ['{earlier_terms}|(?:19|20)\d\d']
date: ['\d+/[\d/]+|{month_terms}(?: \d{4})?|(?:19|20)\d\d']
found: ['{recalled}|visible|evident|apparent']
now: ['{now_terms}|(?:current|present|this|today.s) (?:stud|exam|ct|scan)\w*']
hint_of_the_past: ['{formerly}|{earlier}|{date}|ago|was|from|now|{becoming_terms}']
earlier_study: ['{earlier} (?:\w+ ){0,2}?{study}|prior|baseline|{date}']
back_then:
  - '(?:on|in|at) (?:the |his |her |an? )?{earlier_study}'
  - '\w+ (?:years?|months?) (?:ago|earlier)|last time'
back_to_now: ['(?=[,;)]|$| \(| (?:and |but )?(?:is |has |it is )?{now}| (?:and|but) {verb}| with )']
turn_to_now: ['{now}|but|and has']
on_the: ['{size} (?:in|on) the $']
not_this_study: ['previous|prior|{formerly}']

# "On the prior study it was cavitary", or "the baseline CT showed".
opens_in_the_past:
  - '(?:\([a-z]\) )?(?:{back_then}|{formerly}(?! {recalled}))(?=.* (?:was|were|had|measured|showed)\b)'
  - '(?:\([a-z]\) )?(?:the )?{earlier} (?:\w+ )?{study} (?:\S+ ){0,3}?{showed}'
  - '(?:\w+ ){0,2}{study} (?:\w+ ){1,4}(?:years?|months?) (?:ago|earlier|before|previously) {showed}'
showed: ['show(?:s|ed)|demonstrate[sd]|revealed|had|described']

# (previously 11 mm on image 40)
past_in_brackets:
  - '(?:(?<=\()|[;,] )(?![^()]*{now})(?:was|from|[^(),;]*?(?:{formerly}|{earlier}))\b[^()]*(?=\))'
# from prior (image 265), now image 249
past_image: ['(?:(?<=prior )|(?<=study )|(?<=exam )|(?<=ct ))\([^()]*\)(?=.*{now}.*\d)']
# 11 mm on the prior study
past_size: ['(?:{against} )?{about}{size}(?: \([^()]*\))?(?: in \w+)? (?:{back_then}|{formerly_alone})']
against: ['compared (?:to|with)|from|was|measur\w+|versus|vs']
formerly_alone: ['{formerly}(?! {size}| {recalled}| measur)']
# the previously cavitary nodule
past_adjective:
  - '{formerly} (?!{recalled}|measur|stable)(?:(?!{verb})[\w.]+ ){1,4}?(?={placed_lesion})'
placed_lesion: ['(?:(?:right|left) )?(?:{lobe} )?{lesion_by_name}']
# previously 11 mm
past_phrase:
  - '{formerly},? (?!{recalled}(?! as)|{verb}|the |stable)(?:(?!{lesion}).)*?{back_to_now}'
# was solid on the prior study
past_predicate:
  - '{was} (?!not |{recalled}|also )(?:(?!{now}|{lesion})[^,;])*? (?:{back_then}|{formerly})'
was: ['was|were|had|appeared']
# prior size: 11 mm
past_answer: ['(?:prior|previous|baseline|nadir)(?: size| measurement)?(?::| =)? {about}{size}']
# changed from ground glass to part solid
past_opacity:
  - '(?<=ed )from (?:an? )?(?:pure )?(?:{glass}|solid|{part_solid})(?: {lesion})?(?= (?:in)?to)'
# its former cavity
past_finding: ['(?:former|previous|prior|earlier) (?:central )?{finding_noun_terms}']
becomes_another_opacity:
  - '(?:{becoming_terms}|now(?: is| appears)?)(?: (?:an?|\w+ly|pure|in|to|into|{size}))* {whole_opacity}'
# After "the initial CT showed", these show that the report goes on to a later study.
later_description: ['{gone}|{now}|no longer|{lesion}.*{size}|{size}.*{lesion}|{becoming_terms}']
lesion_or_cancer: ['{lesion}|an? (?:\w+ )?(?:{cancer_terms}|lesion)']
