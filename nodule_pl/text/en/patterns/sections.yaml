# Headings, and sentences that speak of nodules in general.

request_heading: ['(?:clinical |relevant )?{request_heading_terms}']
lung_heading: ['{lung_heading_terms}|pulmonary(?! arter| vas)|chest(?! wall)']
organ_heading: ['{other_structure}|{organ_heading_terms}']
general:
  - '(?<!, )(?<!which is ){habit_terms}'
  - '{general_terms}|(?:low|high) risk:|^(?:for (?:\w+ ){0,5}nodules|(?:for|in) (?:\w+ ){0,5}patients)'
  - 'nodules? (?:of )?{size} or (?:larger|more|greater|less|smaller)'
  - 'nodules? (?:\w+ ){0,5}(?:requires?|needs?|warrants?|should|carry|carries)'
  - 'most (?:\w+ ){0,2}nodules (?:are|do)|nodules [<>≥≤].* (?:require|need|warrant)'
  - 'category \d[abx]? ?(?::|=|is|includes|applies|denotes|would)'
  - '^(?:category )?\d[abx]? ?[-:=] ?(?:negative|(?:probably )?benign|(?:very )?suspicious)'
  - '(?:^|, )(?:\w+ ){0,3}{class_of_nodules}.* (?:are|have|may|can|do)\b(?! (?:\w+ )?{are_there})'
  - '(?:may|could|can|might) (?:go|be) (?:undetected|missed|obscured)'
class_of_nodules: ['nodules (?:(?:under|over|with|smaller|larger|less|greater|that|of)\w*|[<>≥≤])']
are_there: ['seen|noted|observed|present|identified|stable|unchanged|detected']
