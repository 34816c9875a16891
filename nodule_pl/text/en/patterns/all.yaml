# The words that the rules know. Copy the entries that you want to change into a file of your own,
# and name it with text.lexicon=.
#
# Each entry is a list of regular expressions, any of which may match, as whole words. `{name}`
# stands for another entry, and an entry that lists its own `{name}` keeps the built-in patterns.
# They see normalised text: lower case, with a space for each hyphen between words. The lexicon is
# model-written.

# ---- Findings that a nodule has or lacks. ----

spiculated:
  - 'sp[ie]c+ul\w*|spic|spiky|spiked|stellate(?! scar)|star shaped|corona radiata|sunburst|burrs?|fluff(?:ing|iness)|spines'
  - 'radiating (?:\w+ ){0,2}(?:strands|lines|striations|spikes|projections)|spin(?:y|ous) (?:projections|protrusions|shadows?|margins?)'
lobulated:
  - '(?:multi|micro|macro|poly|bi) ?lob(?:ul(?:at\w+|ar)|ed|ate)|lobulat\w+|lobed|notch\w*|scallop\w+'
  - 'lobular(?= (?:and \w+ )?(?:{margin}|shape\w*|{lesion}|solid|soft|\d)|$|,| in (?:shape|{margin}))'
air_bronchogram:
  - '(?:air ?)?bronch(?:i?o)?(?:lo)?gra(?:ms?|phy)|bronchial (?:trans)?(?:radio)?lucenc\w+'
  - '(?:patent|dilated|air filled|aerated|air containing|open|ectatic) (?!central|main|major|large|lobar|proximal)(?:\w+ )?(?:bronch(?:us|i|ioles?)|airways?)'
  - '(?:internal|intralesional) (?:bronchi\w*ectasis|bronchial dilat\w+)|bronchi\w*(?:ectasis| dilat\w+) (?:inside|within)'
cavity: ['cavit(?:y|ies|ary|at\w+)|excavat(?:ed|ing|ion)|cav|(?:air|gas) (?:filled|containing) (?:space|cent\w+)|air fluid level']
calcification: ['(?:micro|macro)?calci(?:f\w+|um)|calcs?|ca\+\+']
pleural_indentation:
  - '(?:{pleura} )?(?:indentations?|retractions?|tethering|puckering|dimpling|invaginations?|tenting|in ?drawing)'
  - '{pleura} (?:tag(?:s|ging)?|tails?|traction|depression)|(?:tags?|tails?|traction) (?:\w+ ){0,6}{pleura}'
  - '(?:retract|tether|indent|pucker|dimpl|tent|pull|draw|tug)(?:e?s|ed|ing)? (?:\w+ ){0,6}?{pleura}'
  - '{pleura}(?: surface)?(?:, which)? (?:is|are|being) (?:\w+ )?(?:retracted|tethered|indented|puckered|dimpled|(?:pulled|drawn) (?:in\w*|towards?))'
pleura: ['pleurae?|pleural|fissures?|fissural']

# ---- Qualities of the margin. ----

well_defined:
  - '(?:well|sharply|clearly|distinctly|crisply) ?(?:defined|circ|marginated|demarcated|circumscribed|delineated|delimited|outlined|bordered|contoured)'
  - '(?<!ly )(?<!ill )circumscribed'
  - '(?:sharp|clear|distinct|crisp)(?: cut)?(?=,? (?:and )?(?:\w+ ){0,2}{margin})'
  - '{margin}{margin_gap}(?:sharp|clear|distinct|crisp)'
ill_defined:
  - '(?:ill|poorly|faintly|indistinctly|vaguely) ?(?:defined|marginated|demarcated|circumscribed|delineated|delimited|outlined|bordered)'
  - '(?:{blurred})(?=,? (?:and |or )?(?:\w+ )?{margin})|indistinct(?= (?:\w+ )?{lesion})'
  - '{margin}{margin_gap}(?:{blurred}|fades?|fading)'
smooth:
  - 'smooth(?:ly)?(?! (?:\w+ )?(?:muscle|wall\w*|septal|thickening|inner))'
  - 'regular(?:ly)?(?= (?:{margin}|circumscribed|marginated|contoured))|{margin}{margin_gap}regular'
irregular:
  - '(?:irregular(?:ly|ity|ities)?|irreg|ragged|jagged|uneven|shaggy)(?!,? (?:and )?(?:thick\w* |thin |inner |central |internal )*(?:wall\w*|cavit(?:y|ation)|calcifications?|enhanc\w+|thicken\w+|narrow\w+|stenosis|necro\w+|solid {part}|pleural|septal|linear|lucenc\w+))'
