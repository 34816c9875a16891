# Which sentences need a closer look.

may_matter: ['{any_lesion}|{always_read}|{lobe}']
always_read:
  - '{of_a_nodule}|{cancer_terms}|{general_terms}|{addendum_terms}|{correction_terms}|{error_terms}'
  - '(?:the|this|these) (?:described |known |same )?(?:nodules?|mass|tumou?r|lesion|former|latter)'
returns_to_a_lesion:
  - 'its|they|these|both|each|neither|the {margin}|the large(?:r|st)|{own_place}'
  - '(?:the|all) (?:others?|rest|remain\w+|first|second|smaller)'
far_from_the_lung: ['{remote_organ_terms}|abdom\w+(?! (?:study|ct))|(?:osteo)?lytic|heart cavit\w+']
# "No mass or infiltrative lesion was detected in both lungs".
plain_denial:
  - 'no(?:,? (?!{ends_a_denial})[a-z/]+)*$'
ends_a_denial:
  - '{finding_noun_terms}'
  - '{contrast}|{alteration_terms}|which|an?|there|(?<=, )the|(?<=and )the|new'
more_than_an_opacity:
  - '{lesion}|{names_a_lesion}|{of_a_nodule}|its?|cavity|{focal_terms}|lobulat\w+|solid|well|sharply'
hint_of_a_lesion: ['{any_lesion}|{of_a_nodule}|its?']
