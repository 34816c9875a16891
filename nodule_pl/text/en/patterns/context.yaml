# What one sentence of a report says of the others.

# The items under such a heading are denied.
denying_heading:
  - '[^:]*?(?!{pseudo_denial}|no\. |no of)(?:{denial}|{denying_heading_terms})(?: [a-z]+){0,9}(?::| -)$'
  - '(?=[^:]*following)[a-z ]*(?:{denial}|absent)[a-z ]*$'
  - '(?:[a-z ]+ )?(?:{denying_heading_terms}|not (?:\w+ly )?{evident_terms}|{denial_terms}):'
  - '[^:]*?{denial}(?: \w+){0,3}? (?:following|these|evidence of)(?: \w+){0,4}:'
list_item_mark: ['^(?:[-*>] ?|\(?(?:\d{1,2}|[a-z])[.)] )']
# Those that make a line a statement of its own, and no item.
more_than_an_item: ['{verb}|{size}|{lobe}|:']

# A consolidation is a lesion where the report takes it for a cancer.
airspace_lesion: ['(?:{collective} of )?(?:{airspace_terms} )*(?P<noun>{infiltrate_terms})']

scan_of_another_part:
  - '{other_modality_terms}|(?:{study}|cect) (?:of )?(?:the )?{body_part}|{body_part} (?:{study}|cect)'
body_part: ['abdom\w+|pelvi\w+|brain|head|neck|spine|liver']
word_of_the_chest: ['{lung}|{in_the_chest}|hemithorax|bases?|basal|lower chest']
infection: ['{infection_terms}(?! like| type)']
# "Mucinous adenocarcinoma in a 66-year-old woman".
cancer_in_a_title:
  - '(?:fig\w* \d+\W+)?(?:[a-z]+ ){0,4}{cancer_terms} in an? \d+.year old (?:wo)?man$'
