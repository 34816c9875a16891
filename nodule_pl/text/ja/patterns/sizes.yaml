# Sizes and images.

size:
  - '(?:[長短直]?径)?(?:約|およそ)?(?<![\d.])[\d.]{1,6}(?:(?:[cm]m)?[×x*][\d.]{1,6}){0,3}{unit}大?'
unit: ['mm|cm|ミリ|センチ']
kanji_size:
  - '(?<!数)(?:[二三四五六七八九]?十[一二三四五六七八九]?|[〇一二三四五六七八九](?:[・点.][一二三四五六七八九])?)(?={unit})'
and_a_half: ['(?P<whole>\d)(?:cm|センチ)半|半(?:cm|センチ)']
two_units: ['(?P<whole>\d)(?:cm|センチ)(?P<tenths>\d)(?:mm|ミリ)']
# Folding makes 11⁄2 of 1½.
fraction:
  - '(?<![\d./])(?:(?P<whole>\d)[と ]?)?(?P<first>[1-4])(?:[/⁄]|分の)(?P<second>[1-4])(?=cm|センチ)'
# Sizes that are not the lesion's as it is now.
other_size:
  - '{size}(?:から|より|→|->|⇒)(?=[^、]*{size}|[^、]*(?:増大|縮小))'
  - '{size}(?:程度|ほど)?の?(?:離れ|の?距離|増大(?!傾)(?<!の増大)|厚(?![壁い]))'
  - '(?:壁厚?|厚さ|距離|身長|腹囲|スライス厚?)[はが:]?{size}|から{size}の(?:深さ|位置|ところ|部位)'
  - '(?<=内部に){size}の(?:空洞|石灰化)'
  - '(?:から|より|の){size}(?:程度|ほど)?{vicinity}'
  - '{size}(?:程度|ほど)?の(?:[一-龥]{2,6}な)?[^、ぁ-ん]{0,4}(?>{other_structure}|{other_lung})(?!{its_lesion_follows})'
  - '\((?<=(?:脈瘤|パ節|嚢胞|ブラ)\()[^()]*{size}'
# 25mmの胸膜に接する結節
its_lesion_follows:
  - '(?:(?![cm]m).)*(?:{lesion}|陰?影|{haze}|癌)(?!.*[cm]m)|{lesion}'
  - 'として|を呈|の形'
# A limit, which gives the size only where nothing else does.
size_limit: ['{size}(?:以[上下]|未満|を?超|弱|強)']
solid_size:
  - '{solid_part}(?:の?(?:最大|長|直)?径|の(?:大きさ|サイズ))?[はがも:(=]?(?>{size})(?!の{lesion})'
  - '{size}(?:程度)?の(?:{solid_part}|高吸収|高濃度)'
  - '{size}の充実性?(?:結節|影)を(?:内部に|中心に)?(?:含む|伴う|有する)(?=[^、]{0,12}{haze})'
  - '(?<=内部に|中心に|の中に|影内に){size}の充実性?の?小?(?:結節|陰?影)'
series: ['シリーズ|(?<![a-z])(?:series|ser?|srs?)']
image: ['画像|スライス|イメージ|(?<![a-z])(?:image|ima|img?|slice|sl)|(?<=.)#(?!\d+[rl])|(?<![a-z])no\.?']
