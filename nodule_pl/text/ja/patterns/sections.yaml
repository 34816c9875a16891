# Headings, and sentences that hold no findings.

request_heading:
  - '{request_heading_terms}|依頼[科医元時]?(?:内容|理由|事項|病名|コメント|文|情報|より|から)?'
  - '(?:撮[影像]|検査)(?:方?法|条件)'
lung_heading: ['[右左両]?肺(?:野|実質)?(?!門)|[右左]?[上中下]葉|{lung_heading_terms}']
organ_heading: ['{other_structure}|{organ_heading_terms}']
# A sentence with one of these, and no place in the lung, speaks of nodules in general.
general:
  - '{general_terms}|通常は?、|^※|^\(?参考|基準:|カテゴリー?\d[abx]?[:は]'
  - '[cm]m(?:以上|未満|以下)の?[^、]{0,12}(?:結節|nodule)は'
  - '(?:こと|場合|例)[がも](?:多[いく]|あり(?:ます|得|う)|ある|少なく|しばしば)(?![^、]*が、)'
  - '(?:発生|合併|出現)しやす|(?:伴い|呈し|示し|来し|きたし)(?:やす|[う得]る)'
  - '{lesion}とは[^。]*(?:こと|もの)(?:です|を|で|$)'
  - '場合に?は.*(?:ください|下さい|推奨|勧め)'
