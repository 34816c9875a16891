# The words that the rules know. Copy this file, edit it, and name it with text.lexicon=.
#
# Each entry is a list of regular expressions, any of which may match. `{name}` stands for another
# entry, and an entry that lists its own `{name}` keeps the built-in patterns.
# They see normalised text: NFKC, lower case, no spaces except between Latin words, and 、
# for every comma. The lexicon is model-written.

# ---- Findings that a nodule has or lacks. The predicate after them decides which. ----

spiculated:
  - 'スピ[キク]ュ?[ラレ](?:ーション)?|sp[ie]c+u?l[a-z]*'
  - '(?:棘|刺|とげ|トゲ)[状様]|(?<!骨)棘(?![突上下間])|(?:毛羽|けば|ケバ|毛ば)[立だた]|針状(?:の)?突[起出]|corona radiata'
  - '放射状(?:の|に(?:伸|の|延)びる)(?:[線索]状|突起)'
lobulated:
  - '分葉(?!核)|ノッチ|notch|lobulat[a-z]*|lobular|切れ込み|切痕|[八や][つツ]?頭状'
air_bronchogram:
  - '気管支(?:の)?(?:透[亮瞭了明過]|含気|空気)|air[- ]?bronch[a-z]*|エアー?・?ブロンコ|エアー?・?ブロンコグラム'
  - '(?:開存|拡張|含気)(?:した|する|している|のある|を伴う|を有する)(?:細い|小さな|末梢)?細?気管支'
  - '気管支(?:内腔)?(?:の|が|は)(?:開存|透見)|気管支(?:の)?拡張(?!症)(?=像?(?:を伴|も伴))'
  - '(?:内部|内|一部)(?:に|には|の)(?:軽度の)?細?気管支(?:の)?拡張|内部?を[^、]{0,6}気管支が(?:走行|貫通)|(?<![a-z])abg(?![a-z])'
cavity:
  - '空洞|cavit[a-z]*|キャビ[テタ]|空胴'
calcification:
  - '石灰|calcif[a-z]*|(?<![a-z])calc(?![a-z])\.?|カルシウム沈着'
pleural_indentation:
  - '(?:胸膜|葉間(?:裂|面)?|fissure)(?:面|側)?(?:へ|と)?[のがをにはも]{0,2}{degree}?(?:[陥嵌貫][入凹没]|かん入|[引ひ]き?[込こ寄攣つ連]|牽引|巻き?込)'
  - 'pleural[- ]?(?:ind[a-z]*|tag|tail|retraction)|indentation|インデンテーション|プルーラルタグ'
  - '[陥嵌]入|(?<=胸膜肥厚[やと、・])陥凹'

# ---- Qualities of the margin. Only a denial right after them negates them. ----

well_defined:
  - '{margin}{margin_gap}(?<!不)(?<!不明)(?:明[瞭暸了]|明りょう|鮮明|明確|クリア|シャープ|はっきり|くっきり|明らか(?![なに]))'
  - '(?<!不)(?:明瞭|鮮明)な{margin}|well[- ]?(?:defined|circumscribed|demarcated|marginated)'
ill_defined:
  - '{margin}{margin_gap}(?:不明[瞭暸了]|不明りょう|不鮮明|不明確|曖昧|あいまい|ぼやけ|ぼけ|ぼんやり)'
  - '(?:不明瞭|不鮮明|ぼやけた)な?{margin}|(?:ill|poorly)[- ]?(?:defined|marginated)'
smooth:
  - '(?:平滑(?!筋)|滑らか|なめらか|スムー[ズス]|smooth)'
  - '(?:{margin}|形状|形態)(?:は|も|が|の)?{degree}?整(?![形合理])|(?<=明瞭[・、で])整(?![形合理])'
irregular:
  - '(?<!胸膜)(?<!胸膜の)(?:不整(?!脈)|不正形|不規則|いびつ|イビツ|歪(?![みんま曲])|irregular)(?!形?[なのに]?(?:壁|胸膜|肥厚|狭[窄小]|造影|増強|濃染|空洞(?!性)|石灰化(?!結節)|[低高]吸収|[索線]状|充実[成部]))'
  - '(?<=辺縁)(?:は|に|が)?(?:凹凸|ギザギザ)(?!不整)'
