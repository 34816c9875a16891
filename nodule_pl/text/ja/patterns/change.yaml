# A lesion's change, and its earlier sizes.

is_stable:
  - '(?<![a-z])n\.?c\.?(?![a-z])|そのまま(?<=[節瘤変n]はそのまま)'
  - '{stable_terms}|{change_word}(?:傾向)?(?!で)[はもをがの]?(?:特に|明らかで|し|せ|して)?(?:{verb}|あり)?{inflection}{negation}'
  - '{change_word}に乏し|(?:{old_study}|従来|ほぼ|概ね|おおむね)[^、]{0,8}?(?:同様|同等|同程度|同じ|並み)'
  - '(?<=[はも、])(?:同様|同等|同程度|同じ)(?:です|で[あす、]|$)|(?:著変|変化|増大):?(?:\(-\)|無)'
change_word: ['(?<!性)(?<![状様]の)変化|著変|変わ[りっら]|かわ[りっら]|増大|増減|増悪|変動|(?<=[にはもと])差|大きくなっ|動き|増大[もや・][^、]{1,6}?(?=[はも])|縮小も増大|進行']
is_new: ['{new_terms}']
is_larger: ['{larger_terms}|より(?:も|やや|若干|わずかに)*大き']
is_smaller: ['{smaller_terms}|より(?:も|やや|若干|わずかに)*小さ']
# This sees ¤ for each word of change, and § for each changing part.
change_of_something_else:
  - '§[化像]?(?:の?(?:径|大きさ|サイズ))?(?:[はがのも]|のみ)(?:(?!{lesion}|全体)[^、])*|§¤'
  - '¤(?:に|な|の|した|する)?(?:内部に)?§++(?![化像]?を?(?:伴う|有する|含む))'
  - '¤[^、]{0,6}(?:あれば|すれば|場合|ようなら|を期待|を懸念|の有無|に注意|がないか|を確認)'
not_a_change:
  - '{stable_terms}(?:で|と)は?(?:な|あり|[言い][えい])|(?:一部|多く|大部分|大半|ほとんどの{lesion})[はが]?{is_stable}'
  - '拡大(?:像|再構成|表示|撮影|ct)|心拡大|(?:から|より)発生して|{larger_one}|{smaller_one}|(?:新規|新たな)の?{lesion}[はも]?な'
changing_part: ['(?:{solid_part}|{cavity}|{calcification}|{of_a_nodule}|{changing_terms})(?![性状]?の?{lesion})']
was_absent:
  - '(?:{old_study}|これまで|従来)(?:\([^()]*\))?(?:時点)?(?:で|に|まで)?は?、?{not_there}'
not_there:
  - '(?:明らかで|はっきりし|(?:{verb}){inflection})?(?:なかった|ませんでした|無かった|ない(?=[^、]*{lesion}))'
  - '(?:{verb}){inflection}(?:ず|ない$|ません)|:(?:なし|-|無)(?!\d)'

previous_size:
  - '←{size}'
  - '{old_study}(?!\)(?:から|[〜~→])){till_the_size}{size}(?!{changed_by})'
  - '旧:{size}|{size}(?=\([^()]*\)→)'
  - '{size}(?=(?:→|->|⇒|=>)(?![cp]?[tnm]\d)|(?:から|より)(?:[^、]*{size}|[^、]*(?:{larger_terms}|{smaller_terms})))'
  - '{size}(?=(?:で?あった|だった|でした)[^。]*(?:{now}|{size})|\({old_study}\))'
old_study: ['(?<!今)(?:{earlier}|前年度?|先回|直前|直近|その時点|紹介時|prev ?)(?:の?[^、。は\d]{0,4}?(?:ct|検査|画像|計測))?{its_date}']
its_date: ['(?:\((?![^()]*(?:[cm]m|今回))[^()]*\))?']
till_the_size:
  - '(?:時点?|値|[長最大直]*径|サイズ|大きさ|全体|[のはにでも:=、(\[]|・今回と|と同じ){0,5}(?:最大|φ)?'
  - '[^、。今]{0,12}?(?=[\d.×x]+[cm]m[^、。今]{0,8}、?今回)'
  - '(?:で|に)?は[^、。今]{0,20}?(?=[\d.×x]+[cm]m[^、。今]*(?:た|たが|でした)(?:、|$))'
  - '(?<=\))では[^、。今]{0,20}?(?=[\d.×x]+[cm]m[^、。今]*を認め、)'
changed_by: ['(?:程度|ほど)?の?(?:増大|縮小|大きく|小さく)|の?{lesion}[はが]']
# An earlier size after one of these is not the whole lesion's.
about_a_part: ['(?:{solid_part}|リンパ節|壁)(?:(?!全体|{lesion}).)*$']
size_of_change: ['(?<![にへと→]){size}(?:程度|ほど)?の?(?:増大|縮小|大きく|小さく|増[え加]|減[っり少])(?!傾向|した|する)']
time_now: ['(?:今回|現在|本日)(?:径|値)?']
time_before: ['(?:前々回|前回|初回|以前|前年|ベースライン|治療前)(?:径|値)?']
oldest_first: ['古い(?:順|方から|ものから)に?|の推移は|経時的に(?=\d)']
of_the_past: ['←|{old_study}|から|より|もの']
long_ago: ['前々回|初回|初診|ベースライン']
old_in_brackets: ['(?:括弧|カッコ|かっこ|\(\))内は{time_before}']
became: ['[cm]m大?(?:の[^、]{0,12})?(?:[とに]な[りっ]|へと?|に達)']
as_it_is_now: ['今回|と同じ']