margin: ['margins?|borders?|edges?|contours?|outlines?|boundar(?:y|ies)|margination|interface|demarcation|delineation']
# What may stand between the margin and its quality.
margin_gap: [':? (?:(?:of|with|between|against|from) (?:\w+ ){1,7}?)?(?:(?:\w+ly|is|are|was|were|appears?|remains?|being|not|somewhat|now|in part|\w+,|(?:\w+ )(?:and|but)) )*']

# ---- Opacity. A solid part together with ground glass makes a nodule part-solid. ----

part_solid:
  - '(?:part(?:ly|ially|ial)?|semi) ?solid|psns?|mgg[no]s?'
  - 'mixed (?:type )?(?:{glass}|gg[no]s?|(?:attenuation|density)(?! (?:\w+ )?mass)|solid(?! and cystic))'
solid:
  - '(?<!part )(?<!partly )(?<!partially )(?<!semi )(?<!sub )(?<!non )solid(?! (?:central |internal |nodular |eccentric |\w+ and \w+ )?{part}(?! of \d)| and cystic| organs?)'
ground_glass:
  - '(?:{glass}|p?gg[noa]s?)(?! (?:\w+ )?(?:{part}|rim|periphery))|non ?solid(?! {part})'
solid_part:
  - '(?<!part )(?<!semi )(?<!sub )(?<!non )(?<!cystic and )solid (?:central |internal |nodular |eccentric )?{part}'
# Counts as a solid part only inside ground glass, and only if no solid part is denied.
dense_part:
  - '(?:denser?|(?:high|higher|increased|soft tissue) (?:density|attenuation)|soft tissue|hyperdense|consolidative|opaque) (?:\w+ )?{part}'
  - '{part} (?:of |that is |is )(?:\w+ )?(?:denser?|(?:high|higher|increased|greater|soft tissue) (?:density|attenuation)|soft tissue|consolidation)'
  - '(?:central|internal) (?:soft tissue|consolidation|(?:high|higher|increased) (?:density|attenuation))|(?:denser|solid) (?:centrally|in (?:its|the) cent\w+)'
glass_part:
  - '(?:{glass}|gg[oa]|non ?solid) (?:\w+ )?(?:components?|portions?|parts?|elements?|rim|periphery)|(?:rim|periphery|components?|portions?) of (?:{glass}|gg[oa])'
  - '(?:peripheral|marginal) (?:{glass}|gg[oa])|(?:{glass}|gg[oa]) (?:\w+ )?(?:at|in|on|along) (?:its|the) (?:periphery|{margin})'
glass: ['ground ?glass']
part: ['components?|comp|portions?|parts?|cores?|cent(?:er|re)|focus|foci|elements?|nidus|areas?|regions?']

# ---- Denials and doubts. ----

# Before what they deny.
denial:
  - '{pseudo_denial}|no|not|none|without|w/o|neither|nor|never|lack(?:s|ing|ed)?(?: of)?|absence of|absent'
  - "free (?:of|from)|clear of|negative for|neg for|devoid of|rather than|instead of|as opposed to|n't|cannot(?= (?:be )?(?:see|identif|detect|f[io]u?nd))"
# These look like denials, and deny nothing that follows.
pseudo_denial:
  - '(?:no|not|without)(?: \w+){0,4}? (?:changed?s?|growth|grown|increased?|decreased?|enlarge\w+|differ\w*|progress\w+|regress\w+|variation)'
  - 'not only|(?:without|w/o) (?:\w+ )?contrast|no (?:more|larger|greater|bigger) than|no\.? ?:? ?\d+(?![\d.]* ?[cm]m)'
  - 'not (?:previously|(?:\w+ ){1,2}(?:on|in) (?:the )?{earlier})|not exceeding'
# After what they deny.
denial_after:
  - '(?:not|no longer|cannot be|could not be) (?:\w+ly |be |been )?(?:seen|present|identified|evident|apparent|observed|detected|noted|found|visuali[sz]ed|visible|demonstrated|appreciated|shown|recogni[sz]ed|confirmed|distinguished|discernible|clear|obvious|definite|conspicuous|a feature)(?! (?:previously|before|(?:on|in) (?:the )?(?:{earlier}|{date}|x+\b|chest|plain|radiograph)))'
  - 'absent|lacking|{gone}'
gone:
  - '(?<!partially )(?<!nearly )(?<!almost )(?<!partly )(?<!not )(?<!almost completely )(?<!nearly completely )(?<!not completely )(?:resolved|disappeared|cleared|resected|removed|excised|gone)'
