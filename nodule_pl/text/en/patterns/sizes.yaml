# Sizes, and the words before the number of a series or an image.

size: ['(?<![\d.])[\d.]{1,6}(?:(?: ?[cm]m)? ?(?:[×x*-]|by) ?[\d.]{1,6}){0,3} ?{length_unit}']
length_unit: ['[cm]m|(?:milli|centi)met(?:er|re)s?']
about: ['(?:(?:{roughly_terms}\.?|an?|now|currently|~) ?)*']
# Sizes that are not the lesion's as it is now.
other_size:
  - '{before_another_size} {about}{size}|{size} ?(?:->|→)'
  - '{size} (?:{distance_word}|{amount_word})(?! (?:\w+ ){0,2}{lesion})'
  - '{size} (?:thick |thin )?(?:slices?|sections?|recon\w*|images|collimation|cuts|mips?)'
  - '(?:thickness|wall|contact|distance|scale bar,?)(?: \w+){0,3}:? {about}{size}'
  - '(?:with|containing|contains) an? {size} (?:\w+ )?(?:cavity|calcification)'
before_another_size:
  - '(?<!apart )(?<!aside )(?<!ranging )(?<!range )from|versus|vs\.?|than the|compared (?:to|with)'
  - 'was(?= {size},? (?:and )?(?:is )?now)|(?:increased|decreased|grown) by|growth of'
distance_word:
  - 'from(?! {about}(?:{earlier} )?\d)|away|above|below|(?:deep|(?:anter|poster|super|infer)ior|distal|proximal) to'
amount_word:
  - 'thick\w*|in thickness|margin|growth|increase|(?:larger|smaller)(?! than)'
  - '(?:safety|surgical|resection) margin|slab'
# A limit, which gives the size only where nothing else does.
size_limit: ['(?:(?:more|less|greater|larger|smaller) than|under|over|exceeding|[<>≤≥]=?) ?{size}']
solid_size:
  - '^(?:the|its) {solid_part} of [^;]*'
  - '(?<!as an )(?<!as a ){size} (?:(?!and|with|an? )\w+ ){0,2}(?:{solid_part}|{dense_part})(?!(?: \w+)?:)'
  - '(?:{solid_part}|{dense_part})(?: {size_link})*[ :(=,]*{about}{size}'
size_link: ['size|diameter|of|is|that|which|now|has|increased|grown|to|measur\w+']
series: ['{series_terms}|s(?=\d+[/ ,:]+i\d)']
image: ['{image_terms}|i(?=\d)|(?<!series )(?<!nodule )(?<!lesion )(?<!node )#']