# The subjects that a shape may have. 脂肪層は不整 says nothing of the nodule's.
own_subject: ['(?:{margin}|{lesion}|形|形状|形態|表面|外形|一部|部分|全体|側|陰?影|今回|現在|[cm]m大?|\)|性状|で|に|と)部?$']
# What may stand between the margin and its quality: anything but another subject.
margin_gap: ['(?:部|線)?[はがものに]{0,2}(?:(?!内部|内腔|血管|気管支|構造|空洞|石灰|陥入|充実|spic|スピ)[^はがをもに]|(?<=一部)[はがに]|(?<=部分)[はがに]|(?<=側)[はが]|(?<=ある)が|(?<=[すだ])が|(?<=[で他])は|(?<=残り)は|(?<=[性体常])[には]|(?<=と)も|(?<=おおむ)ね|(?<=今回)は){0,18}?']
degree: ['(?:やや|軽度[のに]?|わずか[なに]|僅か[なに]|少し|比較的|おおむね|概ね|ほぼ|一部|強く|明らかな|明瞭な)']

# ---- Opacity. A solid part together with ground glass makes a nodule part-solid. ----

part_solid:
  - '部分的?に?充実|part(?:ly|ial|ially)?[- ]?solid|semi[- ]?solid|パート・?ソリッド|亜充実|半充実'
  - '(?:mixed|mix|混合[型性]?|混在型)[- ]?(?:type)?の?(?:gg[noa]|{glass}|結節|density)|(?<![a-z])psn(?![a-z])'
solid:
  - '(?<!部分)(?<![非亜半])充実(?:[性型](?!の?(?:成分|部|領域|濃度域))|結節|腫瘤|影|陰影)'
  - '(?<![a-z-])(?<!part )(?<!non )(?<!sub )solid(?![- ]?(?:な|の)?(?:part|comp|core|portion|成分|部|領域))|(?<!パート)ソリッド(?!成分|部|パート)'
ground_glass:
  - '{glass}(?![状様]?(?:濃度|陰?影)?の?(?:成分|部|領域))|(?<![a-z])p?gg[noa](?!の?(?:成分|部|領域))|pure ?gg[noa]|non[- ]?solid|非充実'
solid_part:
  - '(?<!部分)充実性?の?(?:成分|部|領域|濃度)|充実径|(?<!part )(?<!part-)(?<!part)solid[- ]?(?:な|の)?(?:part|comp[a-z]*|core|portion|成分|部|領域)|ソリッド(?:成分|部|パート|コア)|充実(?:性の?)?(?:コア|核|巣)'
  - '(?:一部|中心部?|中央部?)[はがに]{1,2}充実性'
# Counts as a solid part only inside ground glass, and only if no solid part is denied.
dense_part:
  - '(?:中心|中央|内部|一部)部?[はがに]{1,2}[^、]{0,8}?(?:高吸収|高濃度|軟部濃度|濃い部分|濃度の高い)(?![^、]*(?:石灰|血管))'
  - '(?:濃度|吸収値)の高い(?:部分|領域|成分|芯)|(?:高吸収|高濃度|濃い|軟部(?:組織)?濃度)[なの]?(?:部|成分|域|領域|芯|核|コア)(?![^、]*(?:石灰|血管))'
glass_part:
  - '(?:{glass}|gg[oa])[状様]?(?:濃度|陰?影)?の?(?:成分|部|領域)'
  - '(?:辺縁|周辺部)部?(?:には?|は|の一部に)(?:淡い|わずかな|僅かな)?(?:{glass}|gg[oa])'
glass: ['(?:すり|スリ|[擦磨摺]り?)(?:ガラス|がらす|硝子)', 'ground[- ]?glass']

# ---- Predicates. The first one after a finding decides; at one place, the earlier entry wins. ----

unchanged:
  - '(?:(?<!性)(?<![状様]の)変化|著変|変わり|かわり|増大|縮小|増加|増悪|増減|消失|改善)[はもをが]?(?:し|せ|して)?(?:{verb})?{inflection}{negation}|不変|同様|残存|矛盾し|矛盾せ'