# What a supposed lesion may turn out to be.
mimic: ['osteophytes?|bone island|ribs?|callus|nipple|vessels?|artifacts?|costochondral|summation|mucus plug\w*']
# Before a lesion that is no longer there.
removal: ['(?<!partial )(?<!near )(?<!incomplete )(?<!near complete )(?:resolution|disappearance|clearing|resection|removal|excision|wedge|\w+ectomy)(?: \w+){0,4}? (?:of|for)|resolved|resected|history of|h/o|hx of']
# The answers of a form.
no_answer: ['no|none|nil|absent|negative|neg|n|0(?: ?mm)?|not (?:present|seen|identified)|no evidence']
yes_answer: ['yes|y|present|positive|pos']
open_answer: ['n/?a|indeterminate|equivocal|uncertain|unknown|unclear|possible|questionable|not (?:assess\w+|applicable|evaluated)|cannot \w+']
# Before what they leave open.
doubt:
  - 'possibl[ey]|possibility of|questionabl[ey]|question of|equivocal|doubtful|may|might|could|perhaps|whether|query|potential(?:ly)?'
  - '(?:assess|evaluat|exclu|monitor|look|watch|check|screen|search)\w*(?: \w+)? (?:for|of)|exclude|rule out|r/o|to (?:assess|evaluate|confirm|determine)|presence or absence of|indeterminate for'
# After what they leave open.
doubt_after:
  - '(?:cannot|can not|could not|not|difficult to|hard to|impossible to) (?:\w+ly |be )*(?:exclud|rul|assess|evaluat|determin|judg|differentiat|characteri[sz])\w*'
  - '(?:is|are|remains?) (?:\w+ )?(?:possible|questioned|questionable|uncertain|equivocal|indeterminate|a possibility)|(?:may|might|could) be present'
# These affirm a finding, but as the writer's best reading.
tentative: ['likely|probabl[ey]|presum\w+|suggest\w+|appears?|apparent|seems?|suspect\w*|favou?r\w*|thought|felt']

# ---- What a clause is about. ----

lesion:
  - '(?<!lymph )(?<!body )(?<!simulated a )(?<!mimicking a )(?<!schmorl )(?<!schmorl.s )(?:micro|macro)?nodules?(?! clinic| protocol| program)|nods?|mass(?:es)?(?! effect| like| configuration)(?: lesions?)?|tumou?rs?(?! markers?| thrombus| board| lung)|{granuloma}'
  - 'nodular (?:\w+ )?(?:lesions?|densit(?:y|ies)|opacit(?:y|ies)|shadows?|focus|foci|formations?|appearances?|structures?)'
  - '(?:p|m)?ggns?|psns?|ssns?|spn|coin lesion|hamartoma'
granuloma: ['granulom(?:as?|ata)|tuberculomas?']
# A lesion with one of these is not one without it, though they lie in one lobe.
distinct: ['{granuloma}|consolidation']
# These name a lesion only if they are focal, and lie in the lung.
possible_lesion:
  - 'lesions?|opacit(?:y|ies)|densit(?:y|ies)|focus|shadows?|consolidation|cavity|gg[oa]s?|{glass}(?= (?:in|at|within|is|area|measuring)|,|$)'
  - '{diagnosis}|nodularity|soft tissue|spot'
diagnosis: ['(?:adeno)?carcinoma|cancer|neoplasm|malignancy|metastasis']
focal: ['focal|nodular|round(?:ed)?|ovoid|oval|mass ?like|solitary|discrete|irregular\w*|cavit(?:ary|at\w+)|sub ?solid|pure|{spiculated}|{lobulated}|{part_solid}|{solid}|{well_defined}']
# Makes an opacity, or nodular opacities, part of the background and no nodule.
diffuse:
  - 'diffuse\w*|patchy|widespread|dependent|geographic|mosaic|linear|band ?like|streaky|reticul\w+|interstitial|airspace|crazy paving|hazy|confluent|bud\w*'
  - 'pneumoni\w+|covid|infect\w+|aspiration|o?edema|atelecta\w+|hypoventil\w+|h(?:a)?emorrhage|sequel\w+|fibro\w+|scar\w*'
