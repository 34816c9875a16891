# Lists of lesions that share their noun.

# A sentence that names no lesion needs the reader's closer look only if it has one of these.
may_compare:
  - '\d ?[cm]m|{lesion}|respectively|previously|prior|previous|last|before'
  - 'the (?:former|latter|other|smaller|smallest|larger|largest|bigger|first|second)|one'
listed_place: ['{place_word}(?:(?: of the| of)? {place_word})*']
place_word:
  - '{side_terms}(?: sided?)?|upper|middle|lower|lobes?|lungs?|lingular?|[rl][uml]l|s\d+'
  - 'apex|apices|apical|bases?|\w*basal|segments?|(?:anter|poster|super|infer)ior|lateral|medial'
listed_image: ['{image} ?\d+']
list_gap: ['(?:[ ,&/]|and|as well as|plus|also|in|at|on|of|within|the|an?|one|another|other|measuring|each)*']
list_conjunction: [',|and|as well as|plus|&|/']
respectively: ['respectively|in that order']
of_each: ['{respectively}|they|these|both']
# A sentence with one of these lists the lobes or the axes of one lesion.
one_lesion:
  - '^(?!.*(?:{many_lesions}|{one_more}|each))'
  - '(?:span|involv|cross|straddl|extend|between|junction|invad)\w* (?:\w+ ){0,3}{listed_place}'
one_more: ['{size} and an? {size} (?:\w+ ){0,5}{lesion}|(?:and|as well as) (?:another |one )?(?:{size} )?in']
many_lesions: ['(?:micro)?nodules|masses|lesions|granulom(?:as|ata)|[pm]?ggns|opacities|metastases|tumou?rs|foci']
counted: ['(?:{count_terms}|(?<![\d.] )(?<![\d.])[2-5])(?: (?![cm]m)[\w.]+){0,5} {many_lesions}']
list_follows: [':$|follow(?:s|ing)|below|namely|listed']

sizes_with_one_unit:
  - '{lengths}(?:, {lengths})*,? and {lengths} ?[cm]m|{lengths}(?:, {lengths})+ ?[cm]m(?=.*respectively)'
  - '{lengths}(?: ?/ ?{lengths})+ ?[cm]m|{lengths} ?[cm]m \((?:was|prev\w*|prior)[:.]? {lengths}\)'
  - '(?<=from ){lengths} to {lengths} ?[cm]m|{lengths}(?: ?(?:-+>|→|=>) ?{lengths})+ ?[cm]m'
lengths: ['(?<![\d.])\d{1,3}(?:\.\d+)?(?: ?[×x] ?\d{1,3}(?:\.\d+)?){0,2}']
# A number after one of these is no size.
numbered: ['(?:{image}|{series}|segments?|nodule|lesion|between|[/:-])[ #]?$']
misspoken:
  - '(?:{side_terms}|upper|lower|{size}),? (?:\(?sorry|correction|i mean|rather|scratch that|make that)[,:)]* '
listed_size: ['{size}(?! (?:\w+ )?(?:{solid_part}|{dense_part}|cavity|{other_structure}|from))']

# ---- Two lesions in one sentence. ----

# A cut is tried first at a `strong` joint.
between_lesions:
  - '(?P<strong>[+/;]|(?:, )?(?:{lesion_joint_terms}) )|, |(?= (?:an?|another|two|three) )|(?= {side_terms})'
stand_in: ['ones?|satellites?|focus|lesions?|deposits?']
size_of_an_axis:
  - '{size} (?:in )?(?:its |the )?(?:short|cranio|cc|ap|transvers|long axis|wid|height|length|depth)\w*'
  - '(?:short axis|mean|average|craniocaudal|ranging|range|between)[^,;]{0,20}?{size}'
predicate_of_both: [' (?:are|were|have|remain|show|contain|appear|look|demonstrate|exhibit) .*']
own_predicate: ['{verb}']
images_with_one_word: ['(?:images|slices) (?P<numbers>\d+(?:, \d+)*,? and \d+)(?![\d.]| ?[cm]m)']
listed_term: ['{any_term}|(?:remain\w* )?{stable_terms}|{larger_terms}|{smaller_terms}|new']
