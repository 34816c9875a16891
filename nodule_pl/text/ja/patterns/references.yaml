# Words that point back to lesions that the report has named.

former: ['前者|[1一](?:つ|個|番)目']
latter: ['後者|[2二](?:つ|個|番)目']
larger_one: ['^最大の(?:もの|{lesion})(?=[はに])|(?:より)?大き[いな](?:方|ほう|もの)(?:の{lesion})?(?=[はがでにも])']
smaller_one: ['(?:より)?小さ[いな](?:方|ほう|もの)(?:の{lesion})?(?=[はがでにも])']
other_one: ['(?:もう[一1]方|他方|残る[一1]つ)(?:の{lesion})?(?=[はに])|もう[1一][つ個](?=は)']
that_one: ['[3-9三](?:つ|個|番)目|(?:{listed_place}|[頭尾背腹内外]側|中枢側|末梢側)の(?:もの|方|ほう|それ)(?=[はがにも])']

the_others:
  - '(?:(?:その|この)?(?:他|ほか)|以外|残り|残余|その余)の?{qualifiers}{lesion}{as_a_topic}|残る{lesion}{as_a_topic}'
  - '^(?:あと|残り|他|ほか)の[2-4二三][つ個]は'
  - '^(?:その)?(?:他|ほか|残り)(?:のもの)?は(?:いずれも)?{is_stable}|^その他、?既知の{qualifiers}{lesion}'
these_lesions:
  - '(?:[こそ]れら|かかる|こうした|このような|いずれ|どちら|すべて|全て|双方|両方)の?{qualifiers}{lesion}|[両各](?:結節|病変|腫瘤)|両者(?!の境界)'
  - '(?:上記|上述|前述|以上)の?(?:[2-5二三](?:つの|個の)?{lesion}|{lesion}は(?:いずれも|すべて|どちらも))|^[2-5二三](?:つの|個の)?{lesion}(?:は|とも)'
  - '^(?:既知の)?肺?{lesion}は(?:いずれも|すべて|全て|どちらも|ともに)|^これら'
qualifiers: ['[^、をにはが]{0,14}?']
as_a_topic: ['(?:影|性病変)?(?:群|ら)?(?:に?[はも](?!認め|散在|み|見|あ)|について|に(?={change_word})|:|{is_stable})']
# With a word for "unchanged", these speak of all the patient's nodules.
known_nodules: ['既知|既存|いずれ|すべて|全て|^(?:両側?)?肺?の?(?:多発)?小?結節']
neither: ['(?:いずれ|どちら)の{lesion}にも']
# The place before this is not the place of those that are meant.
all_but: ['以外の']
jointly: ['(?:両者|両方|[2-5二三][個つ]|どれ)とも|どれも']
of_a_pair: ['両|どちら|双方|[2二][つ個病]']
hint_of_a_pointer_or_slip: ['者|目|方|ほう|もの|それ|もう|残る|最大|もとい|失礼|いや']
