# Numbers that look like an image's: a key image's ordinal, a date and a time of day.

not_an_image:
  - '{listed_image} (?:of|on) the {earlier}'
  - '(?:job|accession|acc|order|mrn|ext|room|case|ref|account|form|id)\W+\d+|images(?: \w+)?: \d+'
  - 'key images \d-\d(?!\d)|(?<![\d:])0\d:[0-5]\d|(?:{date}|{earlier}) (?:{study}|film) \({month_and_day}'
  - '{bare_time}(?![^()]*\))'
  - 'key {image}[ :#]*(?:no\.? ?)?\d(?![:/-]?\d)(?:(?:, ?| and )\d(?!\d))*|(?<=\()images? \d(?:, ?\d)*(?=\))'
  - '{formerly}(?: {recalled})? (?:on |at )?{listed_image}'
  - '{before_a_date},? \(?{month_and_day}|fig(?:ure)?s?\.? ?[\d:,-]+'
  - '(?:{before_a_time}) ?{time_of_day}|{time_of_day}(?= ?(?:h|hrs?|hours|on \d|today)\b)'
  - 'patient #\d+|(?:#\d{1,2}[rl]?(?:,| and)? )+(?:lymph|nodes?|lns?|enlarged)'
before_a_date: ['{earlier}(?: {study})?|since|dated|from|(?:study|exam\w*|ct|scan) of|(?<!this )ct|compared (?:to|with)']
before_a_time: ['(?<!seen )(?<!nodule )at|@|time:?|\d/\d+,?|(?:call|phon|discuss|notif|sign|communicat|page)\w*[^()]*\(?']