haze: ['{glass}|gg[oa]s?|consolidat\w+|opacit\w+|haz\w+']
widespread: ['both|bilateral\w*|increases|areas']
# Makes haze or consolidation that is named after a lesion another finding.
apart: ['{diffuse}|distal|adjacent|surrounding|\w*obstructive|both|bilateral|minimal']
# Enough to show that a paragraph is about a nodule, though it names none.
nodular: ['{spiculated}|{lobulated}|{part_solid}|{margin}:']
# What is seldom said of anything but a nodule.
of_a_nodule: ['{spiculated}|{pleural_indentation}']
lobe: ['(?:upper|middle|lower|mid) (?:lobes?|zones?(?! of (?:\w+ ){0,2}kidney))|(?:right|left|[rl]t\.?) [uml]l|lingular?|[rl][uml]l']
lung:
  - '(?:lungs?|(?:intra)?pulmonary)(?! (?:arter|vein|venous|trunk|embol|conus|vascul|vessel|hypert|cancer|ca\b|carcinoma|rads|primary))'
  - '{lobe}|(?<!cardiac )ap(?:ex|ices)|(?:bi)?apical|(?:right|left|rt\.?|lt\.?) (?:base|s\d+)|segment \d+ (?:on|of) the (?:right|left)'
  - 'sub ?pleural|juxta ?pleural|peri ?fissural|fissur\w+|centr[io]?(?:lobular|acinar)|endobronchial|peribronch\w+|pleural? based'
  - '(?:\w*basal|apicoposterior|superior) segment|p?ggns?|psns?|ssns?|spn|{glass}|sub ?solid|{part_solid}'
# Taken to be in the lung, unless another organ is named.
near_lung: ['(?:peri|infra|supra|para)?hil(?:ar|um|us)|bronch(?:us|i|ial)|(?:intra)?parenchymal?|s\d+']
other_structure:
  - '(?:lymph )?nodes?|nodal|lymph|(?:lymph)?adenopath\w+|lymphadenomegaly|laps?|lns?|mediastin\w+|axill\w+|\w*clavic\w+|subcarinal|\w*trachea\w*|prevascular'
  - 'heart|(?:peri|myo|epi)?cardi(?:um|al|ac|omegaly)|coronar\w+|aort\w+|arter\w+|veins?|vena cava|[si]vc|valv\w+|annul\w+|athero\w+|vascular (?=calc)|vasculature|great vessels|lad|ventric\w+|atri(?:um|al)'
  - 'thyroid\w*|goit(?:er|re)|isthmus|neck|thym\w+|o?esophag\w+|hernia|breasts?|gyn(?:a)?ecomastia|(?:chest|thoracic|abdominal) wall|skin|(?:sub)?cutaneous|muscles?|muscular|diaphragm\w*|hemidiaphragm'
  - 'abdom\w+(?! (?:study|ct))|liver|(?:intra)?hepat\w+|gall\w+|chole\w+|bil(?:e|iary)|splee?n\w*|pancrea\w+|adrenal\w*|s(?:up|ur)r\w*enal|kidneys?|renal|nephro\w+|stomach|gastric|bowel|colon\w*|c(?:a)?ecum|rect(?:um|al)|sigmoid|duoden\w+'
  - '\w*periton\w+|mesenter\w+|oment\w+|pelvi\w+|iliac|inguinal|uter\w+|endometri\w+|ovar\w+|adnex\w+|prostat\w+|bladder|\w*vesical|quadrant|brain|cerebr\w+|glands?|fat(?:ty)? (?:planes?|tissue)|adipose'
  - 'bon(?:es?|y)|osseous|skelet\w+|musculoskeletal|ribs?|costal cartilage|\w*vertebra\w*|\w*spin(?:e|al)|stern\w+|scapul\w+|humer\w+|fem(?:ur|oral)|sacr\w+|(?:osteo)?lytic|sclerotic|degenerative|fractures?|osteophytes?'
  - 'effusions?|plaques?|pneumothorax|pleural (?!based)(?=(?:\w+ )?(?:nodul|mass|calcif|metasta|lesion|dissem|space))|(?<=in the )(?<!s in the )(?<!ing in the )pleura|(?<=bilateral )pleura|catheter|port|pacemaker|stent'
other_lung:
  - 'atelecta\w+|collapse\w*|pneumon\w+|infiltrat(?:es?|ions?)|emphysem\w+|bull(?:a|ae|ous)|blebs?|cysts?|honeycomb\w*|fibro(?:sis|tic)|scar(?:s|ring)?|sequel\w+|reticul\w+|o?edema'
  - '(?<!internal )bronchi\w*ecta\w+(?! inside| within)|(?:septal|pleural|wall|interstitial|peribronchial|bronchovascular) thick\w+|mosaic|air trapping|muc(?:us|ous|oid)|tree in bud|lymphangit\w+|bands?|h(?:a)?emorrhage|clips?|sutures?|staples?'
