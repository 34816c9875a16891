# The things around a lesion, and what is theirs.

neighbour: ['{other_structure}|{other_lung}|{neighbour_terms}(?!直?下)']
# Right after a term: 石灰化のある大動脈弓, 不整な葉間胸膜.
describes_a_neighbour:
  - '[形状性化像]?{attributive}?(?:(?!{lesion})[^ぁ-ん、・/:;()+-]){0,4}?{neighbour}(?!{of_the_lesion})'
attributive:
  - '[なの]|(?:に[一-龥]{2})?した|している|[のが](?:ある|強い|目立つ)|を(?:伴|有|含|示|呈|[来き]た)[ぁ-ん]{1,2}'
# After a neighbour, these show that the term still waits for its lesion: 不整な胸膜下結節.
of_the_lesion:
  - '[^、]{0,2}(?:[陥嵌][入凹]|透[亮瞭])|直?下'
  - '[^、はをがもにと]{0,8}{lesion}|[^、はがも]{0,10}[るうたむす][^、はをがもに]{0,16}{lesion}'
# Between a neighbour and a term of its own: 大動脈壁には高度の石灰化.
owns:
  - '(?!(?<=状)の?$)(?:(?!{its_own_part}|{landmark}|側)[^、や・とを]){0,12}?{owner_particle}{degree}?{before_its_term}'
before_its_term: ['[^、・ぁ-ん]{0,6}[なの]?']
owner_particle: ['[のはが]|に[はも]?|にかけて']
its_own_part: ['{lesion}|{lobe_terms}|s\d|内部|辺縁|境界']
subject: ['.*?(?P<noun>[^、]{1,12})[はがも](?![^はがも]*[はがも])']
# Ground glass as a thing, and not as what a nodule is like.
a_haze: ['{haze}[状様]?(?:陰?影|濃度(?:上昇)?域?|変化|像)?(?=[がをはもや、と]|$)']
# Before it, these set it apart from the lesion.
apart:
  - '(?:^|、|その|{lesion}の?|これ|それ){apart_terms}(?:(?![cm]m).)*$|{caused_terms}[^、]{0,12}$'
due_to: ['[^、]{0,4}は、?[^、]{0,6}{caused_terms}']
# 左肺上葉を圧排する
lobe_as_landmark:
  - '[右左]?肺(?:{lobe_terms}|実質)?{pressed}|[右左]?{lobe_terms}{pressed}'
  - '[右左]?肺(?=と[^、]{0,4}接|との境|側へ)'
any_landmark: ['(?:{other_structure}|{other_lung})(?={relation})|{lobe_as_landmark}']
pressed: ['(?=[にと][^、しり]{1,6}で接|を[^、]{0,4}(?:圧排|圧迫)|側?[にへ](?:進展|浸潤|突出|及|接)(?:する|した|ぶ))']
# Right after a noun, this says where it lies: 腫瘤を左副腎に認める.
seat_named_last:
  - '(?:(?!{lesion}|[とや]|および|伴|{lung_itself}).)*?{other_structure}{as_the_seat}'
  - '[\d:]+[^、ぁ-ん]{0,8}{other_structure}'
  - '[^、]{0,12}のは、?[右左]?{other_structure}'
  - '{rest_of_noun}[をが](?:(?!{lesion}|[とや]|および|伴|{lung_itself}).)*?{distant_organs}'
as_the_seat:
  - '[^、をがはに]{0,10}に[はも]?、?(?:{verb}|あ[りるっ]|位置|$)|[^、をがはに]{0,6}(?:由来|のもの)'
  - '[^、をがはに]{0,3}(?:です|で$|であ|だ|\))'
lung_itself: ['{lung_by_name}(?<![上下]葉)|[右左][上中下]葉']
in_the_lung: ['{lung_by_name}[^、はをがとや〜~]{0,12}[にで、]']
# 背部痛で撮影したCTでは
new_study: ['(?<![a-z])ct(?:では|にて|で)、']
of_the_lung: ['{lesion}|{lobe_terms}|(?<![a-z])s\d|肺[底尖門]']
# Between an organ and a lesion's noun.
relative_clause: ['[^、]*(?<!すり)[るたうむぐぶくてでし]|[^、]*す(?!り)']
