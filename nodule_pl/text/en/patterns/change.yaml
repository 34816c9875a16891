# A lesion's change, and its earlier sizes.

is_stable:
  - '{stable_terms}|(?:remains?|looks?|is|are|stayed|much|about|\w+ly) the same(?! (?:lobe|lesion|nodule))'
  - '(?:no|not|little|without|nor|neither|\w+n.t)(?: (?!new|and|with)\w+){0,4}? {changed}(?: n?or \w+)?'
  - 'remains? equal'
  - '(?:same|similar) (?:as|to|when compared)(?: \w+){0,2} {earlier}|(?:is|are|remains?) (?:also )?similar'
  - '(?:still|remains?|remains at|again measur\w+)(?: measur\w+)?(?= {about}{size})'
change_word:
  - 'alteration|modifications?|variations?|chg|chang\w+|differ\w+'
  - 'grow\w+|grew|increased?|enlarge\w+|progress\w+|larger|bigger'
changed: ['(?!enlarged (?:\w+ ){0,3}nodes?){change_word}|altered']
is_new:
  - '{new_terms}|(?:has|have) (?:\w+ )?(?:appeared|developed)(?= ?(?:$|[,;(]|{preposition}|and))'
  - 'development of(?= an? (?:\S+ ){0,6}{lesion})|(?:for|seen) the first time'
  - 'developed(?= an? (?:(?!in )\S+ ){0,5}{lesion})'
  - '(?:appear|develop|aris)\w+ since|has come up|first {found} (?:on this|today|now)'
is_larger: ['(?!{compares_lesions}){larger_terms}']
is_smaller: ['(?!{compares_lesions}){smaller_terms}|partial(?:ly)? (?:respon|resol)\w+']
# "A smaller nodule" is smaller than another, and not than it was.
compares_lesions:
  - '(?<!is )(?<!are )(?<!ly )(?<!now )(?<!much )(?<!wise )(?:larger|bigger|smaller)(?! {in_time}|\W*$)'
  - '(?:larger|bigger|smaller) than (?:\d|the (?!{earlier}))'
in_time: ['than|since|compared|today|now|at|on|in (?:size|the interval)|\(']
# This sees ¤ for each word of change, and § for each changing part.
change_of_something_else:
  - '¤+ (?:in |of )?(?:its |the )?(?:\w+ )?{changing_terms}(?! and size| {lesion})'
  - '{changing_terms} (?:(?:has|is|was) (?:\w+ )?)?¤+'
  - '¤+ (?:in |of )?(?:size of )?(?:its |the |an? )?(?:{size} )?(?:\w+ )?§++(?! {ahead})'
  - '(?:^|(?<=[,;] )|(?<=but )|(?<=and )|(?<=whose ))(?:the |its |no |an? (?:{size} )?)?§(?:(?! {lesion})[^,;])*'
  - '(?<=with )(?:the|its|an?) (?:{size} )?§+ (?:that|which|now|has|¤)[^,;]*'
not_a_change:
  - '(?:not|no longer|{formerly}|had been|longer) (?:\w+ly |been )?{stable_terms}'
  - '^(?:most|some|the majority)(?: of \w+)?(?: \w+){0,5}? {stable_terms}'
  - '{kind_of_change_terms} changes?|pleural \w+|growing (?:into|through|along|around)'
  - 'to (?:follow|monitor|ensure|confirm|assess|document|check|establish|exclude|detect) .*'
  - '(?:monitor|assess|watch|follow|evaluat|check)\w*(?: \w+)? for .*|recommend\w* .*'
  - '(?:growth|doubling) (?:rate|time|pattern)|\w+ the volume|volume of the (?:\w+ )?{lobe}.*'
  - '(?:larger|smaller) sized?(?! than)|lepidic growth|new (?:paragraph|line)|after \w+ing'
  - 'nothing (?:\w+ ){0,2}new|newly {recalled_as}|no (?:\w+ )?new|enlarged (?:\w+ ){0,3}(?:nodes?|heart)'
  - '{larger_one}|{smaller_one}|change to the (?:\w+ )?(?:{text_terms})'
  - '(?:report|rest|remainder)(?: \w+){0,4} (?:unchanged|unaltered|stands)|otherwise unchanged'
recalled_as: ['diagnosed|described|cavit\w+|calcified|solid']
changing_part:
  - '(?:{solid_part}|cavit(?:y|ation)|calcifications?|spiculation|pleural \w+)(?! {ahead})'
  - 'consolidation (?:around|distal)'
ahead: ['(?:\w+ ){0,4}{lesion}']
was_absent:
  - '(?:not|\w+n.t) (?:\w+ )?(?:{found}|there|been (?:{found}|there)) (?:{then}|previously|before)'
  - 'not {then}|not previously {found}|previously (?:absent|not {found})|absent (?:{then}|previously|before)'
  - '(?<!since )(?:prior|previous)(?: size)?: (?:none|absent|not {found}|-)(?![\d\w])'
