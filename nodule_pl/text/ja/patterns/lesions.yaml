# How a clause names a lesion, and tells it from the others.

lesion:
  - '結節(?<!リンパ結節)(?![状様]の?{no_shadow})|{lesion_terms}(?!性?の?結節|マーカ)(?<!気道病変)(?<!(?:間質性|気腫性|線維化|線維性)病変)'
  - '(?<![a-z]){latin_lesion_terms}|(?<![ァ-ヶ])マス(?![ァ-ヶー])|(?:pure|solid|mixed)(?:gg[no]|nodule)'
# 結節状のプラーク
no_shadow: ['プラーク|(?:胸膜)?肥厚|突出|骨']
possible_lesion:
  - '{glass}(?!型|{shadow}の?{component})|{possible_lesion_terms}|{named_tumour}'
  - '(?<![索線網粒]状|異常)(?<!間質性|肺胞性|区域性)陰影'
names_lesion: ['{lesion}|{haze}|陰影']
any_noun: ['{lesion}|{haze}{shadow}(?![状様型]?の?小?結節)|{named_tumour}']
may_name_a_lesion: ['{lesion}|{possible_lesion}|{metastasis}']
focal: ['{focal_terms}|\d[cm]m']
# It is named as a lesion, and not as a diagnosis.
metastasis: ['(?<!リンパ節)転移(?=[はが:(]|[^、]{0,3}[\d右左]|を認め|の径)']

# ---- Denying it ----

# Right after its noun: 結節は認めない denies the lesion, and 結節に石灰化は認めない does not.
lesion_denied:
  - '{rest_of_noun}{rest_of_list}(?:(?:について)?[はをもが:]?、?{adverbial}*(?!で)(?:{denied}|{resected})|の有無)'
# Most lesions are stated in these very words, and need no closer look.
stated_at_once: ['影?(?:[をが]?(?:認め(?:ます|る|た|られます)?|あり(?:ます)?)|です)?$']
# A lesion that is named like this, with no size, is denied by any negative ending.
indefinite: ['(?:明らかな|有意な|粗大な|新たな|第[二2]の|背後に)[^、はを]{0,8}$']
ends_in_a_denial: ['.*{negation}(?:でした|です|かった|た)?$']
# 血管の断面で、結節ではありません
is_none: ['{rest_of_noun}で[はも](?:な[いく]|ありませ)']
rest_of_noun: ['(?:性の?病変|性(?=[・、や])|[状性様]?の?陰?影|性変化)*(?:\([^)]*\))?']
listed_with: ['{rest_of_noun}[、や・][^ぁ-ん\d]*?(?:すり[^ぁ-ん]*?)?(?={lesion})']
rest_of_list:
  - '(?:{next_in_list}[^はをもにやと、・]{1,12}){0,4}(?:(?:など|等)(?:の{sign})?)?(?:{suggesting}|{appearing})?'
# 結節を疑うような所見
suggesting:
  - '(?:を(?:強く|積極的に)?(?:疑|示唆|思|考え)|と(?:思|考え|[言い]え|して)|に[相該]当|らし)[ぁ-ん]{0,8}{sign}'
sign: ['[^はをがも、]{1,10}']
appearing: ['の?(?:新たな)?(?:出現|形成|増生|残存|再発|再燃|合併|所見|指摘|存在)']
next_in_list: ['[やと・/]|も(?=[^、はをがもあ]{1,12}も)|および|、(?!{remark})']
adverbial:
  - '明らか[にな]|特に|他に|いずれも|完全に|すでに|既に'
  - '[^、はにの]{0,20}(?:の[^、はに]{0,12})?ctでは|今回(?:の[^、は]{0,30}?で)?(?:で?は)?'
  - '(?:両側?|[右左]|その他の?|他の?)?肺[野内]?(?:に[はも]?|とも)|ほぼ|もはや|跡形も?なく|きれいに|自然に?|現在は?|その後|ct(?:上|で)は?、?'
  - '[一1](?:つ|個|か所)も|全く|まったく|一切|どこにも|何も|該当|{date}に|特記すべきものは'
  - 'ともに|共に|どれも|どちらも|[^、はを]{0,8}(?:もの|所見)は'