# What follows one of these only locates the lesion.
relation:
  - '(?:adjacent|next|close|due|secondary|distal|proximal|peripheral|contiguous|attached|adherent|relative|(?:anter|poster|super|infer)ior|lateral|medial|cranial|caudal)(?:ly)? (?:to|with)'
  - '(?:abut|contact|touch|inva[ds]|infiltrat(?!ion|iv|es?\b)|encas|surround(?=s|ing the)|compress|displac|narrow|obstruct(?!iv)|occlud|involv|erod|destroy|overl[iy]|cross|travers|straddl|effac|border(?=s on|ing)|(?:sit|rest)(?=\w* on))\w*(?: (?:of|on|into|with))?'
  - '(?:exten[ds]|protrud|bulg|spread|reach|project|grow)\w* (?:\w+ly )?(?:to|into|towards?|through|across|along|over)|(?:inseparable|indistinguishable|separated?|away|distinguished) from|[cm]m from'
  - 'near(?! complete| total| solid)|along|alongside|beside|against|around|above|below|beneath|behind|between|(?:level|vicinity|neighbou?rhood) of(?! (?:\w+ ){0,3}(?:thyroid|liver|adrenal|spleen|kidney))|effect on|(?:contiguity|continuity|continuous|merg\w+|fused|conglomerate\w*) with|background of|site of|setting of|superposed (?:to|on)'
# What follows one of these is the writer's reading of a finding, and no second finding.
reading:
  - '(?:consistent|compatible|in keeping) with|c/w|(?:suspicious|concerning|worrisome|concern|suspicion) (?:for|of)|(?:suggestive|typical|characteristic|diagnostic|indicative|favou?r) (?:of|for)'
  - '(?:represent|reflect|suggest|indicat|mimic)\w*|(?:most )?(?:likely|probably|presumably|possibly|perhaps)|favou?r(?:ed|ing|s)|such as|differential|versus|vs'
# A sentence that starts like this is about the lesion in hand.
inside:
  - 'it|its|they|their|this(?= (?:\w+ly )?(?:{verb}|one))|these(?= {verb})|which|both(?= {verb})|all(?= {verb}| of)|each(?= {verb})|none(?= {verb}| of)|neither(?= {verb})'
  - '(?:the )?(?:\w+ )?(?:{margin}|interior|periphery|cent(?:er|re)|shape|surface|size|diameter|dimensions?|largest|larger|biggest|morphology|texture|composition|consistency|solid {part}|location|long axis|primary(?= {verb}| \w+s\b)|(?:lung )?finding)'
  - '(?:there (?:is|are) )?(?:no |an? |some )?(?:internal|central|intralesional|eccentric)(?:ly)?(?! airways?)|inside|within (?:it|this)|(?:the )?(?:attenuation|density|type|opacity)(?=:| is)|measur\w+|now|currently|today'
# A clause with no subject that says where the lesion in hand lies.
own_place: ['(?:lobe|side|site|position|segment|laterality)\b|(?:right|left) (?:\w+ lobe|lung)\W*$|[rl][uml]l\W*$']
# A lesion with one of these lies in the place that the sentence before names.
there: ['it|its|there(?! is| are| was)|this (?:area|region|level|site|lobe)|same|the (?:lesion|nodule|mass)|more (?:cranial|caudal|superior|inferior)ly|segment']
# Among a lesion's words, these raise a doubt that it is there.
maybe_gone: ['resolv?\w+|resected|s/p|status post|\w+ectomy|remov\w+|no longer|history|questioned|simulat\w+|artifact\w*|pneumoni\w+|consolidat\w+|infect\w+|sequel\w+|covid']
all_of_them: ['both(?= {verb})|all(?= {verb}| of)|each(?= {verb})|neither(?= {verb})']
largest: ['largest|larger(?! than)|biggest|dominant|most (?:prominent|suspicious|conspicuous|concerning)|index|representative|reference|for (?:example|instance|reference)|e\.?g']
several: ['multiple|several|few|numerous|innumerable|scattered|many|two|three|four|five|bilateral|cluster\w*|multifocal']
another: ['another|other|additional|second|third|separate|satellite|daughter|contralateral|further|remaining|smaller(?! than)|fainter|adjacent|nearby|accompanying']
same_lobe: ['same|satellite|daughter|adjacent|nearby|superiorly|inferiorly']
# Words for and against a lesion being the main one.
main_lesion: ['(?<!other_)bookmark|(?:dominant|index|target|main|primary|principal) (?:\w+ ){0,4}?(?:{lesion}|lesion)|(?:most|more) (?:suspicious|concerning|worrisome)|of (?:greater |greatest |most |more |particular )?concern|biopsy proven|determines']
malignant: ['(?:adeno)?carcinoma|cancer|malignan\w+|neoplas\w+|suspicious|worrisome|concerning|rads:? (?:category )?4[abx]?|c?t[1-4][abc]?|ais|mia']
worrying: ['{spiculated}|{irregular}|{part_solid}|{pleural_indentation}|sub ?solid|cavit\w+|new(?:ly)?|growing|enlarging|grown|increased']
large: ['mass(?:es)?|tumou?r|carcinoma|cancer']
small: ['tiny|punctate|minute|micro\w+|mill?imet\w+|sub ?centimet\w+|small|{granuloma}']
secondary: ['benign|hamartoma|stable since|{granuloma}|intrapulmonary lymph|peri ?fissural|inflammat\w+|infect\w+|centr[io]?(?:lobular|acinar)|satellite|other_b\w+']

