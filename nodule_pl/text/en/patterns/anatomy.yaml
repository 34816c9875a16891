# The lung, the other organs, and how one thing is placed by another.

lobe:
  - '(?:upper|middle|lower|mid) (?:lobes?|zones?(?! of (?:\w+ ){0,2}kidney))'
  - '(?:right|left|[rl]t\.?) [uml]l|lingular?|[rl][uml]l'
lung:
  - '(?:lungs?|(?:intra)?pulmonary)(?! {not_the_lung_terms})|{lobe}|(?<!cardiac ){lung_terms}'
  - '(?:right|left|[rl]t\.?) (?:base|s\d+)|segment \d+ (?:on|of) the (?:right|left)'
  - '{lung_lesion_terms}|{glass}|{part_solid}|(?:upper|middle|lower) (?:lung )?fields?'
  - '(?:that|this|same) lobe'
near_lung: ['{near_lung_terms}|s\d+']
in_the_chest: ['{near_lung}|chest|thora\w+']
other_structure:
  - '(?:{other_structure_terms}|{remote_organ_terms})(?! {only_a_view}| {side_of_the_lung})'
  - 'abdom\w+(?! (?:study|ct))|vascular (?=calc)'
  - 'pleural (?!based)(?=(?:\w+ )?(?:nodul|mass|calcif|metasta|lesion|dissem|space))'
  - 'pleura(?:(?<=in the pleura)(?<!s in the pleura)(?<!ing in the pleura)|(?<=bilateral pleura))'
# "Mediastinal window", and "the mediastinal side of the right upper lobe".
only_a_view: ['(?:(?:and|or) \w+ )?(?:windows?|settings?|kernel|algorithm|views?|reconstructions?)']
side_of_the_lung: ['{region_terms} (?:of|in) (?:the )?(?:\w+ ){0,2}(?:{lobe}|lung|s\d+)']
# After a noun: "arising from the parietal pleura", or ", a pericardial cyst".
of_an_organ:
  - '{arising_terms} (?:from|in) (?:the |an? )?(?:\w+ )?pleura'
  - '(?:,|(?<!may )(?<!could ){is_in_fact}) an? (?:[\w.]+ ){0,3}{outside_the_lung_terms}'
  - '(?:is|was|clearly|,) (?:an? )?extra ?(?:pulmonary|pleural)(?! fat| extens| inva)'
  - '(?:typical|characteristic|diagnostic) (?:of|for) an? {outside_the_lung_terms}'
  - '(?:widen|expand|enlarg)\w* the (?:\S+ ){0,3}foram\w+'
  - 'pole of the {side_terms} lobe'
# After a comma, at the end of a note: "left adrenal", "thymic bed".
bare_organ:
  - '(?:\w+ (?:\w+ ){0,2}of the )?(?:{side_terms} |anterior |posterior )?{organ_region}'
  - '(?:\w+ ){0,2}quadrant.*'
organ_region: ['{other_structure}(?: (?:bed|region|fossa|gland|space|lobe))?']
# After a noun: "in the left latissimus dorsi".
named_place:
  - '{before_its_place} (?:in|within|over|of) the (?P<side>{side_terms} )?{place_words}{place_end}'
place_words: ['(?:[a-z]+ ){0,2}?(?P<last_word>[a-z]+)']
before_its_place: ['(?: (?!in|within)[\w.()]+){0,6}']
place_end: ['(?=$|[,;]| \(| (?:{preposition}|{participle}|{verb}|{conjunction}|{relation}))']
other_lung: ['{other_lung_terms}|(?<!internal )bronchi\w*ecta\w+(?! inside| within)']
other_thing: ['{other_structure}|{other_lung}']
organ_or_lung: ['(?P<organ>{other_structure}(?! (?:cell )?(?:cancer|carcinoma|primary)))|{lung}']
lung_background: ['{diffuse}|{other_lung}']

# What follows one of these only locates the lesion.
relation:
  - '{beside_terms} (?:to|with)|{touching_terms}(?! lung)(?: (?:of|on|into|with))?|surrounding(?= the)'
  - '{extending_terms} (?:\w+ly )?(?:to|into|towards?|through|across|along|over)'
  - '{causing_terms}|{replacing_terms}'
  - '(?!along with){relation_terms}|[cm]m from|near(?! complete| total| solid)'
  - 'at the (?:{margin}|periphery) of(?= an? (?:\w+ ){0,2}(?:{other_lung}|consolidation))'
  - '(?:level|vicinity|neighbou?rhood) of(?! (?:\w+ ){0,3}(?:thyroid|liver|adrenal|spleen|kidney))'
# A relation and its objects, up to where the sentence returns to its subject.
related_phrase: ['{relation} {object}(?:{next_object}{object})*(?P<relative>{relative_clause})?']
relative_clause: [',? ?(?:which|whose|that) (?:(?!{lesion})[^,;()])*|measuring {about}{size}']
# A relative clause with one of these is the lesion's, whatever noun it follows.
of_its_shape: ['{spiculated}|{lobulated}|solid|{glass}|{cavity}|{margin}|{size}']
of_its_course: ['{reading}|{found}|{stable_terms}|{larger_terms}|{smaller_terms}|new']
of_the_neighbour: ['whose (?:\w+ )?(?:cortex|marrow|lumen|calib(?:er|re))']
lesion_in_the_lung:
  - '{lobe}|(?:lung|pulmonary) (?:\w+ )?{lesion_by_name}|(?:right|left) lung'
  - 'apex|apical|base|basal|hemithorax'
not_told_from: ['indistinguishable|distinguished']
consolidation_word: ['consolidat\w+|opacification']
sized_neighbour: ['(?:an?|the|by) {size}']
# The lung, named only as what a mass outside it touches.
lung_beside_it: ['(?:from|with|against|{touching_terms}) the (?:(?!right|left)\w+ )?lung']
object: ['(?:{adjective_terms}, |(?!{object_end})[^,;()])*']
object_end: ['{verb}|{conjunction}|{action}|\b(?:in|at|within|without|or|there|which|that)\b|{next_noun}']
next_noun: ['into(?= the \d)|(?:(?<=nodule )|(?<=mass ))an?']
next_object: ['(?:, |,? ?and |,? ?or )(?=(?:the )?(?:\w+ ){0,3}(?:{other_structure}|bronchus))']

locative:
  - '(?:(?:in|at|within|to|into|on|occup\w+|involv\w+|fills?|^ ?of) |{note_mark})(?:\w+ ){0,5}{place_noun}'
  - '^ ?{place_noun}|{lobe}:'
note_mark: ['[,:(] ?(?!\w+(?:s|ed|ing) the)']
place_noun: ['{lung}|{near_lung}|{side_terms}']
# A clause with no subject that says where the lesion in hand lies.
own_place:
  - '(?:lobe|side|site|position|segment|laterality)\b|(?:upper|middle|lower) lobe(?=$|,)'
  - '(?:(?:right|left) (?:\w+ lobe|lung)|[rl][uml]l)\W*$'
# A lesion with one of these lies in the place that the sentence before names.
there:
  - 'it|its|there(?! is| are| was)|th(?:is|at) (?:area|region|level|site|lobe)|same|segment'
  - 'the (?:lesion|nodule|mass)|more (?:cranial|caudal|superior|inferior)ly'
