# Where a sentence ends, if no full stop says so.

# 認めます空洞を伴います
polite_end: ['(?P<ending>ます|です|ません|ました|でした)(?: (?![(がのけか、。])|(?=[一-龥ァ-ヶa-z]|すり))']
prose: ['。|を.|ます|です|ません']
# Two Latin words need their space back when a wrapped line is joined.
latin_pair: ['\b(?:air|pleural|pure|mixed|solid|part)\n(?=bronch|ind|tag|gg|nod|sol)']
# A form's answer, after a space, a leader or a bracket, and before the next question.
answer: ['(?!\([+○×-]\)){answer_lead}(?P<answer>{answer_terms}|[+○◯×-]){after_an_answer}']
answer_lead: ['{before_an_answer}(?<=[^\s\d(].){before_an_answer}*+']
before_an_answer: ['[ :─━→(\[【<「]|-(?=-)|(?<=-)-']
after_an_answer: ['[)\]】>」]?(?:$| ?/ ?(?![^(:]*\))| (?![\d(]|[ぁ-ん](?!り)))']
# A heading in the middle of a line.
inline_heading: [' (?=[\[【<]{any_heading}[\]】>])']

# ---- Notes, which have spaces where prose has commas and particles ----

# No item ends before the first of these, or after the second.
leans_back: ['[(:/×○◯+→ぁ-ん-]|[有無大](?:[りし;]|$)|認め|[陰陽]性|該当|ナシ|アリ|未|程度|前後|x$|[01]$']
leans_on:
  - '(?:[肝葉区尖右左にのな径約:;/×x→]|s[\d+]+|肺野?|末梢|胸膜直?下|辺縁|境界|形状|性状|内部)$'
  - '(?<![一-龥ァ-ヶ])-$|病変\d$|[前今]回$|^ ?\d+[.)]$'
noted_noun: ['結節|腫瘤|影|gg[no]|nodule|mass|病変|最大']
noted_place: ['(?<!分)葉|[区尖]|s\d']

# ---- Wrapped lines ----

# Terms and set phrases that a general dictionary takes for several words.
compound:
  - '(?:境界|辺縁)部?(?:やや|一部)?不?(?:明瞭|鮮明|整|平滑)|不整形|分葉状'
  - '(?:部分)?充実[性型]?(?:結節|腫瘤|成分|部分?)?|{glass}[状型]?(?:結節|陰?影|濃度)?'
  - '気管支透[亮瞭]像?|胸膜[陥嵌][入凹]像?|スピキュラ|スピクラ|ノッチ|エアー?・?ブロンコグラム'
  - '毛羽立ち|空洞形成|結節状?陰?影|結節性病変|リンパ節|冠動脈石灰化'
  - 'spicul(?:ation|ated|a)|air ?bronchogram|pleural ?(?:indentation|tag)|part[- ]?solid'
  - '(?:pure|mixed) ?gg[no]|solid ?nodule|gg[no]|notch|cavity|calcification'
  - '\d[\d.]*[cm]m大?|[長短直]?径約?\d|.(?:な[しいく]|無[しいく]|あ[りる]|有り)|.\([+-]\)'
  - '[右左]肺?(?:[上中下]葉|舌区|s\d)'
# A place on one line, and its lesion on the next.
place_alone: ['[右左]肺?(?:{lobe_terms}|s[\d+]+)+']
numbered_lesion: ['(?:標的)?(?:病変|結節)\d(?![\d.]|[cm]m)']
noun_alone: ['[^、。:ぁ-ん]{0,6}{lesion}']