# Cut out before anything else is read.
not_the_nodules:
  # Conditions and plans.
  - '(?:if|unless|should (?:it|there|the|this|a)|in case of|in the event)\b.*'
  # The request, where it has no heading, and the options of a form.
  - '^.*(?:presents|presenting|referred) (?:for|with).*|\((?:[a-z ]+/)+[a-z ]+\)(?= ?[:=])'
  # Haze nearby.
  - '(?:surrounding|adjacent|nearby|peri ?(?:lesional|nodular|tumou?ral|focal)|distal|associated|background|halo of|surrounded by|accompanied by) (?:(?!rim|{lesion})\w+ ){0,6}?(?:{glass}|gg[oa]s?)(?: (?:opacit|densit|attenuation|change|halo|haz)\w*)?(?! (?:\w+ )?(?:{part}|{lesion}))'
  - '(?:{glass}|gg[oa]s?) (?:(?!{lesion}|{part})\w+ ){0,4}?(?:halo|(?:around|surround\w+|distal to|beyond|adjacent to|near|next to) (?:it|this|them|the (?:\w+ )?(?:{lesion}|lesion))|nearby)'
  # What only some of a group have.
  - '(?:some|a few|several|one|two) (?:of (?:which|them|these) )(?:(?!,|{lesion}| in | and the |largest).)*|some (?:with \w+|\w+ed|calcific|cavitary)'
  # A cavity's wall, a border with another structure, and cavities of the body.
  - '(?:(?:thick|thin|irregular|smooth|nodular|shaggy)\w*,? (?:and )?)+(?:inner |internal |cavity )?(?:wall(?:s|ed)?|lining)|(?:inner|internal) (?:{margin}|surface)[^,;]*|(?<!chest )walls? (?:of (?:\w+ ){1,2})?(?:is|are) [^,;]*'
  - '(?:pleural|thoracic|abdominal|chest|heart|peritoneal) cavit\w+|{margin} (?:with|between|against) (?:\w+ ){0,4}?{other_structure}[^,;]*|(?:hilar|bronchial|nipple|skin|volume loss and) retraction'
  # Calcification beside it.
  - 'calcifi\w+ (?:\w+ ){0,4}?(?:around|near|adjacent to) it'

# ---- Small words, by which a sentence is taken apart. ----

verb:
  - 'is|are|was|were|has|have|had|does|do|did|can|cannot|may|might|could|will|would|should'
  - 'shows?|showed|demonstrates?|demonstrated(?= an? )|reveals?|revealed|contains?|exhibits?|displays?|measures?|lies?|sits?|holds?|harbou?rs?|occup(?:ies|y)|appears?|remains?|persists?|represents?|reflects?|causes?|abuts?|extends?'
action: ['showing|demonstrating|revealing|containing|exhibiting|measuring|causing|having']
participle: ['{action}|including|located|situated|lying|arising|cent(?:e)?red|seen|noted|observed|identified|which|that|whose']
preposition: ['in|at|on|of|within|inside|to|from|by|for|into|near|along|throughout|through|involving|with|without|w/o?|than|since|as']
article: ['an?|one|the|this|these|those|that|its|another|no|two|three|several|multiple']
definite: ['the|this|these|those|that|its|known|said|same|aforementioned|above|described']
conjunction: ['and|{contrast}|plus|as well as|in addition to|(?:(?:together|along|associated) )?with|w/|accompanied by']
contrast: ['but|however|although|though|yet|whereas|while|except(?: for)?|apart from|other than|besides|aside from']
collective: ['areas?|foc(?:us|i)|clusters?|number|couple|pair|evidence|signs?|development|appearance']
# Words that only open a statement.
opener: ['there (?:is|are|was|were|remains?|has been)|(?:again|also) (?:seen|noted|identified) (?:is|are)|re ?demonstrat\w+(?: of| is| are)?|note is made of|we see|also|again|additionally|in addition|however|then|now|still']

# ---- Earlier studies, and parts of a report that hold no findings. ----