open_question:
  - '有無|かどうか|か否か|か[^、]{1,8}かは?|かは(?:不明|分|わ|判|はっきり)|(?:評価|判[定断別読]|鑑別|区別|同定|確認)[はがもに]?{degree}?(?:困難|でき(?=.)(?<!確認でき)(?<!同定でき)|不[能可十]|難し|しにく|しづら|しがた)'
  - '(?:否定|除外|断定|断言)[はも]?(?:でき|出来|し)|可能性|かもしれ|かも知れ|でしょうか|わけでは|とは限ら|\?|±|不明(?![瞭暸確り])|[分わ]か[らり]'
  - '(?:出て[こく]|出現し|生じ|増大し)(?:ない|る)か|(?:すれ|あれ|くれ|られれ|できれ|伴え)ば|場合|に注意|に留意|疑問|(?:評価|確認|検討)[がを](?:必要|要[すし]|お願い|お勧め)|[見み]え(?:る|ます)が$'
denied:
  - '(?:(?:示唆|疑|思|考え)[ぁ-ん]{1,4}?[^、ぁ-ん]{1,8}[はをも]?)?{denial}'
denial:
  - '(?:{verb}|あり|明らか|明か|はっきり|判然と?|明瞭){inflection}{negation}'
  - '{negation_alone}|\(-+\)|[:=]?-$|(?<=は)不明瞭|陰性|欠[くきい如]|消失|消退|[にもは]乏し|否定的|:無|無$|\(無\)|[×✕✗](?=$|、)|(?<![a-z])(?:no|none|absent|negative)(?=$|、)'
affirmed:
  - '(?!出現[はをも])(?:{verb})|あ[りるっ](?!いは)|\(\++\)|\+|陽性|明らか(?!な)|です|であ|で$|著明|顕著|散在|散見|混在|主体|[○◯〇]|(?<![a-z])(?:yes|present)'
verb:
  - '認め?|みとめ|伴|ともな|有(?=[しすさせり])|見当た|見受け|[見み](?=られ|え|あた)(?!える(?:範囲|限))|指摘|確認|同定|観察|描出|検出'
  - '呈|示(?!唆)|示唆|含(?=[まみむん])|持|も(?=[つちった])|存在|出現|生じ|[来き]た(?=[しすさ])|目立|疑|考え|思(?=[わい])|[言い](?=え|い[難が])'
inflection: ['(?:[あみらりれさしせすでてきっおわいまたはもるこえと]|出来|ん(?=で)){0,9}?']
negation: ['な[いくし]|なかっ|なさそう|無[いくし]|ません|ず(?![かれ])|難[いく]|がた[いく]|にく[いく]']
negation_alone: ['(?<!少)(?<!すく)な[いくし](?!つ)|なかっ|なさそう|無[いくし]|ません|おらず|せず']
# Right before a finding, as in 非石灰化.
negating_prefix: ['(?:非|無|non[- ]?|no )$']
# Right after a quality, as in 明瞭ではない.
quality_denied:
  - '(?:・[^、・]{2,6}(?=とは))?(?:形|状|性|さ|像)?(?:結節|腫瘤|陰?影)?(?:の出現)?(?:と|で|に|とまで)?[はもをが]?(?:して|し)?(?:{verb}|あり|明らか)?{inflection}(?:{negation}|欠)|(?:形|状|性)?\(-\)'
quality_open:
  - '(?:形|状|性)?(?:か(?![つらな])|でも|の有無|の可能性|\?|[はも]否定でき|とは断定)'
# After a finding, these make it a quality of the nodule, whatever is said next.
adjectival:
  - '[状形性型様化]?の?(?:小?結節|腫瘤|病変)(?!で[はもな])|(?:状|形)(?:[、・で]|の(?!突|変化|凹凸|構造|陰?影|辺縁))'
# A list of findings has ended, and the predicate that follows is not about them.
new_subject: ['、(?:内部|辺縁|周囲|中心部?|一部|境界|形状)[にはも]|、(?:境界|辺縁)']
# These affirm a finding, but as the writer's best reading.
tentative: ['疑|思[わい]|考え|印象|よう[でにだ]|様|示唆|らし[いく]|そう']

