# Numbers that look like an image's: a key image's ordinal, a date and a time of day.

not_an_image:
  - '(?:医|オーダー?|受付|検査|患者)no\.?\d+|画像(?:枚数|数):?\d+|(?<![\d:])0\d:[0-5]\d'
  - '{bare_time}(?![^()]*\))'
  - '{key_image}[:#]?(?:no\.?)?\d(?![:/-]?\d)(?:[、・,]\d(?!\d))*|(?<!\d、)(?<!\dの)画像\d(?:[、・,]\d)*(?![:/-]?\d)'
  - '{earlier}(?:の?(?:ct|検査))?\(?{month_and_day}|\({month_and_day}\)(?=と比|から|より|以降)|図[\d、,-]+'
  - '{key_image}の\d枚目|前回[^、]{0,4}{listed_image}'
  - '{time_of_day}(?=[^()]*(?:連絡|報告|電話|伝達|確定|撮影|撮像)|頃|ごろ)|\d/\d+ ?{time_of_day}'
  - '(?:連絡|報告|電話|伝え|伝達|口頭)[^()]*\(?{time_of_day}'
key_image: ['(?:key|キー|添付|参照|代表)[ ・]?(?:画像|イメージ|image|img|フィルム)']
