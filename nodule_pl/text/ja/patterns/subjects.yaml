# What else a clause may be about: a place in the lung, its background, or another organ.

lung: ['{lung_by_name}|(?<![a-z])s\d']
lung_by_name:
  - '肺(?![動静]脈|外(?![側層套])|門部?の?リンパ|転移|癌|がん|腺癌|炎)(?<![や・]肺)(?!門部?[にのや・、])'
  - '(?<![や・、])(?<![や・、][右左])肺門|{lobe_terms}|[右左]s\d|(?<![a-z])[rl][uml]l(?![a-z])'
# A line of a list starts with its place.
item_start: ['(?:{connective}(?:に?[もは])?|(?:[^、:)]{1,6}[):]){1,2}|[^、]{1,5}は)?、?[右左]?の?肺?{lung}']
# One of a pair: 右は径48mmで.
item_by_side: ['[右左](?:側|肺)?[は:]{size}']
# Most sentences of a report start with another organ, and never turn to the lung.
about_an_organ:
  - '^{organ_prefix}*+(?>{other_structure})(?!{relation}|.*(?:{lung}|[、;が].*{lesion}|[、;]{inside}))'
organ_prefix: ['その他、?|有意な|明らかな|病的な?|撮[像影]範囲内?[のにで]|少量の?|肺門部?[・や、の]?|[同対]側の?|[右左両上]側?の?']
# A sentence that starts like this does not go on about the organ before it.
new_topic: ['[\[【(<]?(?:{impression_heading}|[右左両]側?肺?(?:{lobe_terms}|s\d))']
# A place and a size that are another thing's: 右上葉に20mmの透亮域.
not_an_item:
  - '[cm]m大?(?:程度)?の[^、をがは]{0,6}(?:{infiltrate}|{no_mass})|を(?!認め|み|見|伴|有|示|呈)'
  - '気管支(?!透)|離れ|距離|{other_structure}|{other_lung}'
own_lobe: ['{lobe_terms}|[右左]|(?<![a-z])s\d']
other_structure:
  - '(?=[a-z])(?<![a-z])(?:ln|{latin_organ_terms})(?![a-z])|(?![a-z]){japanese_structure}'
japanese_structure:
  - '{other_structure_terms}|リンパ節(?<!肺内リンパ節)|#(?<!\(#)(?:1[0-4]|[1-9])(?![\d.)])|(?<!傍){spine}'
  - '肺外(?![側層套])|気管(?!支)|筋(?=[内層肉に])|骨(?!化)|{pleura_itself}|{unknown_part}'
# The pleura, where it has a finding of its own.
pleura_itself:
  - '胸膜(?=に(?:は|沿って)?、?[^、]{0,6}(?:石灰|calc|肥厚|結節|腫瘤|プラーク))'
  - '胸膜(?=の?(?:石灰|不整|結節|腫瘍)|は(?:やや)?(?:肥厚|不整))'
  - '(?:石灰化|不整な|^[右左]|^両側)胸膜(?![陥嵌直下])'
  - '壁側胸膜(?=に[は、])'
# 右臀部に: what has a side, and is no part of the lung.
unknown_part: ['^[右左]側?(?![肺上中下舌主葉胸傍底後前外内背腹側最区末心気])[一-龥]{2,4}(?=内?に)']
# After another structure, these show that it only locates or accompanies the nodule.
relation: ['(?:腫大|弓部?|(?:(?!から)[^、にとをへ]){0,5}?){relating}(?!区)|(?<=肺炎)[様型]']
relating:
  - '(?<![左右両])側|{landmark}|にかけて|(?<=状)の?石灰|の形[をで]|として(?=認|み|見|描)|を{acts_on}|や.{1,8}を伴'
  - '[にとへ]も?は?(?:広範に|広基性に|[^、にをがの]{1,5}?)?{touches}'
  - 'から(?:約|は)?[\d.]+[cm]m|から(?:は|やや|少し)?離れ|の(?:すぐ|やや)?{vicinity}|との間'
  - 'のすぐ[上下前]|(?<=椎体|脊椎|胸椎)傍|(?<=食道)陥凹'
diffuse: ['{diffuse_terms}|{other_lung}']
# Something other than a lung lesion, which the next sentences may go on to describe.
other_mass:
  - '{lesion}|{glass}|{other_mass_terms}|リンパ節(?![^、]*(?:石灰|転移))(?<!石灰化したリンパ節)'
  - '腫大(?!を伴)|肥厚(?=[しをが])|含気(?!肺)|(?:肝|腎|膵|脾|腺|胆嚢)臓?(?=は)'
# With no lesion named, these move the clause to another part of the lung.
another_place: ['^両|対側|{lung}[^、はを]{0,8}?(?:に|の{glass})(?![位存属].|あ[りる]|接|面|及|ま|おけ|主座)']
another_lobe: ['[右左]?肺?{lobe_terms}[のは]?(?:含気|容積)']
# 少し離れた胸膜下にすりガラス影がみられる
haze_elsewhere:
  - '(?:胸膜直?下|離れ[たて]|別に|背側|肺底|荷重|重力|炎症性|吸気).*{haze}|{haze}.*(?:広が|拡が|散[在見])'
  - 'に(?<![性的か主状様も体]に)(?<!辺縁に|内部に|一部に)(?:よる)?(?!{rim})[^、]{0,8}{haze}{shadow}[がを](?![伴呈示主])'
