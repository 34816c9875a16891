# Lists of lesions that share their noun.

# A sentence that names no lesion needs the reader's closer look only if it has one of these.
may_compare: ['\d[cm]m|{lesion}|{respectively}|[前後]者|方[はがの]|もの|目[はの]|{earlier}']
listed_place: ['(?:同|対側の?)?(?:[右左]側?の?)?(?:肺の?)?(?:{place_word})+(?:の?{place_detail})*|[右左](?:肺|側)?']
place_word: ['[上中下](?:葉|肺野)|[上下]?舌区|上区|肺[尖底]部?|(?<![a-z])s\d+(?:\+s?\d)?[abc]?']
place_detail: ['末梢|胸膜直?下|[背腹外内]側|葉間|内(?=に)']
listed_image: ['{image}[.:]?\d+']
list_gap: ['(?:[、・/とやにのがはで:も ]|に加え|および|及び|ならびに|並びに|また|{respectively}|[1-4一][個つ]|では)*']
list_conjunction: ['[、・/とや]|および|及び|ならびに|並びに']
respectively: ['それぞれ|各々|夫々|おのおの|順に|ずつ']
of_each: ['{respectively}|{count_terms}']
# A sentence with one of these lists the lobes or the axes of one lesion.
one_lesion:
  - 'にまたが|に跨|にかけ|に及|におよ|に広が|[のと]境界部?に|の間に|を占|に浸潤|に進展|一塊|短径|横径'
  - '{place_word}[、・と]{listed_place}[^、]{0,20}腫瘤'
counted: ['{count_terms}']
list_follows: [':$|以下|下記|次の|一覧']

sizes_with_one_unit:
  - '(?:(?<=[れの々])|(?<=順に)){lengths}(?:/{lengths})+[cm]m'
  - '{lengths}(?:[、・と]{lengths})+[cm]m|{lengths}(?:(?:→|->|⇒|から){lengths})+(?:[cm]m|ミリ)'
lengths: ['(?<![\d.])\d{1,3}(?:\.\d+)?(?:[×x]\d{1,3}(?:\.\d+)?){0,2}']
# A number after one of these is no size.
numbered: ['(?:[a-z+#/]|{image}|{series}|{lesion}|第)[.:]?$']
misspoken: ['(?:{listed_place}|{size})、?(?:もとい|失礼、|いや、)、?']
listed_size: ['(?![短横]径)(?<![短横])(?<![短横]径){size}(?!大?の(?:{solid_part}|{other_structure}))']

# ---- Two lesions in one sentence. ----

# A cut is tried first at a `strong` joint.
between_lesions:
  - '(?P<strong>[/;]|\d+\)|(?:{lesion_joint_terms})、?)|、|(?<=[はと])|(?=[右左][肺上中下s舌])'
stand_in: ['もの|転移']
size_of_an_axis: ['(?:短径|横径|頭尾|上下|前後|左右|平均)[^、]{0,6}?{size}']
predicate_of_both: ['(?<=[節瘤変巣影n)\]])(?:に?は|に(?={change_word})|とも).*']
own_predicate: ['(?<![節瘤変巣影n)\]m])$|[はをが]|[葉区尖部野\d]に']
images_with_one_word: ['(?:im|image|スライス)(?P<numbers>\d\d+(?:[、・と]\d\d+)+)(?![\d.]|[cm]m)']
listed_term:
  - '(?<!どちらも|いずれも)(?:{any_term})[型性状]?(?:{lesion})?{its_brackets}'
  - '{stable_terms}|{larger_terms}|{smaller_terms}'
