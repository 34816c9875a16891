# How the terms of lexicon_ja.yaml make up the findings. These are regular expressions, in which
# `{name}` is another entry. They see normalised text: NFKC, lower case, 、 for every comma, and no
# spaces but between Latin words.

spiculated:
  - '{spiculated_terms}|spic(?![a-z])|棘(?<!骨棘)(?![突上下間])'
  - '放射状(?:の|に(?:伸|の|延)びる)(?:[線索]状|突起)'
lobulated: ['{lobulated_terms}(?!核|不全|異常)(?<![過全]分葉)']
air_bronchogram:
  - '気管支の?{lucency}|{air_bronchogram_terms}(?:グラム)?|abg(?<![a-z]abg)(?![a-z])'
  - '(?:開存|拡張|含気)(?:した|する|している|のある|を伴う|を有する)(?:細い|小さな|末梢)?細?気管支'
  - '気管支(?:内腔)?[のがは](?:開存|透見)|気管支の?拡張(?=像?[をも]伴)'
  - '(?:内部|内|一部)(?:に|には|の)(?:軽度の)?細?気管支の?拡張|内部?を[^、]{0,6}気管支が(?:走行|貫通)'
  - '内部?(?:の|には?)細?気管支[はがの](?:保たれ|拡張|走行|貫通|通過)'
cavity: ['{cavity_terms}|cav(?<![a-z]cav)(?![a-z])\.?']
calcification: ['{calcification_terms}|calc(?<![a-z]calc)(?![a-z])\.?']
pleural_indentation:
  - '{pleura}[面側]?[へと]?[のがをにはも]{0,2}{degree}?{retraction}'
  - '{pleural_indentation_terms}|陥凹(?<=胸膜肥厚[やと、・]陥凹)'
  - '{pleura}[はがも]?[^、はが]{0,10}?(?:引き?込|引き寄|引き[つ攣連]|牽引(?!性)|陥凹|引っ張)'
  - '(?:引き?込まれた|陥凹した|牽引された|ひきつれた)(?:葉間)?胸膜'
pleura: ['胸膜|葉間裂?|fissure']

# ---- The margin ----

well_defined:
  - '{margin}{margin_gap}(?<!不)(?<!不明)(?:{sharp}|明らか(?![なに])|(?<=境界[のが])明らかな)'
  - '(?:明瞭|鮮明)(?<!不..)(?:な{margin}|に(?:境界?|区画)さ)|{well_defined_terms}'
ill_defined:
  - '{margin}{margin_gap}{blurred}|境界[はが]不明(?=で|$)'
  - '(?:不明瞭|不鮮明|ぼやけた)な?{margin}|{ill_defined_terms}'
smooth:
  - '{smooth_terms}(?!筋)'
  - '(?:{margin}|形状|形態)[はもがの:]?\(?{degree}?整(?![形合理])|整(?<=明瞭[・、で]整|瞭かつ整)(?![形合理])'
irregular:
  - '(?<!胸膜)(?<!胸膜の)(?:{irregular_terms}(?!脈)|歪(?![みんま曲]))(?!{irregular_thing})'
  - '(?<=辺縁)[はにが]?{jagged}(?!不整)'
  - '(?<=辺縁|形状)[:はがも]?{degree}?不整'
irregular_thing: ['形?[なのに]?(?!壁在)(?:{irregular_things}|空洞(?!性)|石灰化(?!結節))']
# The subjects that a shape may have. 脂肪層は不整 says nothing of the nodule's.
own_subject: ['(?:{margin}|{lesion}|{outline}|{spiculated}|{lobulated}|影|今回|現在|[cm]m大?|[)でにと])[部面線]?$']
# What may stand between the margin and its quality: anything but another subject.
margin_gap: ['[部線]?[はがものに]{0,2}(?:(?!{not_the_margin})[^はがをもに]|{particle_in_a_gap}){0,18}?']
not_the_margin: ['内部|内腔|血管|気管支|構造|空洞|石灰|陥入|充実|spic|スピ']
# 境界は一部が不明瞭
particle_in_a_gap:
  - '(?<=一部|部分)[はがに]|(?<=側)[はが]|(?<=ある)が|(?<=[すだ])が|(?<=[で他])は'
  - '(?<=残り|今回)は|(?<=[性体常])[には]|(?<=と)も|に(?=く[くい])'

# ---- Opacity. A solid part together with ground glass makes a nodule part-solid. ----

part_solid:
  - '{part_solid_terms}|psn(?<![a-z]psn)(?![a-z])'
  - '{mixed}[- ]?(?:type)?の?(?:gg[noa]|{glass}|結節|density)'
solid:
  - '(?<!部分)(?<![非亜半]){solid_terms}(?!(?<=[性型])の?(?:{component}|濃度域))'
  - 'solid(?<![a-z-]solid)(?<!part solid)(?<!non solid|sub solid)(?!{latin_component})'
  - '充実(?<=内部充実|性状充実|濃度充実|.:充実)$'
  - 'ソリッド(?<!パートソリッド)(?!{component}|パート)'
latin_component: ['[- ]?[なの]?(?:part|comp[a-z]*|core|portion|size|{component})']
ground_glass:
  - '{glass}(?!{shadow}の?{component})|(?<![a-z])p?gg[noa](?!の?{component})|{ground_glass_terms}'
# すりガラス状陰影
shadow: ['[状様]?(?:濃度|の?陰?影)?']
haze: ['{glass}|gg[oa]']
solid_part:
  - '充実(?<!部分充実)性?の?(?:{component}|濃度|{core})|{solid_part_terms}'
  - 'solid(?<!part[- ]solid)(?<!partsolid){latin_component}'
  - '(?:一部|中心部?|中央部?)[はがに]{1,2}充実性'
# Counts as a solid part only inside ground glass, and only if no solid part is denied.
dense_part:
  - '{centre}部?[はがに]{1,2}[^、]{0,8}?{dense}(?![^、]*(?:石灰|血管))'
  - '{dense}[なの]?(?:{component}|域|{core})(?![^、]*(?:石灰|血管))'
glass_part:
  - '{haze}{shadow}の?(?:{component}|縁取り|縁どり|裾野|rim)'
  - '(?:辺縁|周辺部)部?(?:は|の一部[はが])(?:淡い|わずかな|僅かな)?{haze}'
  - '{rim}(?:に|では)(?:(?![をがる]|{lesion})[^、]){0,14}?{haze}(?![状様型]?の?小?結節)'
  - '{haze}{shadow}の{rim}を|{haze}{shadow}[をが](?:その)?{rim}に|{haze}{shadow}[にで]縁[取ど]'
  - '{rim}[はが][^、をがる]{0,5}{haze}{shadow}域?(?:[でとに]|の|を呈|を示|$)'
rim: ['(?:{rim_terms})(?:部分?|の部分|の一部)?']

# Enough to show that a paragraph is about a nodule, though it names none.
nodular:
  - '{of_a_nodule}|{lobulated}|{well_defined}|{ill_defined}|{part_solid}|{solid}|辺縁'
# What is seldom said of anything but a nodule.
of_a_nodule: ['{spiculated}|{pleural_indentation}']
familiar:
  - '{lesion}|{other_structure}|{other_lung}|{margin}|認|{denial}|{now}|{earlier}|{another}'
  - '{familiar_terms}|[a-z]'
  # The endings of the verbs and adjectives among them.
  - '(?<=[一-龥])[ぁ-ん]+'
