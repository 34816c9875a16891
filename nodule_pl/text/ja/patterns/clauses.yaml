# Where a sentence may be cut.

# A comma after a continuing form, or "but" with no comma. Commas in lists of nouns do not cut.
after_predicate:
  - '(?=、)(?<=[めいりしずくがでてれみきちえびじ])(?<!および|あるい)(?<!及び|ない|つれ|込み|立ち|[淡無]い)、'
  - '(?<=ものの)、?|(?<=[るた]ほか)、|(?<=\([+-]\))、?(?![のを])|;'
  - '(?<=[すんるいた]が)(?<!またが)(?![らっりん])、?'
after_noun: ['(?<![のなにはもやとをるうた、])(?:、|と、?|および|及び)']
ends_in_a_size: ['[cm]m大?$']
place_ahead: ['[右左両]|対側|[上中下]葉|舌区|s\d|同葉|同側']
