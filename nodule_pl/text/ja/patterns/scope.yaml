# Predicates. The first one after a finding decides. At one place, the earlier entry here wins.

unchanged:
  - '(?:(?<!性)(?<![状様]の)変化|{alteration})[はもをが]?(?:し|せ|して)?{verb}?{inflection}{negation}'
  - '{unchanged_terms}'
open_question:
  - '{open_question_terms}|\?|±|:_*$|不明(?![瞭暸確り])'
  - 'か[^、]{1,8}かは?|かは(?:不明|分|わ|判|はっきり)'
  - '{judging}[はがもに]?{degree}?(?:{difficult}|でき(?=.)(?<!確認でき)(?<!同定でき))'
  - '(?:否定|除外|断定|断言)[はも]?(?:でき|出来|し)'
  - '(?:出て[こく]|出現し|生じ|増大し)(?:ない|る)か'
  - '(?:評価|確認|検討)[がを](?:必要|要[すし]|お願い|お勧め)|[見み]え(?:る|ます)が$'
  - '(?<![成部])分か[らり]|[れけせてえめ]ば(?![らかん])|(?:した|れた|あった|ある|伴う|出た)(?:なら|ら)|r/o'
# 石灰化を疑う所見はない
denied:
  - '(?:(?:示唆|疑|思|考え)[ぁ-ん]{1,4}?[^、ぁ-ん]{1,8}[はをも]?)?{denial}'
  - '{verb}[ぁ-ん]{1,5}?{evidence}[はをも]?{denial}'
denial:
  - '(?:{verb}|あり|明らか|明か|はっきり|判然と?|明瞭){inflection}{negation}'
  - '{negation_alone}|{denial_terms}(?![はも]?(?:せず|ず|し?(?:て[いお]り?)?(?:な[いく]|ませ|らず)|傾向))|(?<=は)不明瞭|[にもは]乏し'
  - '\(-+\)|[:=]?-$|:無|無$|\(無\)|[×✕✗](?=$|、)|(?<![a-z])(?:no|none|absent|negative)(?=$|、)'
  - '(?<![\d.])0(?:\.0)?[cm]m|:0(?=$|[、/])|:n$'
  - '\([×✕✗]\)'
affirmed:
  - '(?={verb})(?>{verb})(?!{as_a_noun})|{affirmed_terms}|あ[りるっ](?!いは)|明らか(?!な)|です|であ|で$'
  - '\(\++\)|\+|[○◯〇]|:はい|(?<![a-z])(?:yes|present)'
# 空洞の存在については states nothing yet.
as_a_noun: ['(?<=[一-龥])(?:[はをもやとにがの・:(]|など)|(?<=出現|形成)、']
verb:
  - '{verb_terms}|有(?=[しすさせり])|[見み](?=られ|え|あた)(?!える(?:範囲|限))|示(?!唆)'
  - '含(?=[まみむん])|も(?=[つちった])(?!ちろん)|[来き]た(?=[しすさ])|思(?=[わい])|[言い](?=え|い[難がにづ])'
inflection: ['(?:[あちかみらりれさしせすでてきっおわいまたはもるこえと]|出来|得|ん(?=[でな])){0,9}?']
negation: ['(?<!伴)な[いくし]|なかっ|なさそう|無[いくし]|ません|ず(?![かれ])|難[いく]|がた[いく]|にく[いく]|づら[いく]']
negation_alone: ['(?<![少伴])(?<!すく)な[いくし](?!つ)|なかっ|なさそう|無[いくし]|ません|おらず|せず']
# A list of findings has ended, and the predicate that follows is not about them.
new_subject: ['、(?:内部|辺縁|周囲|中心部?|一部|境界|形状)[にはも]|、(?:境界|辺縁)']

# Right before a finding, as in 非石灰化.
negating_prefix: ['(?:非|無|non[- ]?|no )$']
# Right after a quality, as in 明瞭ではない.
quality_denied:
  - '{rest_of_quality}(?:して|し)?(?:{verb}|あり|明らか)?{inflection}(?:{negation}|欠)'
  - '[形状性型]?(?:\([×-]\)|(?:陰?影|結節)?:(?:{denial}|[×0n-](?![\d/])))|-(?=$|[、;])'
  - '(?:状?陰?影|濃度)[はも](?:ほぼ|完全に)?消[失退]し[たてま]|な{margin}[をはが]{denial}|は?ナシ'
rest_of_quality:
  - '(?:・[^、・]{2,6}(?=とは))?[形状性さ像]?(?:結節|腫瘤|陰?影)?(?:の出現|化|への(?:変化|移行))?(?:と|で|に|とまで)?[はもをが]?'
quality_open: ['[形状性型]?(?::(?:不明(?!瞭)|未|$)|か(?![つらな])|でも|の有無|の可能性|\?|[はも]否定でき|とは断定)']
# After a finding, these make it a quality of the nodule, whatever is said next.
adjectival:
  - '[状形性型様化]?の?(?:小?結節|腫瘤|病変)(?!で[はもな])'
  - '[状形](?:[、・で]|の(?!突|変化|凹凸|構造|陰?影|辺縁))'
  - '状(?={finding}|{other_structure})'
# After a quality, these make it one of a list that shares a predicate: 辺縁不整やスピキュラはない.
in_a_list: ['[形状像]?(?:や(?!や)|など|といった|[、・][^はがをで(]*(?:など|といった|\)[はをも])|も[^はがを、]{2,12}も)']
