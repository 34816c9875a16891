# What a report takes a shadow for, which decides whether it is a lung lesion.

# A shadow that may be a tumour or a pneumonia.
doubtful_shadow: ['{infiltrate}|{airspace}']
airspace:
  - '{haze}(?![状様型]?の?小?結節){shadow}|{consolidation}|斑状陰?影'
  - '(?:小葉中心性|気道散布性|tree-in-bud)[^、]{0,8}?結節影?'
# Right after a diagnosis, these put it forward.
concluded:
  - '(?!のよう|様)[^、はをがとで]{0,8}?(?:{diagnosed}|{established})'
  - '(?!のよう|様)[^、はをがとでに]{0,8}?(?:の?疑い|です|でし[たょ]|であ[るっり]|$|s/o)'
established:
  - 'が(?:証明|確認|検出)|と判明|を[見み]て|の可能性が高|の(?:確定)?診断|による(?:もの|変化|陰影)'
  - '(?:として|に)典型|compatible'
ruled_out: ['(?<!矛盾)[^、]{0,12}?{negation}']
# The shadow is the tumour itself: 肺癌は浸潤影として認められ.
tumour_as_shadow:
  - '{tumour}[^、]{0,3}は、?[^、]*{infiltrate}(?:として|を呈|の形)'
  - '{tumour}\)?(?:に(?:相当|一致|矛盾しない)|と(?:診断|思|考|判明)|の診断|を疑|が疑|であ)[^、]{0,20}{infiltrate}'
# A shadow after one of these is a by-product of another lesion.
by_product: ['周囲|周辺|末梢側|その末梢|閉塞性|随伴|二次性|背景|両側|両肺|びまん']
caused_by_infection: ['{infection}(?:による|に伴う|性の|を疑う|と思われる|と考えられる)[^、をがは]{0,8}$']
# The sentence goes on about what the one before it named.
about_the_same:
  - '(?!.*(?:{own_lobe}|両肺|{other_structure}|{lesion}[をが](?:認|あ))).'
  - '{no_nodule}|これは|由来は|.*{outside_the_lung}'
lesion_introduced: ['(?:結節|腫瘤|ggn){rest_of_noun}(?:[をがも]?{is_there}|$)']
is_there: ['認め(?![なずま])|認めま[すし]|あ[りるっ](?!ませ)|[見み]られ(?!な|ませ|ず)']
# A report that says this has no lesion in the lung, unless it names a place there.
clear_lungs:
  - '(?:(?<![^。、])(?<!他、)(?<!ほか、)(?:両側?)?|(?<=ct[で上])|(?<=ct[で上]は))肺(?:野|内|実質内?)?{nothing_there}'
in_an_organ:
  - '{outside_the_lung}|(?:由来|部位|場所|局在|これ)は[右左]?{other_structure}|(?<=[壁膜隔腺骨経])由来'
# Right after a noun, these show that it may be none.
seeming: ['[状性]?陰?影?(?:様|のよう|候補|に見え|フォロー|の(?:二次)?精査|を?指摘され|が疑われ[たて])']
may_only_seem: ['{referrer}|{lesion}{seeming}']
refuted:
  - '(?:対応|該当|相当|一致)する[^、]{0,8}[はを][^、]{0,6}{negation}|偽陽性|{lesion}ではな|{lesion}ではありませ'
no_nodule: ['(?:明らかな)?肺?(?:結節|腫瘤|mass){lesion_denied}']
lung_cancer: ['肺[一-龥]{0,4}(?:癌|がん)|腺癌']
no_tumour: ['{look_alike}|{infection}']
nothing_there:
  - '{in_it}(?:明らかな|特記すべき|有意な|占拠性|[該相]当する|対応する|原発巣となる)?(?:異常|結節|腫[瘤瘍]|病変|何も){rest_of_a_denial}'
  - '{in_it}(?:clear|intact|n\.?p|正常|清明)'
in_it: ['(?:自体)?[にはも:]{0,2}']
rest_of_a_denial: ['(?:(?!{alteration}|変化|{finding})[^。]){0,10}?{negation}']
# A lobe whose side is that of the last one named, or the other.
relative_lobe: ['(?:残存(?:する|した)?|同側の?|対側の?|反対側の?)肺?の?(?={lobe_terms}|s\d)']
