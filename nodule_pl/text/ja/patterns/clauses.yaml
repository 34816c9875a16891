# Where a sentence may be cut.

# A comma after a continuing form, or "but" with no comma. Commas in lists of nouns do not cut.
after_predicate:
  - '(?:(?=[、;]){comma_after_a_predicate}|(?<=[のがしり)に方])(?>{conjunction}))(?!{bare_denial})'
comma_after_a_predicate: ['(?<=[めいりしずくがでてれみきちえびじ]){not_a_predicate}、|(?<=[るた]ほか)、|;']
# These need no comma.
conjunction:
  - '(?<=ものの)、?|(?<=\([+○×-]\))、?(?![のを])|(?<=[すんるいた]が)(?<!またが)(?![らっりん])、?'
  - '(?<=なし|あり)(?=[一-龥ァ-ヶa-z])(?!得|結節|腫瘤)'
  - '(?<=[るた](?:とともに|のに対し))て?、?|(?<=[るた]と共に)、?|(?<=[るた]一方)で?、?'
# 石灰化を探したが、認められない is one clause.
bare_denial: ['(?<=が、){all_of_it}?{denial}[ぁ-ん]*$']
# Conjunctions, nouns and compound particles that only end as a continuing form does.
not_a_predicate:
  - '(?<!および|あるい|として|沿って|かけて|おいて|ついて|を含め|[羽ばバ]立ち)(?<!及び|ない|つれ|込み|[淡無]い|[一-龥ァ-ヶa-z)]が)'
after_noun: ['(?<![のなにはもやとをるうた、])(?:、|と(?![しは])、?|および|及び)']
ends_in_a_size: ['[cm]m大?(?:の{any_term}型?)?(?:\([^()]*\))?$']
# 右s1に13mm、左s9に5mmのすりガラス結節 gives its noun to both.
shared_noun:
  - '[cm]m大?(?:程度)?(?:\([^()]*\))?(?P<noun>の(?:(?![cm]m).)*{lesion}(?:(?![cm]m).)*)$'
ends_in_a_lesion: ['{lesion}{rest_of_noun}$']
# Something else is there too: 結節と、5cmのリンパ節を認める.
another_thing:
  - '(?:(?!{lesion})[^、は]){0,24}?(?:{other_structure}|{other_lung})[^、はと]{0,12}[をがも](?!.*{negation})'
place_ahead: ['[右左両]|対側|[上中下]葉|舌区|s\d|同葉|同側']
organ_ahead: ['[右左]?{other_structure}']
# The next question of a form, after an answer.
next_question: ['[、/](?=[^:、/()]{1,10}:)']
# What may lead from one lesion straight to the next.
to_another_lesion:
  - '{rest_of_noun}(?::?{size})?(?:(?P<also>{and_also})|(?P<beside>{lying_beside})|(?={place_ahead}))'
and_also:
  - '(?:のほか|の他|に加えて?|とは別|とは対照的|以外|とともに|と共に|だけでなく|のみならず)に?[はも]?、?'
  - 'を、|が、また、?|(?:と(?![しのはも])|および|及び|ならびに|並びに)、?|[、/]'
lying_beside:
  - '(?:に(?:付随|随伴|隣接|近接|接|連続)して?|と連続して|[とに]寄り添うように|と並んで|から[^、に]{0,8}離れ(?:て|た[^、に]{0,4}に))、?'
  - 'の(?:すぐ|やや|約?[\d.]+[cm]m)?{vicinity}に[はも]?、?'
