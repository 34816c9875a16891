# Where a statement begins, in a report that has no punctuation.

statement_start:
  - '(?:there|it|they|this) {verb}|no(?! \d)|the(?= (?:\w+ ){1,3}{verb})'
  - '(?:{side_terms} lung|(?:both )?lungs) (?:{verb}|clear)'
  - '{section_word}|{dictated_terms}|{advising_terms}|otherwise|rest of the|(?<=comparison none )\w+'
# A figure's legend is a whole sentence, with or without its full stop.
legend: ['{study}(?: \w+){0,6} (?:{action}|{showed})']
section_word: ['findings|impression|conclusion|comparison|history|indication|technique']
spoken_heading: ['^{section_word}(?: colon)?(?= (?!of|with|to|{verb})|$)']
# After one of these, the statement goes on.
awaits_more:
  - '(?:{preposition}|{verb}|{conjunction}|{relation}|{reading}|{participle_link}) $'
  - '(?:(?!none){denial_terms}|n?or|the) $'
participle_link: ['{action}|including|which|that|see|find|identify|and an?|with an?']
# So it does in "mass in the ascending", whose noun is still to come.
in_an_open_phrase: ['(?:{awaits_more}|(?:{preposition}|{relation}) (?:(?!{ends_a_phrase})\w+ ){1,3}$)']
ends_a_phrase:
  - '{finding_noun_terms}|{margin}'
  - 'lobes?|lungs?|lingula|apex|base|[rl][uml]l|[cm]m|\d+|size|limits|diameter|prior|before'
head_noun: ['{lesion_by_name}|consolidation|{other_thing}|(?<=no ){finding_noun_terms}']
complete_noun: ['{other_lung}|{finding_noun_terms}|effusion|pleural fluid|pneumothorax|\w*adenopathy']
lesion_modifier:
  - '{size}|{listed_place}|{adjective_terms}|{small_terms}|{another}|{several}'
  - '{article}|new|stable|large|suspicious|pulmonary|sub ?pleural|dominant'
other_modifier:
  - '{size}|{listed_place}|{article}|{degree_terms}|bilateral|calcified|pleural|hilar|old|enlarged'
