# Other ways of writing what the rules read in one way. `wording.py` says what each becomes.

hint_of_a_contraction: ['''|(?:is|are|was|does|do|did|has|could|ca)nt']
contracted_cannot: ['can''?t']
contracted_not: ['(?P<verb>is|are|ai|was|were|do|does|did|has|have|had|could|would|should|wo)n''?t']
contracted_has: ['(?P<subject>\w+)''(?:ve|s(?= (?:\w+ly )?(?:been|got|grown|shrunk|become|gone)))']
contracted_is: ['(?P<subject>it|there|that|here|\w+(?=''s (?:{starts_a_predicate}|{size}(?! \w+ {part}| {part}))))''s']
starts_a_predicate: ['just|not|no|an?|still|now|in|only|probably|likely|about|unchanged|stable']
contracted_are: ['(?P<subject>\w+)''re']

hint_of_a_form:
  - '[?=]|\((?:-|s\)|not |[a-z ]+/)|[_, ][cm]m ?:|^[a-z/]{2,6}[,:] [a-z ]+;|(?:^|[,;:] )n'
  - '^(?:q ?\d+|abbreviations?|where|which|how|what|is|are|does|do|has|any)'
# "CT, computed tomography; GGN, ground glass nodule".
glossary:
  - '^abbreviations?:.*|^(?:(?P<initial>[a-z])[a-z/]{1,5}(?:,|:| ?=) ?(?P=initial)[a-z ]+(?:; |$)){2,}$'
form_hint:
  - ' ?\((?:y(?:es)?/no?|s)\)|^q ?\d+[.):]? | ?{form_options}'
  - '(?<=: )(?:[a-z ]+ / )+[a-z ]+ (?=\({open_answer}\))'
form_options: ['\((?![^()]*(?:image|im|slice|current|prior|now|total))(?:[a-z ]+/)+[a-z ]+\)(?= ?[:=])']
# "Calcified? A: yes".
answer_mark: ['\? ?(?:(?:a|ans|answer): ?|(?=[\d.]+ ?[cm]m)|(?=(?:{yes_answer}|{no_answer})(?:$|[,.;(]| [-(])))']
asks_where: ['^(?:where|which (?:lobe|side))[^:]{0,25}:']
asks_how_large: ['^(?:how (?:large|big)|what (?:is the )?size)[^:]{0,25}:']
asks_whether:
  - '^(?:is|are|does|do|has|any)(?: (?:it|there|they|an?|any|the {lesion}|have))* (?=[^:]*:)'
# "(-) calcification", but not the answer in "cavity (-) calcification (+)".
minus_before: ['(?:^|(?<=[,;:] ))(?:\(-\) ?(?=[a-z])|n (?={adjective_terms}|{finding_noun_terms}))']
# "size_mm=7"
unit_in_the_key: ['(?P<key>[a-z]+)(?:_|, | in )(?P<unit>[cm]m) ?[=:] ?(?P<value>[\d.]+)(?=$|[;,])']

hint_of_other_words:
  - '(?:heart|mediastinum|trachea) to the|^\({side_terms}(?=\))'
  - 'ones?|if|(?:wide|broad) base|third|half|the middle|heart of|solid nodule|1/[23]'
  - 'metastas[ei]s|{margin} (?:with|between|against)'
  - '{organ_removal_terms}|{dictated_terms}|(?:non|un)(?:calc|cav|spic|lobu|smooth)\w*'
# "Noncalcified" is "non calcified".
denying_prefix: ['(?:non|un)(?P<term>(?:calc|cav|spic|lobu|smooth)\w*)']
# A border with collapsed lung is the lesion's own.
border_with_the_lung:
  - '(?P<margin>{margin}) (?:with|between|against) (?:\w+ ){0,5}?{other_lung}(?: lung| lobe)?'
# The side of what was taken out, and the upper third of a lobe, are no lesion's side or lobe.
misleading_place:
  - '(?<=in the )middle(?=$|,| and| with)(?!,? (?:\w+ ){0,2}(?:{side_terms}|upper|lower|lingula\w*))'
  - '(?<=wide )base|(?<=broad )base'
  - '(?:upper|middle|lower) (?:1/3|2/3|1/2|third|half)(?= of)'
  - '(?:{side_terms}(?: upper| middle| lower)?(?: lobe)?|[rl][uml]l) (?={organ_removal_terms})'
  - '(?:(?<=heart to the )|(?<=mediastinum to the )|(?<=trachea to the )){side_terms}'
  - '^\({side_terms}\)'
# "Cannot tell if" asks a question, and sets no condition.
asking_if: ['(?P<verb>tell|say|determine|unclear|uncertain|sure|certain|know\w*|judge|assess|clear) if']
# "Renal cell carcinoma metastasis" lies where the sentence says.
primary_site: ['(?!lobe|lung|pulmonary)[a-z]+(?: cell)? {cancer_terms}(?= metastas)']
at_the_heart_of: ['at the heart of']
# A solid nodule inside ground glass is its solid part.
nodule_inside_glass:
  - '{wholly_solid} nodule(?=[^,;]* {in_the_middle_of} (?:\S+ ){1,5}{any_glass})'
glass_round_a_nodule:
  - '(?P<glass>{any_glass}[^,;]* {enclosing} an? (?:{size} )?(?:central )?)solid nodule'
in_the_middle_of: ['within|inside|(?:cent(?:er|re)|core) of']
enclosing: ['enclos\w+|contain\w*|harbou?r\w*|with(?= an? (?:{size} )?central)']
# "A 4 mm solid one".
stands_for_a_lesion:
  - '(?P<modifiers>(?:an?|another|the(?= \d)) (?:(?:{size}|{adjective_terms}|{another}|new),? )+)one'
dictated_mark: ['^{dictated_terms}|(?<= ){dictated_terms}$']