# ---- What a clause is about. ----

lesion:
  - '(?<!リンパ)(?<!衛星)(?<!娘)結節|腫[瘤瘍]|軟部(?:濃度|組織)?陰?[影域]|病[変巣]|原発巣|塊状陰?影|コンソリデーション'
  - '(?<![a-z])(?:nodules?|mass|tumou?r|ssn|psn|p?ggn|consolidation)|(?:pure|solid|mixed)(?:gg[no]|nodule)'
# These name a lesion only if they are focal, or lie at one place in the lung.
possible_lesion: ['{glass}(?!型)|gg[oa]|(?<![索線網粒]状)(?<!間質性)(?<!異常)陰影|肺癌|肺がん|腺癌|空洞|肉芽腫|結核腫|過誤腫|円形影|斑状影']
names_lesion: ['{lesion}|{glass}|gg[oa]|陰影']
focal: ['限局|円形|不整形|分葉状|\d[cm]m']
# Enough to show that a paragraph is about a nodule, though it names none.
nodular: ['{spiculated}|{lobulated}|{well_defined}|{ill_defined}|{pleural_indentation}|{part_solid}|{solid}|辺縁']
# What is seldom said of anything but a nodule.
of_a_nodule: ['{spiculated}|{pleural_indentation}']
lung: ['{lung_by_name}|(?<![a-z])s\d']
lung_by_name: ['肺(?![動静]脈|門部?の?リンパ|転移|癌|がん|腺癌|炎)(?<![や・]肺)(?!門部?[にのや・、])|(?<![や・、])(?<![や・、][右左])肺門|[上中下]葉|舌区|上区|[右左]s\d|(?<![a-z])[rl][uml]l(?![a-z])']
other_structure:
  - '(?<!肺内)リンパ節|(?<![a-z])ln(?![a-z])|(?<!\()#(?:1[0-4]|[1-9])(?![\d.)])|縦隔|腋窩|鎖骨|冠状?動脈|前下行枝|回旋枝|大動脈|[動静]脈|血管壁|弁輪|[帽尖]弁|心[臓膜嚢筋拡大]|気管(?!支)|食道|胸腺|横隔膜'
  - '甲状腺|乳[腺房]|胸壁|皮[下膚]|筋(?=[内層肉に])|頸部|腹部|肝|胆[嚢管石のう]|膵|脾|腎|胃|腸|子宮|卵巣|前立腺|膀胱|脳'
  - '(?<![a-z])(?:coronary|aort|liver|adrenal|renal|kidney|thyroid|lymph|mediastin|effusion)[a-z]*'
  - '肋軟?骨|(?<!傍)[胸腰頸脊]椎|(?<!傍)椎体|扁桃|咽頭|喉頭|耳下腺|胸骨|肩甲骨|上腕骨|骨(?!化)|[溶造]骨|胸水|腹水|プラーク|胸腔'
  - '胸膜(?=に(?:は|沿って)?[^、]{0,6}(?:石灰|calc|肥厚|結節|腫瘤|プラーク)|の?(?:石灰|不整|結節)|は(?:やや)?(?:肥厚|不整))|(?:石灰化|不整な|^[右左]|^両側)胸膜(?![陥嵌直下])'
other_lung:
  - '無気肺|虚脱|肺炎|肺臓炎|浸潤影|間質|網状|[索線]状|粒状影|気腫|ブラ|bulla|嚢胞|蜂[巣窩]|線維化|瘢痕|気管支拡張症?|気管支壁|胸膜の?肥厚|リンパ管症|肺水腫|うっ血|背景|術後|陳旧性|モザイク|粘液栓|pneumoni|atelecta|mucoid|emphysema|honeycomb|reticula'
