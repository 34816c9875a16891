# What is cut out of a sentence before it is read, since it is not said of the nodule.

not_the_nodules:
  - '{condition}|{request}|{haze_nearby}|{only_some}'
  - '{cavity_wall}|{not_its_finding}'
condition:
  - '(?:if(?! present| any\b| anything)|unless|in case of|in the event|^(?:were|had) (?:it|there))\b.*'
  - '^were (?:\w+ ){1,5}to .*'
  - 'should (?!it be present)(?:it|there|the|this|an?|any|{finding_noun_terms})\b.*'
under_the_microscope:
  - '^(?:(?:histo|micro|macro|patho)\w+ically|grossly|intraoperatively)(?:,| the| it| there).*'
  - '^(?:on (?:gross|histo\w+|patho\w+) |(?:(?!{study}|{lobe}).)*{specimen_terms}).*'
  - '(?:^|(?<=[,;] )|(?<=and )|(?<=but ))(?:(?!{study}|after|before)\w+ ){0,3}{pathology_finds}.*'
pathology_finds: ['{pathology_terms}(?: exam\w+| analysis| findings| results?| report)? (?:{showed}|yielded)']
# The request, where it has no heading.
request:
  - '^(?!.*{showed}.*{lesion}).*(?:presents|presenting|referred) (?:for|with).*'
  - '^(?:the )?(?:gp|referrer|clinician|team) (?:is )?(?:worried|concerned|asks|queries|wonders).*'
haze_nearby:
  - '{nearby_terms} (?:(?!rim|{lesion})\w+ ){0,6}?{glass_change}(?! (?:\w+ )?(?:{part}|{lesion}))'
  - '{any_glass} (?:(?!{lesion}|{part})\w+ ){0,4}?(?:halo|nearby|{around} {the_lesion})'
  - '(?:around|beyond|behind|distal to) which (?:(?!{lesion})[^,;]){0,60}?{lung_reaction}[^,;]*'
lung_reaction: ['{any_glass}|consolidat\w+|collapse\w*|atelecta\w+|pneumoni\w+']
glass_change: ['{any_glass}(?: (?:opacit|densit|attenuation|change|halo|haz)\w*)?']
around: ['around|surround\w+|distal to|beyond|adjacent to|near|next to']
the_lesion: ['it|this|them|the (?:\w+ )?{lesion_by_name}']
# What only some of a group have.
only_some:
  - '{some_of_them} (?:(?!,|{lesion}| in | and the |largest).)*'
  - 'some (?:with \w+|\w+ed|calcific|cavitary)'
some_of_them: ['(?:some|a few|several|one|two) of (?:which|them|these)']
cavity_wall:
  - '(?:{wall_quality},? (?:and )?)+(?:inner |internal |cavity )?(?:wall(?:s|ed)?|lining){not_outer}'
  - '(?:inner|internal) (?:{margin}|surface)[^,;]*'
  - '(?<!chest )walls? (?:of (?:\w+ ){1,2})?(?:is|are) [^,;]*'
# The wall of a "smooth walled mass" is its margin.
not_outer: ['(?!(?<=smooth walled){an_uncavitated_lesion})']
wall_quality: ['(?:thick|thin|irregular|smooth|nodular|shaggy)\w*']
not_its_finding:
  - '(?:pleural|thoracic|abdominal|chest|heart|peritoneal) cavit\w+'
  - '{margin} (?:with|between|against) (?:\w+ ){0,4}?{other_structure}[^,;]*'
  - '(?:hilar|bronchial|nipple|skin|volume loss and) retraction'
  - 'calcifi\w+ (?:\w+ ){0,4}?(?:around|near|adjacent to) it'
  - 'lobulation between[^,;]*|{relative_terms} (?:\w+ ){0,3}?(?:had|has|died|with|diagnosed).*'
  - 'not (?:to )?be (?:confused with|mistaken for) an? (?:\w+ )?{lesion}'
  - '(?:mural|wall) nodules? (?:is|are) [^,;]*'
hint_of_pathology: ['{pathology_terms}|{specimen_terms}']
