# Earlier studies.

earlier: ['{earlier_terms}|[\d一二三半数]+(?:年|[ヶかカケヵ箇]?月|週間?|日)前|{date}']
of_a_time: ['{earlier}|{now}']
date:
  - '\d\d?/\d\d?(?= ?ct)|(?:(?:19|20)[\dx]{2}|(?:令和|平成)\d+|x(?:[+-]\d+)?)[年/](?:[\d/月日]*[\d月日])?'
later_study: ['{now}|消失|消退|縮小|再発|切除後|術後(?:\d|で|$)']
# What follows is copied from an earlier report.
quotation: ['(?:前回|過去|以前|術前|前医|他院)の?(?:レポート|報告書?|所見|読影)[^。「]{0,20}(?:転記|引用|コピー|抜粋|再掲|原文)']
# Right after an earlier study, these show that it is only named for comparison.
compared:
  - '[^、は]{0,10}?(?:と|に|との)(?:比|くら|同|著変|変[化わ]|概ね|ほぼ|大きな)'
  - '[^、は]{0,8}?(?:より|から|以[降来])|(?:ct)?で?指摘の|同様|同等|比|どおり|通り|に続|に引き続'
past_tense: ['(?:でし|だっ|であっ|あっ|なかっ|無かっ|まし|てい|られ|され|認め|でき|思われ)た(?!め)(?:もの[のが]|けれど|が)?']
# With no past tense: 前回は同定できない5mmの結節を認める, and 前回は11mmであり、増大.
end_of_the_past:
  - '(?:ない|ず、)(?=[^、]*{lesion}(?![^、]*(?:た|たが)(?:、|$)))'
  - '[cm]m(?:であり|で)(?=、[^、]*(?:{is_stable}|{is_larger}|{is_smaller}))'
# After a word for now, a predicate with no subject takes the finding of the earlier study.
bare_predicate:
  - '[はもで]{0,2}、?(?:明瞭に|はっきりと?|新たに|ほぼ)?{of_seeing}'
of_seeing: ['認め|みられ|見られ|指摘|確認|消失|出現|明らか[でにと]|はっきりし|あり']
# Right after an earlier study, these make it the topic: 前回CTでは.
as_topic:
  - '[^、はをが]{0,8}?(?:は|では|には)|[^、]{0,6}:|\d|[^、]{0,4}[】\]]|(?<=[\d日])[】\])]?(?=[右左同])|[^、()]{0,12}\)(?=[右左])'
  - '(?:の?胸?部?ct)?\((?:fig|図)[^()]*\)で?は|(?:手術|切除)時の'
rest_of_brackets: ['(?:(?!、(?:se|im|#))[^()])*(?=\)|、(?:se|im|#))']
# 前回8mmから増大 gives an earlier size, and goes on about the present.
its_size: ['[^、をが]{0,12}?[\d.×x]+[cm]m大?(?:から|より|→|->|⇒|と比)']
lesion_again: ['(?<![の一-龥])(?:同|当該|この)?(?:結節|腫瘤|腫瘍|病変)影?は']
# Right after the past: 前回みられた16mmの結節は7mmに縮小.
size_as_it_was: ['(?<=た){size}の(?=[^、]*は.*(?:{size}|縮小|増大))']
# 前回(Se3 Im265)と比べ names an image of the earlier study.
its_image: ['(?:の?ct|検査)?\([^()]*\)']
was_so: ['[^、]*?(?:であった|だった|でした|ていた)が?']
lesion_as_topic: ['.*(?:結節|腫瘤|病変)は']
short_place: ['[右左][肺上中下葉舌区尖s\d+]+']