# After another structure, these show that it only locates or accompanies the nodule.
relation:
  - '(?:腫大|弓部?|[^、にとをへ]{0,5}?)(?:(?<![左右両])側|寄り|条件|直[上下]|下の|近傍|付近|周囲の|レベル|[にとへ]も?は?(?:広く|広範に|一部|直接)?(?:接|近接|隣接|浸潤|及|およ|沿う|連続|一塊|達|突出|進展|まで)|浸潤|を(?:伴|圧排|巻き?込|取り囲|閉塞|破壊|背景)|の(?:ため|影響)|より|と比|にかけて|や.{1,8}を伴)'
# Makes ground glass, or the like, part of the background and not a nodule.
diffuse:
  - '両側?[肺上下]|両側|びまん|瀰漫|広範|広が|散[在見]|多発|地図状|荷重|重力|吸気不[足良]|優位|周囲|周辺|非特異|{other_lung}|炎症性の|出血'
# Something other than a lung lesion, which the next sentences may go on to describe.
other_mass: ['{lesion}|リンパ節(?![^、]*(?:石灰|転移))(?<!石灰化したリンパ節)|吸収域|嚢胞|浸潤影|{glass}|腫大(?!を伴)|結石|肥厚(?=[しをが])|無気肺|虚脱|含気(?!肺)|(?:肝|腎|膵|脾|腺|胆嚢)臓?(?=は)']
# With no lesion named, these move the clause to another part of the lung.
another_place: ['^両|{lung}[^、はを]{0,8}?(?:に|の(?:{glass}))(?![位存].|あ[りる]|接|及|ま|おけ|主座)|対側']
another_lobe: ['[右左]?肺?(?:[上中下]葉|舌区)の?(?:含気|容積)']
# A border that the lesion shares with collapsed or scarred lung is its own.
shared_border: ['(?:{lesion}と[^、]{0,6}|{other_lung}肺?と(?:{lesion})?|両者)の?境界|{other_lung}に連続[^、]*境界']
# What follows lies beside the lesion.
beside_it: ['^(?:その)?末梢側?に(?=は?(?:consolidation|コンソリ))|(?:{lesion}|これ|それ)(?:に接し[てた]|に隣接|に近接|を取り囲|の近傍|の(?:末梢|中枢|[背腹頭尾内外])側に)']
# With no subject, these say that the lesion in hand is no longer there.
gone: ['(?:今回|現在)?(?:で?は)?、?(?:完全に|すでに|既に)?(?:消失|切除され|消退)(?!傾向|せず|して?い?な)']
# A clause that only sets the scene, for a lesion that is named later in the sentence.
scene: ['(?:{another}、?)?[^、]{0,3}?{lung}[^、はを]{0,10}?[に、]']
# A clause that starts like this is about the inside or the rim of the lesion in hand.
inside: ['(?:その)?(?:内部|周囲に[はも]?{spiculated}|辺縁|境界|中心部?[にはが]|中央|一部[にはが]|全体[にはが]|性状|形状|形態|濃度は)']
list_joint: ['(?:[やと、・]|および|及び)$']
# Right after a lesion's noun: 結節は認めない denies the lesion, and 結節に石灰化は認めない does not.
lesion_denied: ['(?:性病変|[状性様]?陰?影|性変化)*(?:\([^)]*\))?(?:(?:[やと・]|および|、(?!{remark}))[^はをもにやと、・]{1,12}){0,4}(?:など|等)?(?:を疑[うわ][^はを]{1,6}|の出現|の形成)?(?:[はをもが:]?、?(?:明らか[にな]|特に|他に|いずれも|完全に|すでに|既に|[^、はにの]{0,20}(?:の[^、はに]{0,12})?ctでは|今回(?:の[^、は]{0,30}?で)?(?:で?は)?)*(?!で)(?:{denied}|切除され|(?:切除|摘出)(?:済|術?後(?![^、]*(?:残|再発し|増大))))|の有無)']
# After a lesion and a comma, these start a remark on it, and not the next of a list.
remark: ['[^、]{0,4}(?:著変|変化|増大|縮小|増悪|前回|サイズ|大きさ|内部|{calcification}|{cavity}|{of_a_nodule}|{air_bronchogram}|{solid_part}|{lobulated})']
# A place that ends like this brings a new lesion in. 右上葉の結節 refers to a known one.
introduces: ['(?:葉|区|s[\d+/abc]+|肺[野尖底門]?部?|末梢|胸膜直?下|[背腹外内枢]側)(?:には?|にも)']
# Right after a lesion's noun, these show that it is already known.
refers_back: ['(?:影|性病変)?(?:は|の|内|に[はも]?(?!つい|よ|相当|矛盾|一致)|自体)']
several: ['(?:多発|散[在見]|多数|複数|数個|数[かカヶ]所|bilateral|multiple|両側?肺|両側|いくつか|[2-9]個)(?:(?!石灰|空洞|{spiculated}).)*{lesion}|{lesion}(?:影|性病変)?(?:[がをも]|や[^、]{1,8}[がをも])(?:多発|散[在見]|多数|複数|数[個かカヶ])']
another:
  - '^(?:その|これの|同(?:一肺)?葉|同区域)(?!内部|辺縁|中)[^、]{0,6}に.*{lesion}'
  - '^(?:また|なお|さらに|更に|加えて|一方)?、?(?:その|この|これ以)?(?:他|ほか|外に)|別[にの]|以外|対側|(?<!内部)(?<!辺縁)(?<!一部)にも.*{lesion}|もう[1一]|副病変|副(?:腫瘍)?結節'
  - '(?:周囲(?!との)|近傍|周辺|連続する|[中末][枢梢]側[にで])(?:(?!を?伴う|を有する).){0,12}結節(?![はの])|結節影?(?:\([^)]*\))?も(?:あ|認め(?![なずま][いせ]?)|認めます|み|見|伴)'
