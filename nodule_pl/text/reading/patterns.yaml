# Patterns that are put together in the same way in every language.

any_term:
  - '{spiculated}|{lobulated}|{pleural_indentation}|{air_bronchogram}|{cavity}|{calcification}'
  - '{solid_part}|{glass_part}|{dense_part}|{well_defined}|{ill_defined}|{smooth}|{irregular}'
  - '{solid}|{part_solid}|{ground_glass}'
any_heading:
  - '{request_heading}|{advice_heading}|{lung_heading}|{organ_heading}'
  - '{impression_heading}|{findings_heading}'
# What a user's corrections need not teach.
known_phrase: ['{any_term}|{lesion}|{size}']

# ---- Images. ----

series_number: ['{series}{number_after}']
image_number: ['(?:{image}|(?<![a-z])ax(?:ial)?(?= \d\d)){number_after}']
number_after: [' ?(?:no\.?|number|番号)? ?(?:[:#.=(]|is |は)? ?#?(?P<number>\d{1,4})(?!{more_than_a_number})']
more_than_a_number: ['\d|\.\d| ?[cm]m| ?[×x] ?\d']
time_of_day: ['(?<![\d:])(?:[01]?\d|2[0-3]):[0-5]\d(?::\d\d)?(?!\d)']
# Outside brackets, 4:12 is a time unless it follows a word for an image.
bare_time: ['(?<![(\[a-z#])(?<![,;、] )(?<![,;、])(?<!image )(?<!series )(?<!on ){time_of_day}']
month_and_day: ['(?<![\d/])(?:0?[1-9]|1[0-2])[/-]\d\d?(?![\d/])']

# ---- Lists, pointers and change. ----

list_detail:
  - '(?P<place>{listed_place}{its_brackets})|(?P<size>{listed_size}{its_brackets})'
  - '(?P<image>{listed_image})'
# With "respectively", terms may be listed too.
paired_detail: ['{list_detail}|(?P<term>{listed_term})']
its_brackets: ['(?: ?[(\[](?![^()]*(?:{respectively}|#\d+[^()]*#))[^()\[\]]*[)\]])*']
pointer: ['{former}|{latter}|{larger_one}|{smaller_one}|{other_one}|{that_one}']
legend_of_times:
  - '{time_now}(?:{between_times}{time_before})+(?![はのにと])'
  - '(?:{time_before}{between_times})+{time_now}|{oldest_first}|{old_in_brackets}'
between_times: [' ?(?:[/、・,→⇒(]|->|vs\.?|versus) ?']
lesion_or_stand_in: ['{lesion}|{stand_in}']

# ---- Addenda. ----

other_finding: ['{other_structure}|{other_lung}']

# ---- Doubts. ----

description: ['{of_a_nodule}|{lobulated}|{part_solid}|{solid}']
description_or_shape: ['{description}|{irregular}']