elsewhere_in_the_lung: ['^{another_lobe}|{another_place}|{haze_elsewhere}']
# A clause with no subject that says where the lesion in hand lies.
own_place: ['^{place_fields}|に(?:位置|存在|主座|属)|{largest}|^\(?[右左][^、にをはが]{1,12}$']
# A border that the lesion shares with collapsed or scarred lung is its own.
shared_border:
  - '(?:{lesion}と(?!連続|接)[^、]{0,6}|{other_lung}肺?と{lesion}?|両者)の?境界|{other_lung}に連続[^、]*境界'
  - '{other_lung}(?:[^、]*ため|と一[体塊][^、]*)境界'
# What follows lies beside the lesion.
beside_it:
  - '^(?:その)?末梢側?に(?=は?(?:consolidation|コンソリ))'
  - '(?:{lesion}|これ|それ)(?:に接し[てた]|[とに]連続して|に隣接|に近接|を取り囲|の近傍|の(?:末梢|中枢|[背腹頭尾内外])側に)'
# A clause that only sets the scene, for a lesion that is named later in the sentence.
scene:
  - '(?:{another}、?|{study_lead})?[^、]{0,12}?{lung}{as_the_scene}'
as_the_scene: ['[^、はを]{0,10}?(?:[に、]|から)|[^、はを]{0,6}を(?:中心|主体|主座)']
# 胸部CTを撮影したところ、
study_lead: ['[^、]{0,12}ct[^、]{0,12}(?:ところ|では|にて|上)、']
# A clause that starts like this is about the inside or the rim of the lesion in hand.
inside:
  - '(?:その)?(?:内部|中心の|中に|形は|辺縁|境界|中央|性状|形状|形態|濃度は|(?:中心部?|一部|全体)[にはが])'
  - '(?:その)?周囲に[はも]?{spiculated}'
about_its_inside: ['^{inside}|{of_a_nodule}']
list_joint: ['(?:[やと、・]|および|及び)$']

# ---- What is cut out before anything else is read ----

not_the_nodules:
  - '今後.*|{former_opacity}|{cavity_wall}|{border_with_another}|{false_noun}'
  - '{treated_or_referred}|{not_on_ct}|{haze_nearby}'
  - '^(?:紹介状|依頼[票文書状])[にで]は[^、]*と(?:あ|なって|記載)[^、]*が、'
  - 'の有無(?=:)|{haze_around}|^.*こと[がも](?:多い|ある)[^、]*が、'
# すりガラス結節から充実性に変化
former_opacity:
  - '(?:{glass}|gg[no]|充実)[^、]{0,8}から(?!な[るりっ]|成[るりっ]|構成)(?=[^、]*(?:変化|移行|進展|なっ|なり))'
  - '(?:{glass}[状様型]?|pure ?|gg[no])(?=[^、]*は[^、]*{became_solid})(?!.*(?:一部|中心|内部))'
became_solid: ['充実化|充実[性型](?:結節)?(?:と|に|へと?)(?:な[っり]|変[化わ]|移行|置[換き]|転じ)']
# What was seen in a specimen, or through an endoscope.
not_on_ct: ['(?<!最大){other_examination}(?![^、]*(?:診断され|証明され|確認され|(?:た|いる){lesion}は)|.*ct).*']
cavity_wall: ['(?<!外)(?:壁|内面|内腔)[はがのも]?{degree}?(?:不整|平滑)']
border_with_another: ['(?=と){with_no_lung}との?境界[^、]*']
# A border with the lung, be it collapsed or scarred, is the lesion's own.
with_no_lung:
  - '(?<!mass|umor|dule)(?<![肺囲部分影域、])(?<!肺野|実質|組織|結節|腫瘤|腫瘍|病変|肺炎|維化|瘢痕|気腫|変化|周辺|それ|これ)'
false_noun: ['結節性硬化症|責任病変|vanishing tumou?r|{lesion}(?=(?:切除|摘出)?術?後(?![方部面]))']
treated_or_referred:
  - '^(?=.*(?:切除|摘出|焼灼|全摘)){treated}|^(?=.*(?:指摘|紹介|とのこと|検査です)){referred}'
treated:
  - '.*に対(?:し|する)[^、]*(?:切除|摘出|焼灼|全摘)(?!術?を(?:行|施行し))[^、.]*'
  - '(?!.*{now}).*(?:年前|既往|\d{4}年).*(?:癌|がん|に対し).*(?:切除|摘出|全摘)術?(?:を受け|を施?行|され|$)[^、]*'
referred: ['(?!.*ct.*{size}).*{referrer}.*(?:指摘され(?:ています|た)?|指摘|紹介|とのこと(?:です)?|(?:二次|精密)検査です)$']
haze_nearby:
  - '{nearby}(?:(?!{lesion}|{spiculated}|を伴[いっ]|を認め).){0,16}?{haze}{of_no_nodule}'
nearby: ['{after_its_side}(?![がは][^、]{0,3}{haze}[状様濃])(?:肺野?)?[にのはもで]*']
# The first character stays, so that what is left still has a subject.
after_its_side: ['囲(?<=周囲)|辺(?<=周辺)|傍(?<=近傍)|側(?<=(?:末梢|中枢)側)(?<![葉区野\d]...)']
haze_around:
  - '(?:広が[るっ]た?|広範な|びまん性の|背景の|[こそ]の)[^、]{0,6}{glass}[状様]?陰?影の(?:中|内部)に(?=.*{lesion})'
  - '(?:両肺野?の)?{glass}[状様]?陰?影に(?:混じ[っり]|まじ[っり]|紛れ|まぎれ|隠れ)て?(?=.*{lesion})'
of_no_nodule: ['(?![状様型]?の?(?:結節|成分|部)){shadow}(?!{shadow}の?(?:結節|成分|部))']
