# Addenda, and the words with which they take something back.

any_amendment: ['^p\.?s|{addendum_terms}|{correction_terms}|誤|正し[くい]|読み替え|ミス|^正:|第[2-9]版']
addendum_heading: ['p\.?s[.。:]|{before_a_title}{addendum_terms}{after_a_title}']
correction_heading: ['\W*第[2-9]版\W*$|{before_a_title}(?:追記[・/]?)?{correction_terms}{after_a_title}']
before_a_title: ['\W*[\d/.:年月日 -]*(?:以下、?|お詫びと|[^、。をはがにと:【\[(〔]{0,12}?)']
after_a_title:
  - '(?:\([^()]*\)|\d:\d|[^:、。をはがしす】\]>)》〉〕]){0,30}?(?:[】\]>)》〉〕]:?|(?<!\d):|:(?!\d\d)|[*=-]{2,}|[★☆■◆●*]|;|$)'
  - '(?:します|です|いたします)?(?:$|、)|(?=[右左上]|[^ぁ-ん]*{lesion})'
outright_correction: ['読み替え|入力ミス|誤変換|が正しい|の誤[り記]|正しくは|[にと](?:訂正|修正)(?:し|いた|致)|誤:|^正:']
correction: ['{correction_terms}|{error_terms}']
addition: ['にも|別に|別の|他に|ほかに|その他|もう[1一]|加えて|新たに|記載漏れ|見落と|追加で|さらに']
sides_swapped: ['^[^右左]*左右[^右左]*(?:逆|反対)(?:でした|です)[^右左]*$']

# These see § for each place, size and image, and ¶ for each term.
taken_back:
  - '{a_value}(?:の記載|の所見)?[はを](?:撤回|削除|取り消)|{a_value}と(?:し|見|み|思われ|考え)た(?:所見|もの|の|部分)は'
  - '{a_value}(?:で|に)は?な(?:く|くて)、?|誤[:)]{a_value}|{a_value}(?:→|->|⇒)'
  - '{a_value}と(?:の|いう)?(?:記載|記述|報告|表記|入力|記し|書き|書い|し(?=まし|てい|た)|あ[りる]){mistake}'
  - '{a_value}(?:の記載|という記載)?は、?(?={a_value}の(?:誤|間違)|誤|正しくは)|{a_value}を、?(?={a_value}[にへと])'
mistake: ['(?:[ぁ-ん]{0,8}?(?:が|のは|は)、?)?']
a_value: ['[「『"]?(?:{value_word})(?:の?(?:{value_word}))*[」』"]?']
value_word:
  - '§++|(?:pure ?)?¶++[型状性化像]?(?:結節)?(?:あり|なし)?'
  - '[上中下]|新[規出]|不変|増大|縮小'
no_lesion_after_all:
  - '{lesion}(?:影)?ではな(?:く|い|かった)(?!.*{lesion})|{lesion}ではありません|{lesion}は肺外|{lesion}[^、]*(?:削除|撤回|取り消)'
  - '{lesion}(?!内)[^¶。]*(?:血管|乳頭|骨島|骨棘|アーチファクト|粘液栓)[^、]{0,10}(?:でした|であり|を見て|をみて|と判)'
of_the_last_study: ['前回|当時|[年月]前|昨年|過去']
original_heading: ['\W*(?:以下、?)?(?:(?:元の|初回|原|当初の|訂正前の?)(?:報告書?|レポート|文|所見)|初版)\W*']

# An earlier report that is pasted in, and the heading at which today's goes on.
earlier_report: ['\W*(?:以下、?|参考:?)?(?:前回|過去)の?(?:レポート|報告書?|所見)(?:[\d/.年月日]|\([^()]*\))*\W*$']
this_report: ['\W*(?:今回|追記)']