# Words for and against a lesion being the main one.
main_lesion: ['主病[変巣]|原発巣|標的病変|関心病変|指摘の|精査対象|既知']
malignant: ['癌(?!性)|がん|悪性|(?<![a-z])(?:ais|mia|aah|c?t[1-4])|増大(?![はも]?な[しい])|腫瘍性']
large: ['腫瘤|mass']
small: ['小結節|微小|小さ[いな]結節']
secondary: ['(?<!リンパ節)(?<!骨)(?<!遠隔)転移(?![はを].{0,12}(?:ない|ません|ず|なし))|良性(?!.{0,8}(?:鑑別|否定))|陳旧|炎症(?!.{0,10}鑑別)|肉芽腫|瘢痕|肺内リンパ|非特異|consolidation']
# Cut out before anything else is read: the future, what it changed from, a cavity's wall, a border with another
# structure, and haze nearby.
not_the_nodules:
  - '今後.*'
  - '(?:{glass}|gg[no]|充実)[^、]{0,8}から(?=[^、]*(?:変化|移行|進展|なっ|なり))'
  - '(?<!外)(?:壁|内面|内腔)[はがのも]?{degree}?(?:不整|平滑)'
  - '(?:{other_structure}|胸膜|血管)[^、]{0,6}?との?境界[^、]*|(?<!と){other_lung}の境界[^、]*'
  - 'の有無(?=:)|{glass}[状様]?陰?影の(?:中|内部)に(?=.*{lesion})|結節性硬化症|{lesion}(?=(?:切除|摘出)?術?後(?![方部面]))|^.*こと[がも](?:多い|ある)[^、]*が、|責任病変'
  - '^.*(?:に対し|に対する)[^、]*(?:切除|摘出)[^、.]*|^.*(?:写真|x線|レントゲン|xp|前医|他院|健診|検診).*(?:指摘され(?:ています|た)?|指摘|紹介|とのこと(?:です)?|(?:二次|精密)検査です)$'
  - '(?:(?<=周囲)|(?<=周辺)|(?<=近傍)|(?<=末梢側)|(?<=中枢側))(?:肺野?)?[にのはもで]*(?:(?!{lesion}|{spiculated}|を伴[いっ]|を認め).){0,16}?(?:{glass}|gg[oa])(?![状様型]?の?(?:結節|成分|部))[状様]?(?:濃度|陰?影)?(?![状様]?(?:濃度|陰?影)?の?(?:結節|成分|部))'

# ---- Earlier studies, and parts of a report that hold no findings. ----