earlier: ['previous|prior|earlier|last|preceding|old|outside|initial|baseline|comparison|former|pretreatment|(?:19|20)\d\d']
date: ['\d+/[\d/]+|(?:(?:january|february|march|april|may|june|july|august|september|october|november|december)(?: \d{4})?|(?:19|20)\d\d)']
study: ['stud(?:y|ies)|exam\w*|ct|scans?|imaging|images?|review|radiograph|pet|year|screening']
formerly: ['previously|prev|formerly|initially|originally|used to be']
# After "previously", these only say that the lesion is known.
recalled: ['seen|noted|described|identified|reported|demonstrated|visuali[sz]ed|mentioned|documented|biopsied|treated|known|detected|observed|characteri[sz]ed|present|questioned']
found: ['{recalled}|visible|evident|apparent']
now: ['now|currently|today|this time|(?:current|present|this|today.s) (?:stud|exam|ct|scan)\w*']
request_heading: ['(?:clinical |relevant )?(?:history|hx|indications?|information|info|details|data|question|context|statement|concern)|clinical(?: diagnosis)?|reasons?|comparisons?|priors?|technique|protocol|exam(?:ination)?|procedure|dose|(?:underlying )?medical condition|(?:admitting|provisional|referring|associated) diagnosis|symptoms|request|order(?: comments?| notes?)?']
advice_heading: ['recommendations?|advice|management|guidelines?|references?|fleischner(?: society)?|follow up|footnote|legend|key|abbreviations']
lung_heading: ['lungs?|pulmonary(?! arter| vas)|parenchyma|airways?|(?:upper|middle|lower) lobe|[rl][uml]l|lingula|chest(?! wall)|thorax']
organ_heading: ['{other_structure}|pleura|pleural|hil(?:a|um|ar)|vessels|vascular|cardiovascular|soft tissues?|msk|lines|tubes|devices|extra ?pulmonary|extra ?thoracic|(?:other|additional|incidental) findings?']
impression_heading: ['impressions?|conclusions?|summary|opinion|assessment|diagnosis|imp']
findings_heading: ['findings?|report|results?|observations?|description|addendum']
heading_filler: ['and|of|the|for|other|upper|lower|right|left|large|central|visuali[sz]ed|imaged|included|structures?|spaces?|organs?|ct|final|study|base|thoracic|pulmonary|additional|incidental|inlet|support|window|text|txt|consultation|referral|radiation|this']
# A sentence with one of these, and no place in the lung, speaks of nodules in general.
general:
  - 'fleischner|guidelines?|criteria|bts|(?:low|high) risk(?: patients?|:)|in general|generally|typically|usually|commonly|often|tend to|by definition|is defined as|are associated with|routine follow'
  - '^(?:for|in) (?:\w+ ){0,5}(?:nodules|patients)|nodules? (?:\w+ ){0,5}(?:requires?|needs?|warrants?|should|carry|carries)|category \d[abx]? ?(?::|=|is|includes|applies|denotes)'
  - '^(?:category )?\d[abx]? ?[-:=] ?(?:negative|(?:probably )?benign|(?:very )?suspicious)|policy'
  - '(?:^|, )(?:\w+ ){0,3}nodules (?:under|over|with|smaller|larger|less|greater|that|of|[<>≥≤]).* (?:are|have|may|can|do)\b(?! (?:\w+ )?(?:seen|noted|observed|present|identified|stable|unchanged|detected))|(?:may|could|can|might) (?:go|be) (?:undetected|missed|obscured)|unlike|patients with'

# ---- Sizes and images. ----

size: ['(?<![\d.])[\d.]{1,6}(?:(?: ?[cm]m)? ?(?:[×x*-]|by) ?[\d.]{1,6}){0,3} ?(?:[cm]m|(?:milli|centi)met(?:er|re)s?)']
about: ['(?:(?:approximately|approx\.?|about|around|roughly|up to|nearly|only|an?|now|currently|~) ?)*']
# Sizes that are not the lesion's as it is now.
other_size:
  - '(?:(?<!apart )(?<!aside )(?<!ranging )(?<!range )from|versus|vs\.?|than the|compared (?:to|with)|was(?= {size},? (?:and )?(?:is )?now)|(?:increased|decreased|grown) by|growth of) {about}{size}|{size} ?(?:->|→)'
  - '{size} (?:from(?! {about}\d)|away|deep to|above|below|(?:anter|poster|super|infer)ior to|distal to|proximal to|thick\w*|in thickness|slices?|sections?|growth|increase|larger(?! than)|smaller(?! than))(?! (?:\w+ ){0,2}{lesion})'
  - '(?:thickness|wall|contact|distance)(?: \w+){0,3}:? {about}{size}|(?:with|containing|contains) an? {size} (?:\w+ )?(?:cavity|calcification)'