then:
  - '(?:on|in|at) (?:the |his |her |an? )?(?:most recent |\w+ )?(?!comparison (?:with|to))(?:{earlier}|{date})'
  - 'on the (?:x+|_+) {study}|on (?:xxxx|___)'
  - 'at the (?:time of the (?:{earlier}|\w+ectomy|surgery|operation)|one before)'
  - 'at (?:presentation|diagnosis|staging)|(?:on|at|in) that (?:{study}|time|occasion|date)'
  - '(?:\w+ ){1,2}(?:years?|months?|weeks?) (?:ago|earlier|before|previously|prior)|last (?:time|year|month)'
  - '(?:on|in) the (?:study|exam\w*|ct|scan) (?:of|from|dated)|on {image} \d+ of the {earlier}'
full_date: ['(?!\d+/\d{1,3}\)){date}']

previous_size:
  - '{before_an_old_size}[ :=,(]*{about}(?:{earlier} )?{size}(?!{still_ranging})(?: \({full_date}\)| in {date})?'
  - '{size}(?= ?(?:-+>|→|=>|⇒))|{size}(?: \([^()]*\))?(?: in \w+| diameter)?(?:,(?![^,]*\d ?[cm]m))? {after_an_old_size}'
  - '(?:{earlier}|{date})(?: {study})?(?: \([^()]*\)| of {date})?,? {it_was} {about}{size}'
  - '(?<!by ){size}(?={no_other_size} {lesion}{no_other_size} {is_now} {about}{size})'
  - '(?<=then ){size}|{size}(?= then)|(?:{formerly}|used to be) (?:\w+ ){1,4}{size}(?=.* {now})'
  - '(?<=[(;,] ){date}: {size}|(?<=\(){date}: {size}'
before_an_old_size:
  - '{formerly}\.?(?: {recalled} as| measur\w+| it (?:was|measured)| at)?'
  - '{compares_with}(?:prior|previous|last|baseline|earlier|old|before)(?: {of_a_size})?'
  - '(?<!ranging )(?<!range )(?<!ranges )(?<!varying )(?<!apart )(?<!aside )(?<!ing in size )from'
  - '(?:\w+ ){1,2}(?:years?|months?|weeks?) (?:ago|earlier)(?: it (?:was|had been))?(?= {about}\d)'
  - 'than the|versus|vs\.?|compared (?:to|with)|against|had measured|having been'
  - '(?:when|where) it (?:was|measured|had been)|(?:former|front film) (?:size|was)|prev\.? exam ø?'
  - '(?:was|measured)(?= {about}{size}.*(?:{now}|{then}))|(?<=\()was|(?<=[,;] )was|(?<=m )was'
  - '(?:in retrospect|then) it (?:was present and )?measured'
  - '(?:what|which|that) was(?= {about}{size}.*(?:{now}|{then}))'
compares_with: ['(?<!than )(?<!as )(?<!from )(?<!since )(?<!to )(?<!with )(?<!the )']
of_a_size: ['size|measurement|diameter|{study}|time']
it_was: ['(?:it |this |the {lesion} )?(?:was|measured|had been|showed an?)']
still_ranging: [' (?:{lesion}|(?:\w+ ){1,4}{lesion}|slices?|sections?|to {size} in (?:size|diameter))']
after_an_old_size:
  - '(?:before|prior to|pre) (?:treatment|therapy|chemo\w*)|{then}(?: \d{4})?'
  - '\((?:{full_date}|{earlier}(?: {study})?|{formerly})\)'
  - '(?:{formerly}|before|prior|then)(?= ?(?:$|[,;)]|and|but|now|to \d))'
# An earlier size after one of these is not the whole lesion's.
about_a_part: ['(?:{solid_part}|{dense_part}|nodes?|wall)(?:(?!overall|total|{lesion})[^;])*$']
size_of_change:
  - '{size} (?:larger|bigger|smaller)(?= than (?!the)| now|,|$)|(?:up|down) by {about}{size}'
  - '(?:{larger_terms}|{smaller_terms})(?: in size| \w+ly)? by {about}{size}'
  - '(?:growth of|an? (?:\w+ )?(?:increase|decrease|reduction) of|gained|lost) {about}{size}'
time_now: ['current|now|today|present|this (?:study|exam)|new']
time_before: ['prior|previous|last|baseline|before|then|old|nadir']
oldest_first: ['oldest first|serial (?:diameters|sizes|measurements)|in chronological order']
of_the_past: ['{earlier}|{formerly}|{then}|{date}|before|from|had measured|than|then']
long_ago: ['baseline|nadir|presentation|diagnosis|initial\w*|original\w*']
no_other_size: ['(?:(?!from|\d ?[cm]m|{solid_part}| and an? )[^;])*?']
is_now: ['(?:{larger_terms}|{smaller_terms})(?: in size| \w+ly)? to|{now} measur\w+|is now']
old_in_brackets: ['{time_before} (?:\w+ ){1,3}in (?:brackets|parentheses)']
became: ['{now}|reach\w+|bec[oa]me']
as_it_is_now: ['again|still']