earlier:
  - '(?:前々?回|以前|当[時初]|かつて|過去|前医|他院|初回|初診時?|ベースライン|発見時|昨年|去年|先月|(?:[\d一二三半数]+)(?:年|[ヶかカケヵ箇]?月|週間?|日)前|(?:治療|照射|術|療法|投与)前|{date})'
compared:
  - '[^、は]{0,10}?(?:と|に|との)(?:比|くら|同|著変|変[化わ]|概ね|ほぼ|大きな)|[^、は]{0,8}?(?:より|から|以[降来])|同様|同等|比|どおり|通り|に続|に引き続'
now: ['今回', '現在', '本日', '本検査', '現時点', '今は']
past_tense: ['(?:でし|だっ|であっ|あっ|なかっ|まし|てい|られ|され|認め|でき|思われ)た(?!め)(?:もの[のが]|けれど|が)?']
# After a word for now, a predicate with no subject takes the finding of the earlier study.
bare_predicate: ['[はもで]{0,2}、?(?:明瞭に|はっきりと?|新たに|ほぼ)?(?:認め|みられ|見られ|指摘|確認|消失|出現|明らか[でにと]|はっきりし|あり)']
date: ['(?:(?:19|20)\d\d|(?:令和|平成)\d+|x(?:[+-]\d+)?)[年/](?:[\d/月日]*[\d月日])?']
request_heading: ['(?:検査)?目的|依頼[科医元時]?(?:内容|理由|事項|病名|コメント|文|情報)?|オーダー?(?:コメント|内容)?|臨床(?:診断|情報|経過|病名|所見)名?|主訴|既往歴?|現?病歴|紹介理由|病名|(?:撮[影像]|検査)(?:方?法|条件)']
advice_heading: ['参考(?:情報|文献)?|推奨(?:事項)?|備考|注(?:記|釈)?|方針|ガイドライン|判定基準']
lung_heading: ['[右左両]?肺(?:野|実質)?(?!門)|胸部|気道|[右左]?[上中下]葉|lungs?|chest']
organ_heading: ['{other_structure}|肺門|胸膜|心|血管|骨盤|軟部(?:組織)?|頭|liver|kidneys?|adrenals?|aorta|heart|mediastinum|bones?|neck|thyroid|abdomen|pleura|others?']
impression_heading: ['診断名?|印象|結論|まとめ|総括|impression|conclusion|imp']
findings_heading: ['所見|結果|findings?']
heading_filler: ['画像|読影|単純|造影|ct|hr|条件|[上下大副]|部|臓器?|領域|その他|および|及び|系|記載箇所あれば']
# A sentence with one of these, and no place in the lung, speaks of nodules in general.
general:
  - '一般(?:に|的に|的な|論)|通常は?、|典型(?:的に|例で)は|教科書的|ガイドライン(?:では|上|によ)|^※|^\(?参考|基準(?:では|:)|[cm]m(?:以上|未満|以下)の?[^、]{0,12}(?:結節|nodule)は|カテゴリー?\d[abx]?[:は]'
  - '(?:こと|場合|例)[がも](?:多[いく]|あり(?:ます|得|う)|ある|少なく|しばしば)(?![^、]*が、)|(?:発生|合併|出現)しやす|とされ|と[言い]われ|知られて|報告されて|(?:伴い|呈し|示し|来し|きたし)(?:やす|[う得]る)|が(?:特徴|典型)'

# ---- Sizes and images. ----

size: ['(?:[長短直]?径)?(?:約|およそ)?(?<![\d.])[\d.]{1,6}(?:(?:[cm]m)?[×x*][\d.]{1,6}){0,3}(?:mm|cm|ミリ|センチ)大?']
# Sizes that are not the lesion's as it is now.
other_size:
  - '{size}(?:から|より|→|->|⇒)(?=[^、]*{size}|[^、]*(?:増大|縮小))|{size}(?:程度|ほど)?(?:の)?(?:離れ|の?距離|増大(?![傾])(?<!の増大)|厚(?![壁い]))'
  - '(?:壁厚?|厚さ|距離|スライス厚?)[はが:]?{size}|から{size}の(?:深さ|位置|ところ|部位)|(?<=内部に){size}の(?:空洞|石灰化)'
