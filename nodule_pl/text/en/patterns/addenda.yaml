# Addenda, and the words with which they take something back.

any_amendment: ['^p\.? ?s|{addendum_terms}|{correction_terms}|should|meant|error']
addendum_heading: ['p\. ?s\.?|ps:|{before_a_title}{addendum_terms}{after_a_title}']
correction_heading: ['{before_a_title}(?:addendum\W+)?{correction_terms}{after_a_title}']
before_a_title: ['\W*(?:(?!{verb}|no|see|the|with|after)[\w'']+ ){0,2}?']
after_a_title:
  - '(?: ?[(\[][^()\[\]]*[)\]]|\d:\d|[^:*\]=]){0,60}?(?:(?<!\d):|:(?!\d\d)|[*\]=]+:?| -+ )[ *]*'
  - '(?: report| #?\d| [(\[].*| (?:by|dated|on|at|to) .*| [\d/:. -]+)?\W*$'
  - '(?:,|(?: later)?\))? (?=the |there |on |for |please )'
  - '(?:(?!{verb}|{lesion})[^,]|, \d){0,70}$'
outright_correction: ['but (?:i )?meant|should (?:read|state|say|have (?:read|been (?:\w+ as)|said))|(?:typographical|dictation) error']
correction: ['{correction_terms}|{error_terms}']
addition: ['also|addition\w*|another|further(?! review)|second(?! read| look| review)|omitted|other|new']
sides_swapped: ['(?:sides?|laterality) (?:\w+ ){0,3}(?:reversed|transposed|swapped)(?!.*{side_terms})']

# These see § for each place, size and image, and ¶ for each term.
taken_back:
  - '(?:, |\(|and |but )not {a_value}(?: as (?:\w+ ){0,2}\w+ed)?|(?:rather than|instead of) {a_value}'
  - '(?:what (?:was|i|we) (?:called|described as|took for)|the (?:apparent|presumed|supposed)) {a_value}'
  - '{a_value}(?=,? but (?:i )?meant)'
  - '{a_value} (?:is|was) (?:withdrawn|retracted)|not {a_value}(?=,? but|[;,] (?:it|rather))'
  - '(?:described|reported|stated|dictated|given|recorded|transcribed|typed|written|called) as {a_value}'
  - '(?:\w+ly )?(?:states?|stated|says?|said|reads?(?<!should read)) {a_value}(?=[,;].*|$)(?<!\W)'
  - '{a_value}(?= (?:\w+ ){0,4}?(?:should (?:read|have read|say)|(?:is|was) (?:an? )?{a_slip}))'
  - '(?<=replace ){a_value}(?= with)|(?<=for ){a_value}(?=(?: above)?,? (?:please )?read)|(?<=from ){a_value}(?= to)'
  - '(?<=["”] for ){a_value}(?<!["”]$)'
a_value: ['["“]?(?:(?:in|on|at|the|an?|being|purely|pure) )*{value_word}(?: {value_word})*["”]?']
value_word: ['[§¶]++|\d+|{margin}|non(?= )|new']
no_lesion_after_all:
  - '{the_whole}(?:is|was|be|represents?) (?:in fact |actually )?(?:an? |the )?(?:\w+ ){0,2}{mimic}'
  - 'not an? (?:true |real )?(?:§+ |pulmonary )?(?:nodule|mass|lesion)|{lesion}.* (?:withdrawn|retracted)'
  - '{lesion} (?:is|lies|arises) (?!.*(?:{lung}|§))(?:\w+ ){0,3}(?:in|from|beneath) the {other_structure}'
  - '(?:disregard|ignore|delete) the (?:\S+ ){0,5}{lesion}'
a_slip: ['(?:\w+ )?{error_terms}']
of_the_last_study: ['{then}|{earlier} {study}|{formerly}|(?<=m )then']
original_heading: ['\W*(?:original|preliminary|initial|previous|final) (?:report|read|text)\W*']
the_whole: ['(?<!in the )(?:{lesion}|it|this|finding|opacity),? (?:(?!{part}|¶)\S+ ){0,10}?']

# An earlier report that is pasted in, and the heading at which today's goes on.
earlier_report:
  - '\W*(?:copy of )?(?:prior|previous|old|outside|last) (?:report|exam\w*|study){earlier_reports_details}'
  - '\W*(?:historical|previous|prior|past) (?:results|reports)(?: below| follow)?\W*$'
  - '> on .* wrote:'
earlier_reports_details: ['(?: of| from| dated)?(?:[\d/ .-]|\([^()]*\))*(?:: ?["“]|\W*$)']
this_report: ['\W*(?:{now}|current (?:report|findings))[\d/ .()-]*(?::|\W*$)|\W*addendum']
