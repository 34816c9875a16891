# How a clause names a lesion, and tells it from the others.

lesion:
  - '(?<!リンパ)(?<!衛星)(?<!娘)結節|{lesion_terms}'
  - '(?<![a-z]){latin_lesion_terms}|(?:pure|solid|mixed)(?:gg[no]|nodule)'
possible_lesion: ['{glass}(?!型)|{possible_lesion_terms}|(?<![索線網粒]状)(?<!間質性)(?<!異常)陰影']
names_lesion: ['{lesion}|{haze}|陰影']
focal: ['{focal_terms}|\d[cm]m']

# ---- Denying it ----

# Right after its noun: 結節は認めない denies the lesion, and 結節に石灰化は認めない does not.
lesion_denied:
  - '{rest_of_noun}{rest_of_list}(?:[はをもが:]?、?{adverbial}*(?!で)(?:{denied}|{resected})|の有無)'
rest_of_noun: ['(?:性病変|[状性様]?陰?影|性変化)*(?:\([^)]*\))?']
rest_of_list:
  - '(?:{next_in_list}[^はをもにやと、・]{1,12}){0,4}(?:など|等)?(?:を疑[うわ][^はを]{1,6}|の出現|の形成)?'
next_in_list: ['[やと・]|および|、(?!{remark})']
adverbial:
  - '明らか[にな]|特に|他に|いずれも|完全に|すでに|既に'
  - '[^、はにの]{0,20}(?:の[^、はに]{0,12})?ctでは|今回(?:の[^、は]{0,30}?で)?(?:で?は)?'
resected: ['切除され|(?:切除|摘出)(?:済|術?後(?![^、]*(?:残|再発し|増大)))']
# After a lesion and a comma, these start a remark on it, and not the next of a list.
remark: ['[^、]{0,4}(?:著変|変化|増大|縮小|増悪|前回|サイズ|大きさ|内部|{finding})']
finding: ['{calcification}|{cavity}|{of_a_nodule}|{air_bronchogram}|{solid_part}|{lobulated}']
# With no subject, these say that the lesion in hand is no longer there.
gone: ['(?:今回|現在)?(?:で?は)?、?(?:完全に|すでに|既に)?(?:消失|切除され|消退)(?!傾向|せず|して?い?な)']
maybe_gone: ['{maybe_gone_terms}|{lesion}(?![^、]*[変大]).{0,4}(?:な[しい]|ません)']

# ---- A new one, or a known one ----

# A place that ends like this brings a new lesion in. 右上葉の結節 refers to a known one.
introduces: ['(?:葉|区|s[\d+/abc]+|肺[野尖底門]?部?|末梢|胸膜直?下|[背腹外内枢]側)(?:には?|にも)']
# Right after a lesion's noun, these show that it is already known.
refers_back: ['(?:影|性病変)?(?:は|の|内|に[はも]?(?!つい|よ|相当|矛盾|一致)|自体)']
several:
  - '(?:{many}|{both_lungs}|[2-9]個)(?:(?!石灰|空洞|{spiculated}).)*{lesion}'
  - '{lesion}(?:影|性病変)?(?:[がをも]|や[^、]{1,8}[がをも]){many}'
another:
  - '{another_terms}|(?<!内部)(?<!辺縁)(?<!一部)にも.*{lesion}'
  - '^(?:その|これの|同(?:一肺)?葉|同区域)(?!内部|辺縁|中)[^、]{0,6}に.*{lesion}'
  - '^(?:また|なお|さらに|更に|加えて|一方)?、?(?:その|この|これ以)?(?:他|ほか|外に)'
  - '(?:周囲(?!との)|近傍|周辺|連続する|[中末][枢梢]側[にで])(?:(?!を?伴う|を有する).){0,12}結節(?![はの])'
  - '結節影?(?:\([^)]*\))?も(?:あ|認め(?![なずま][いせ]?)|認めます|み|見|伴)'
largest: ['{largest_terms}(?!径)']
# A lesion with one of these lies in the place that the sentence before names.
there: ['ステープル|断端|^(?:その|同部|そこ|中枢側)|同{lesion}']

# ---- Which is the main one ----

malignant: ['癌(?!性)|{malignant_terms}|(?<![a-z])(?:ais|mia|aah|c?t[1-4])|増大(?![はも]?な[しい])']
worrying: ['{of_a_nodule}|{part_solid}|{worrying_terms}']
secondary:
  - '(?<!リンパ節)(?<!骨)(?<!遠隔)転移(?![はを].{0,12}(?:ない|ません|ず|なし))'
  - '良性(?!.{0,8}(?:鑑別|否定))|炎症(?!.{0,10}鑑別)|{secondary_terms}'