resected: ['[^、はがを]{0,8}(?:切除|摘出)され|(?:切除|摘出)(?:済|術?後(?![^、]*(?:残|再発し|増大)))']
# Before a noun: 切除された18mmの結節.
was_removed: ['(?:切除|摘出)(?:された|した|済みの)[^、はをに]*$']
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
# Right after a noun, these make it a diagnosis of what has been named: 副腫瘍結節を疑います.
as_diagnosis:
  - '{rest_of_noun}(?:など|等)?(?:{diagnosed}|{considered}|で[すしあ]|で$)[ぁ-ん]*(?:所見[ぁ-ん]*)?$'
  - '{rest_of_noun}を疑い(?!.*{lesion})'
considered: ['の可能性.{0,6}|[がもを]鑑別.{0,3}|[をはも]否定でき|の?疑い']
diagnosed: ['と(?:して矛盾|考え|思|診断|判断)|に(?:矛盾|合致|相当)|[をが](?:まず|第一に|最も|強く|より)*(?:疑|考え|示唆)']
# Right after a noun, these show that it is known, and that the clause has another subject.
oblique:
  - '{rest_of_noun}(?:によ[りるっ]|の?浸潤|に[一-龥]{1,3}[さかまわら]れ|と(?:一塊|の間)|のため|の影響|に向か)'
  - '(?<=[はがもにの][一-龥]{2})(?<![^へ]の..)(?<!結節){in_another_case}'
in_another_case: ['で(?![すあし、]|$)|から|へ|に(?![はも]|相当|矛盾)|の(?:進展|圧|波及|突出|連続)|と(?![思考し])']
# 腫瘤の背側にある肋骨は
locates_an_organ:
  - '(?:の{vicinity}(?:の|にある)|[にとが][^、]{0,6}[るた](?:部[分位]?の)?)[^、ぁ-ん]{0,6}{other_structure}[^、]{0,3}?[はがに]'
had_by_a_lesion: ['{rest_of_noun}(?:を(?:伴|有|含)(?:う|った|する|む)|以外[にの]|を除[いき]|を含め|として)']
topic: ['.*(?:[^にでと][はがも]|には|への)、?']
# Right after a noun, these show that it was something else: 結節影は乳頭陰影と思われる.
only_seemed:
  - '{rest_of_noun}(?:の[正本]体)?は.*{look_alike}(?:.{0,24}に一致|{concluded})'
  - '{rest_of_noun}の正体は(?!.*(?:{lesion}|{tumour}))'
several:
  - '(?:{many}|{both_lungs}|[2-9]個)(?:(?!{a_feature}).)*{lesion}'
  - '{lesion}{rest_of_noun}(?:[がをも](?:[^、]{1,10}(?:に|て))?|や[^、]{1,8}[がをも])?{many}'
# 多数の空洞を伴う腫瘤 is one mass.
a_feature: ['(?:石灰化?|空洞|{spiculated})(?![化性]?の?[微小]*(?:結節|腫瘤))']
another:
  - '{another_terms}|{satellite}|(?<!内部)(?<!辺縁)(?<!一部)(?<![後時])にも.*{lesion}'
  - '^(?:その|これの|同(?:一肺)?葉|同区域)(?!内部|辺縁|中)[^、]{0,6}に.*{lesion}'
  - '^(?:また|なお|さらに|更に|加えて|一方)?、?(?:その|この|これ以)?(?:他|ほか|外に)'
  - '(?:周囲(?!との)|近傍|周辺|連続する|[中末][枢梢]側[にで])(?:(?!を?伴う|を有する).){0,12}結節(?![はの])'
  - '結節影?(?:\([^)]*\))?も(?:あ|認め(?![なずま][いせ]?)|認めます|み|見|伴)'
largest: ['{largest_terms}(?!径)']
# The letter or number by which a report calls a lesion.
label: ['(?:病変|結節|腫瘤)#?[a-e1-9](?=[)はのにも:;]|$)']
called_a_satellite:
  - '(?:(?!{lesion}).)*[葉区\d]に[^、]*結節[^、]*、(?:{satellite}|肺内転移){diagnosed}'
# A lesion with one of these lies in the place that the sentence before names.
there: ['ステープル|断端|^(?:その|同部|そこ|中枢側)|同{lesion}']

# ---- Which is the main one ----

malignant: ['癌(?!性)|{malignant_terms}|(?<![a-z])(?:ais|mia|aah|c?t[1-4])|増大(?![はも]?な[しい])']
worrying: ['{of_a_nodule}|{part_solid}|{worrying_terms}']
secondary:
  - '(?<!リンパ節)(?<!骨)(?<!遠隔)転移(?![はを].{0,12}(?:ない|ません|ず|なし))'
  - '良性(?!.{0,8}(?:鑑別|否定))|炎症(?!.{0,10}鑑別)|{secondary_terms}'