# A limit, which gives the size only where nothing else does.
size_limit: ['{size}(?:以[上下]|未満|を?超|弱|強)']
solid_size:
  - '{solid_part}(?:の(?:長?径|大きさ|サイズ)|最大径)?[はがも:(=]?{size}'
  - '{size}(?:程度)?の(?:{solid_part}|高吸収|高濃度)'
series: ['シリーズ|(?<![a-z])(?:series|ser?|srs?)']
image: ['画像|スライス|イメージ|(?<![a-z])(?:image|img?|slice|sl)|(?<=.)#(?!\d+[rl])|(?<![a-z])no\.?']
largest: ['最大(?!径)|最も大き|一番大き']
# A lesion with one of these lies in the place that the sentence before names.
there: ['ステープル|断端|^(?:その|同部|そこ|中枢側)|同(?:{lesion})']
# Among a lesion's words, these raise a doubt that it is there.
maybe_gone: ['消失|消退|切除[後さ]|摘出|術後|肺外|とのこと|{lesion}(?![^、]*[変大]).{0,4}(?:な[しい]|ません)|やすい']
all_of_them: ['いずれも|両者とも|どちらも|ともに|共に|両病変']
same_lobe: ['同(?:一肺)?葉|同じ|同区域|近傍|その|周囲']
# A lesion with one of these nouns is not one without, though they lie in one lobe.
distinct: ['肉芽腫|結核腫|consolidation|コンソリデーション']
worrying: ['{spiculated}|{pleural_indentation}|{part_solid}|不整|新規|出現']
# A clause with no subject that says where the lesion in hand lies.
own_place: ['^(?:部位|位置|局在|占[拠居]部位)|に(?:位置|存在|主座)|{largest}|^\(?[右左][^、にをはが]{1,12}$']

# ---- Words that say nothing of the labels. Any other word near a lesion raises a doubt. ----

familiar:
  - '{lesion}|{other_structure}|{other_lung}|{margin}|認|{denial}|{now}|{earlier}|{another}|外観|外形|形態|印象|構築|特徴|部分|以[上下外]|未満|一[塊致]|形成|消失|多発|主|座|舌|幹|分|判断|有意|正常|軽度|構造|組織|自体|施行|相談|残存|少|出|先|層|寄|沿|超|越|占|弱|難|φ'
  - '認|見|示|呈|伴|有|無|疑|考|思|指摘|確認|同定|観察|描出|存在|出現|所見|像|影|陰|大|径|長|短|約|程度|状|性|型|様|部|内|外|側|的|化|形|一|的'
  - '肺|葉|区|域|野|尖|底|門|右|左|両|上|中|下|背|腹|前|後|末梢|枢|胸|膜|直|間|裂|心|央|周|囲|近|傍|辺|縁|境界|位置|主座|全|体|最|小|微|巨|粗'
  - '癌|がん|原発|腺|扁平|皮|細胞|悪|良|転移|浸潤|炎|症|陳旧|既知|相当|矛盾|可能|否定|鑑別|示唆|第|強|積極|病|変|巣|腫|瘍|瘤|結|節|因子|分類|期|精査'
  - '回|今|比|較|同|増|縮|減|著|不|傾向|新|規|経過|願|勧|推奨|検|討|生|査|評価|明|困難|造|効果|均|濃|淡|度|吸収|低|高|軟|壊死|接|広|連続|及|進展|突出|閉塞|狭'
  - '類|円|球|楕|限局|単|孤立|多|数|個|散|在|複|軽|若干|特|記|異常|他|別|含|気|管|支|血|収束|貫通|壁|厚|肥|脂肪|成分|画|面|断|年|月|日|半|時|点|現|方|臨床|測|計|値'
  - 'サイズ|フォロー(?:アップ)?|カテゴリー|リンパ|スライス|シリーズ|レベル|[cm]m|ct|hrct|pet|fdg|hu|se|im|aah|ais|mia|[cpy]*t|mi|mx|[a-z]|がん|おおむね'
  # The endings of the verbs and adjectives above.
  - '(?<=[一-龥])[ぁ-ん]+'