# A limit, which gives the size only where nothing else does.
size_limit: ['(?:(?:more|less|greater|larger|smaller) than|under|over|exceeding|[<>≤≥]=?) ?{size}']
solid_size:
  - '^(?:the|its) {solid_part} of [^;]*'
  - '{size} (?:(?!and|with|an? )\w+ ){0,2}(?:{solid_part}|{dense_part})'
  - '(?:{solid_part}|{dense_part})(?: (?:size|diameter|of|is|that|which|now|has|increased|grown|to|measur\w+))*[ :(=,]*{about}{size}'
series: ['series|serial|ser?|srs|s(?=\d+[/ ,:]+i\d)']
image: ['images?|im[ga]?|slices?|sections?|sl|i(?=\d)|(?<!series )(?<!nodule )(?<!lesion )(?<!node )#']

# ---- Words that say nothing of the labels. Any other word near a lesion raises a doubt. ----

familiar:
  - '{verb}|{participle}|{preposition}|{article}|{opener}|{relation}|{reading}|{earlier}|{study}|{recalled}|{part}|{margin}|{pleura}|{tentative}|{lung}|{near_lung}|{largest}|{several}|{another}|{malignant}|{small}|{secondary}|{possible_lesion}|{lesion}|{other_structure}|{other_lung}'
  - '{denial}|{doubt}|{conjunction}|{now}|{diffuse}|{focal}|{gone}|{date}|{image}|{yes_answer}|{worrying}|{formerly}|{denial_after}'
  - '{inside}|[a-z]|it|se|out|cell|squamous|clear|first|need\w*|consistent|difficult|normal|across|exclu\w+|time|look\w*|configuration|because|evident|situ|advised|repeat|or|be|so|up|all|any|per|but|due|see|we|he|she|his|her|non|sub|low|mid|top|fat|air|gas|mm|cm|ct|hu|pet|fdg|suv|ldct|iv|pe|cc|ml|old|man|woman|fig\w*|been|being|both|each|some|most|more|less|much|very|well|when|where|while|there|here|they|them|their|what|such|only|than|thus|none|over|under|about|after|before|during|although|otherwise|overall|however|either|neither|same|like|just|apart|according|especially'
  - 'right|left|upper|middle|lower|lob(?:es?|ar)|\w*segment\w*|zone|base|\w*bas(?:al|ilar)|\w*(?:anter|poster|super|infer|later|medi|dors|ventr|apic|centr|periph|crani|caud)\w*|major|minor|oblique|horizontal|aspect|level|locat\w+|locali\w+|position|side\w*|site|surface'
  - 'size\w*|diameters?|dimensions?|measur\w+|long\w*|short|axi(?:s|al)|coronal|sagittal|plane|maxim\w+|mean|average|greatest|wid\w+|total|volume|approx\w*|large\w*|series|serial|slices?|sections?|arrow\w*|window|comput\w+|tomograph\w+|chest|thora\w+|contrast|number|length'
  - 'new\w*|stable|stability|unchanged|chang\w+|interval|increas\w+|decreas\w+|grow\w+|enlarg\w+|progress\w+|regress\w+|persist\w+|similar|compar\w+|differ\w+|current\w*|previously|today|dated?|years?|months?|weeks?|develop\w+|signific\w+|slight\w*|mild\w*|minimal\w*|marked\w*|subtle|prominent|predominant\w*|partial\w*|partly|relatively|entirely|completely|purely|pure|somewhat|highly'
  - 'evaluat\w+|assess\w+|recommend\w*|follow\w*|biops\w+|sampling|correlat\w+|consider\w*|clinical\w*|patient\w*|finding\w*|feature\w*|sign\w*|evidence|appear\w+|associat\w+|accompan\w+|character\w+|non ?specific|specific|indeterminate|incidental\w*|definite|obvious|visible|found|primary|diagnos\w+|disease|process|category|rads|stage|lesion\w*|includ\w+'
  - 'round\w*|oval|ovoid|shape\w*|triangular|solitary|single|focal|discrete|soft|tissue|attenuat\w+|dens\w+|hypodense|enhanc\w+|(?:hetero|homo)gen\w+|necro\w+|internal\w*|inside|eccentric|coarse|dense|diffuse\w*|popcorn|lamina\w+|pattern|sub ?solid|fine|thick\w*|thin|walls?|\w*vascular|vessels?|bronchogenic|uptake|avid|absent|morphology|type|form\w*|ground|glass|based|spectrum|invasive|metasta\w+|nodular'
