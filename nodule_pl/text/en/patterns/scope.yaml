# Denials, doubts and a form's answers, and how far each reaches.

denial:
  - '{pseudo_denial}|{denial_terms}|(?:cannot|unable to|fail\w* to)(?= (?:\w+ly |be )?{seeing_terms})'
  - '(?<=images )exclude'
# These look like denials, and deny nothing that follows.
pseudo_denial:
  - '(?:no|not|without)(?: \w+){0,4}? {alteration_terms}|not only|not exceeding'
  - '(?<=whether or )not|not (?:surprisingly|unlike|to be confused)|no doubt'
  - 'as opposed to(?=[^,;]*{size})'
  - '(?:without|w/o) (?:\w+ )?contrast|no (?:more|larger|greater|bigger) than'
  - 'no\.? ?:? ?\d+(?![\d.]* ?[cm]m)|not (?:previously|(?:\w+ ){1,2}(?:on|in) (?:the )?{earlier})'
grows: ['(?:{lesion_by_name}|{part}|solid {part}|cavity) (?:size )?{alteration_terms}']
denial_after:
  - '{not_or_cannot} (?:\w+ly |be |been )?{evident_terms}(?! {on_another_study})|{gone}'
  - '{absent_terms}(?! (?:an?|any|{finding_noun_terms}))'
  - 'nowhere(?: to be \w+)?|(?:does|do|did) not (?:exist|appear)$'
not_or_cannot: ['not|no longer|cannot be|could not be']
on_another_study:
  - 'previously|before|last (?:time|year)|\w+ \w+ (?:ago|earlier)'
  - '(?:on|in) (?:the )?(?:{earlier}|{date}|{study} (?:of|from|dated)|x+|chest|plain|radiograph\w*)'
# "Cavitation is absent, as is calcification".
denied_likewise: ['{denial}, as (?:is|are) .*']
doubt:
  - '(?!could not|(?<=images )exclude){doubt_terms}|(?:^|(?<=[ (]))\?(?=[a-z])'
  - '{looking_terms}(?: \w+)? (?:for(?! the )|of(?! an? | the ))'
hint_of_a_question: ['{question_cue_terms}|would|should|when|were it']
inside_a_question: ['(?P<cue>{question_cue_terms})(?:(?!{statement_break}).)*$']
# "A spiculated margin would favour cancer", but not "the spiculated margin would".
bare_subject: ['(?:(?!{definite}|{verb}|with)[\w,]+ )*']
would:
  - '(?:(?!{subject_end}|{lesion})[^;:()])*(?P<cue>would|should|were it|when present)'
doubt_after:
  - '(?:can ?not|could not|not|(?:difficult|hard|impossible) to) (?:\w+ly |be )*{judging_terms}'
  - 'neither \w+ nor (?:excluded|ruled out)|if (?:present|any|there is any)'
  - '(?:is|are|seems?) (?:\w+ )?to be (?:confirmed|excluded)'
  - '(?:is|are|remains?|seems?|appears?) (?:\w+ )?{uncertain_terms}'
  - '(?:may|might|could)(?: or \w+ not| also)? be (?:present|there)'

no_answer: ['{no_answer_terms}|neither(?=$| is| are)|(?<=: )f$|0(?![.,]\d)(?: ?mm)?']
open_answer: ['{open_answer_terms}|cannot \w+']
# The rest of a form's question, after its term.
question_end:
  - '(?:[ /](?:{margin}|{question_terms}|nodules?|or \w+|(?<=/)\w+|[<>]=? ?{size}))*'
asks: [' ?(?:[-=]+>|[:=?]+|- ) ?(?:_{2,} ?)?\(?']
answer_end: ['(?= ?(?:$|[,;.)/(]|\w+(?: \w+)?:))']
answered_open:
  - '{question_end} ?\({open_answer}\)'
  - '{question_end}(?:{asks}{open_answer}| ?\(?\?\)?(?!:? ?(?:yes|no))| ?\(\+/?-\))'
# "Calcification: no", "cavity (-)" and "spiculation absent".
answered_no:
  - '{question_end}{asks}(?:{no_answer}(?![/\d.]| ?[cm]m)|[-×](?! ?\w))'
  - '{question_end}(?: ?\((?:-|{no_answer})\)| ?(?:{no_answer}|-ve|-){answer_end})'
  - ' {verb} (?:\w+ ){0,2}(?:0(?:\.0)? ?[cm]m|zero|nil)'
answered_yes: ['{question_end} ?(?:[:=?]|\(\+\)|\+|(?:is )?present$)']
closed_list: ['(?:[a-z ]+, )+[a-z ]+,? and [a-z ]*(?:s|ion|ity|ing)| ?(?:[a-z]+ ){1,2}and [a-z ]*{lesion}']
sets_an_item_apart: ['{article}|{several}|{preposition}|{margin}|{small}|{lobe}|stable|unchanged|new']
is_present: [' ?(?:{verb} )?{yes_answer}']

# These end the reach of a denial before them.
new_statement:
  - '[;:)]| - |{contrast}|which|there|{verb}|{action}|(?<!associated )with|w/(?!o)'
  - 'and (?:an?|the|its?)|(?:in|within|inside|from|by) (?:{definite}|an?)|of {definite}'
# What may stand between a denial and its object: "does not appear to contain", "none of them has".
auxiliaries: ['{denied_subject}?(?: (?:\w+ly|to|be|been|seem|{verb}|{accompanied_by}))*']
denied_subject:
  - ' (?:think|believe|feel|consider)(?: that)? (?:it|there|th(?:e|is) (?:\S+ ){0,7}{lesion_terms})'
  - ' of (?:the following:?|(?:\w+ ){1,5}{lesion_by_name}(?= {verb})|\w+)'
  - ' (?:it|this|they|there|lung|nodule|lesion)(?= {verb})'
accompanied_by: ['(?:accompanied|associated) (?:by|with)']
# The rest of a list, and where it lies, may stand between a term and its predicate.
to_predicate:
  - '\)?(?:(?!{subject_end})[^;:()]|that may be|\([a-z ]+\))*?(?:{helping_word} )*'
helping_word: ['{verb}|be|been|\w+ly|also|now|all|both|since']
subject_end:
  - '{verb}|{contrast}|\b(?:with|which|whose|and an?|and the)\b|, (?:an?|the|no)\b'
  - ', (?:\w+ ){1,2}sign (?:is|was)'
predicate_doubts: ['{to_predicate}(?P<cue>{doubt_after})']
predicate_denies: ['{to_predicate}(?P<cue>{denial_after})']
# After an adjective: "calcified right upper lobe nodule".
up_to_a_lesion: ['(?: (?!and|or|in|of|within|inside)\w+){0,4}? {lesion}']
statement_break: ['[;:]|{contrast}']
governor: ['{verb}|with']
# "Solid or part solid".
finding_versus: ['{finding_noun_terms} (?:versus|vs\.?) (?:an? )?$']
versus_finding: [' (?:versus|vs\.?) ']
opacity_or: ['{whole_opacity} (?:or|versus|vs) (?:an? )?$']
or_opacity: [' (?:or|versus|vs) (?:an? )?{whole_opacity}']
