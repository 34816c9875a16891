# The English terms that the rules know, as plain words. They are model-written.
#
# To change a list, copy it into a file of your own, and name that with text.lexicon=. Your list
# replaces this one, unless it includes its own name in braces: cavity_terms: ['{cavity_terms}', hole]
# Terms match whole words, in any letter case, with a hyphen or a space. A word of four letters or
# more also matches its regular plural. A * stands for any letters, as in spicul*.

# ---- Findings that a nodule has or lacks ----

spiculated_terms: [spicul*, spiccul*, speculated, speculation, spic, spiky, spiked, stellate,
  star shaped, corona radiata, sunburst, burr, fluffing, fluffiness, spines, speculations,
  spikulated, spiculae, spinous process sign, spur sign, sun burst, sun ray, starburst, star like,
  corona maligna, burr like]
# After "radiating" or "spiny", these are spicules.
spike_terms: [strands, lines, striations, spikes, projections, protrusions]
lobulated_terms: [lobulat*, lobed, notch*, scallop*, multi lobulat*, multi lobular, multi lobed,
  multi lobate, micro lobulat*, micro lobular, macro lobulat*, macro lobular, poly lobulat*,
  poly lobular, poly lobed, poly lobate, bi lobulat*, bi lobular, bi lobed, bi lobate, lobate,
  lobulate, trilobed, bosselated, polycyclic, bilobar shape, umbilicat*, lobul]
air_bronchogram_terms: [air bronchogra*, air bronchiogra*, air bronchiologra*, bronchogram,
  bronchiogram, bronchiologram, bronchography, bronchial lucenc*, bronchial translucenc*,
  bronchial radiolucenc*, air bronchus sign, air bronchial sign, bronchial inflation sign,
  bronchial air sign, bronchus inflation sign, aerated bronchus sign, aerobronchogram,
  aeric bronchogram, airbronchogram, air brochogram]
# A bronchus inside a lesion that is one of these is an air bronchogram.
open_airway_terms: [patent, dilated, air filled, aerated, air containing, open, ectatic]
airway_terms: [bronchus, bronchi, bronchiole, airway]
cavity_terms: [cavity, cavitary, cavitat*, excavated, excavating, excavation, cav, air filled space,
  air filled cent*, gas filled space, gas filled cent*, air containing space, air containing cent*,
  gas containing space, gas containing cent*, air fluid level, cavitory, cavited, cavern,
  cavernous change, excavate, hollow, hollowed, gas fluid level, air crescent, cavit, cavitatory]
calcification_terms: [calcif*, calcium, microcalcif*, macrocalcif*, calc, calcareous, calcinosis,
  calcn]
pleura: [pleura, pleurae, pleural, fissure, fissural, scissure, scissural]
indentation_terms: [indentation, retraction, tethering, puckering, dimpling, invagination, tenting,
  in drawing, indrawn, in drawn]
# These are pleural indentation only if the pleura is named with them.
tag_terms: [tag, tags, tagging, tail, traction]
dent_terms: [depression, dimple, pucker, dent, concavity, convergence, shrinkage, contraction,
  pitting]
pulling_terms: [retract, retracted, retracting, tether, tethered, tethering, indent, indented,
  indenting, pucker, puckered, puckering, dimple, dimpled, dimpling, tent, tented, tenting, pull,
  pulled, pulling, draw, drawing, tug, tugs, tugging, drag, dragged, dragging, drew, drawn, tugged,
  invaginat*]
pulled_terms: [retracted, tethered, indented, puckered, dimpled, pulled in*, pulled toward,
  drawn in*, drawn toward, indrawn, depressed, pulled, stretched, dragged, tented, invaginated,
  sunken]

# ---- The margin ----

margin: [margin, border, edge, contour, outline, boundary, margination, interface, demarcation,
  delineation, borderline, limits]
# A word of the next two lists and one of the third make "well defined" or "poorly marginated".
sharply_terms: [well, sharply, clearly, distinctly, crisply, neatly, cleanly]
poorly_terms: [ill, poorly, faintly, indistinctly, vaguely, badly, unclearly, unsharply, hazily,
  incompletely, less well, imprecisely]
outlined_terms: [defined, circ, marginated, demarcated, circumscribed, delineated, delimited,
  outlined, bordered, contoured, limited, margined, marginalized, bounded, edged, define, demarked,
  encapsulated]
# These count only if they are said of the margin.
sharp_terms: [sharp, clear, clear cut, distinct, crisp, definite, neat, clean, discrete]
blurred: [indistinct, unclear, blurred, blurry, hazy, fuzzy, vague, unsharp, obscure, faint,
  obscured, indefinite, ambiguous, imprecise, undefined, smudged, inconspicuous]
# A margin that cannot be one of these is ill defined.
told_apart_terms: [distinguished, delineated, defined, discerned, demarcated, made out,
  differentiated]
smooth_terms: [smooth, smoothly]
irregular_terms: [irregular, irregularly, irregularity, irreg, ragged, jagged, shaggy, anfractuous,
  craggy, amorphous shape]
# These count only if they are said of the margin.
rough_terms: [rough, uneven]
# What may be smooth or irregular, and is not the margin.
not_the_margin_terms: [wall*, muscle, calcification, enhanc*, thicken*, narrow*, stenosis, necro*,
  septal, linear, lucenc*, retraction, indentation, uptake, bronch*, air, stranding, septa,
  septation, cortex, cortical, destruction, erosion, vessel, vascular, nodularity of, lumen,
  luminal, fat, drawn, pulled, retracted, indented, tethered, stretch*]

# ---- Opacity. A solid part together with ground glass makes a nodule part-solid. ----

glass: [ground glass, frosted glass, grounded glass, ground glassy]
glass_abbreviations: [ggo, ggos, gga, ggas]
glass_nodule_terms: [ggn, ggns, pggn, pggo]
part_solid_terms: [part solid, partly solid, partially solid, partial solid, semi solid, psn, psns,
  mggn, mggo, mixed ggn, mixed ggo, partsolid, heterogeneous ground glass, partly ground glass,
  part ground glass, partially ground glass]
part: [component, comp, portion, part, core, center, centre, focus, foci, element, nidus, area,
  region]
# A part of a ground-glass nodule that is one of these is solid.
dense_terms: [dense, denser, high density, higher density, increased density, greater density,
  high attenuation, higher attenuation, increased attenuation, greater attenuation, soft tissue,
  soft tissue density, soft tissue attenuation, hyperdense, consolidative, opaque, invasive]
rim_terms: [rim, periphery]
# The findings as nouns, and as adjectives, by which a sentence is taken apart.
finding_noun_terms: [cavity, cavitation, calcification, calcium, spiculation, lobulation,
  air bronchogram, pleural tag, pleural retraction, pleural indentation, solid component]
adjective_terms: [solid, part solid, semi solid, sub solid, non solid, ground glass, pure, mixed,
  calcified, non calcified, cavitary, cavitating, cavitated, spiculated, lobulated, smooth,
  irregular, well defined, ill defined, well circumscribed, poorly defined, round, small, tiny,
  larger, excavated, necrotic, rounded, circumscribed]

# ---- Denials and doubts ----

# Before what they deny.
denial_terms: [no, not, none, without, w/o, neither, nor, never, lack, lacking, lacked, lack of,
  absence of, absent, free of, free from, clear of, negative for, neg for, devoid of, rather than,
  instead of, as opposed to, nil, unaccompanied by, nothing to suggest, nothing suggesting]
# After "cannot" or "unable to", these deny what follows.
seeing_terms: [see, seen, identif*, detect*, find, found, show, demonstrat*, reveal*, appreciat*,
  discern*, visuali*, make out]
# A list under such a heading is denied.
denying_heading_terms: [negatives, negative findings, negative for, absent, absent features,
  absent findings, ruled out, excluded, lacks, lacking, missing, missing features, missing findings]
# "No" before one of these denies only the change.
alteration_terms: [change, changed, growth, grown, increase, increased, decrease, decreased,
  enlarge*, differ*, progress*, regress*, variation]
# "Not" before one of these denies what was named before it.
evident_terms: [seen, present, identified, evident, apparent, observed, detected, noted, found,
  visualized, visualised, visible, demonstrated, appreciated, shown, recognized, recognised,
  confirmed, distinguished, discernible, clear, obvious, definite, conspicuous, a feature,
  accompanied, included, contained, associated, involved, displayed, depicted, revealed, discerned,
  exhibited, encountered, perceived, appreciable, detectable, identifiable, noticed, pointed out,
  there, developed, formed, monitored, followed]
# After what they deny.
absent_terms: [absent, lacking, ruled out, filled in, closed]
# Before what they leave open.
doubt_terms: [possible, possibly, possibility of, questionable, questionably, question of,
  equivocal, doubtful, may, might, could, perhaps, whether, query, potential, potentially, exclude,
  rule out, r/o, to assess, to evaluate, to confirm, to determine, presence or absence of,
  indeterminate for, queried, maybe, unlikely to, preclud*, risk of, in case, uncertain for,
  to judge, to characterize, to characterise, to tell, to comment on, little chance of, chance of,
  no way of knowing]
# These leave open all that follows them in the statement.
question_cue_terms: [whether, i doubt, we doubt, doubtful that, unlikely that, not sure,
  not certain, not convinced, unsure, uncertain that, no comment, cannot comment, unable to comment,
  cannot say, cannot confirm, cannot be sure, cannot be certain]
# With "for" or "of", these leave open what follows.
looking_terms: [assess*, evaluat*, exclu*, monitor*, look*, watch*, check*, screen*, search*]
# After what they leave open.
uncertain_terms: [possible, questioned, questionable, uncertain, equivocal, indeterminate,
  a possibility, unlikely, doubtful, debatable, improbable, unclear, unknown, queried, inconclusive,
  unassessable, open question, an open question, in doubt, in question, undetermined, unconfirmed,
  unresolved, hard to call, not likely, open to question, open, remote possibility, less likely,
  far from certain, conceivable]
# What cannot be one of these is left open.
judging_terms: [exclud*, rul*, assess*, evaluat*, determin*, judg*, differentiat*, characteriz*,
  characteris*, denied, comment*, ascertain*, establish*, tell]
# These affirm a finding, but as the writer's best reading.
tentative: [likely, probable, probably, presum*, suggest*, appear, apparent, seem, suspect*, favor*,
  favour*, thought, felt]
# The answers of a form.
no_answer_terms: [no, none, nil, absent, negative, neg, n, not present, not seen, not identified,
  no evidence, false, not detected, not observed]
yes_answer: [yes, y, present, positive, pos, true]
open_answer_terms: [n/a, na, indeterminate, equivocal, uncertain, unknown, unclear, possible,
  questionable, not assess*, not applicable, not evaluated, maybe, unsure, not sure, not determined,
  not recorded, not stated, unable to assess, tbd, pending, not evaluable, not examined, not known,
  not answered, unassessable, undetermined, inconclusive, unable to evaluate, unable to determine,
  unable to tell, not completed, not filled in, not specified, not reported]
# These may end a form's question.
question_terms: [sign, formation, present, pattern, size, within, seen, identified, detected, found,
  noted, visible, evident, count]

# ---- Lesions that are no longer there ----

gone_terms: [resolved, disappeared, cleared, resected, removed, excised, gone, absorbed, vanished]
# With "of" or "for", before a lesion.
removal_terms: [resolution, disappearance, clearing, resection, removal, excision, wedge, lobectomy,
  bilobectomy, segmentectomy, pneumonectomy, metastasectomy, lingulectomy, nodulectomy,
  complete regression, complete response, clearance]
# After one of these, a removal has not happened yet, or is what the text is about.
planning_terms: [before, prior to, pre, for, planned, planning, awaiting, scheduled, pending,
  ahead of, recommend*, consider*, underwent, undergo*, guide, upcoming, forthcoming]
# After the lesion, these too show that it has not been removed.
planned_terms: [planned, scheduled, recommended, advised, suggested, proposed, considered, pending,
  awaited, booked, indicated, declined, refused, deferred, postponed, offered, feasible, should,
  could, would, will]
organ_removal_terms: [lobectomy, bilobectomy, pneumonectomy, nephrectomy, mastectomy, colectomy,
  hemicolectomy, hepatectomy, orchiectomy, adrenalectomy, lumpectomy]
history_terms: [history of, h/o, hx of, after the operation of, after the operation for,
  after surgery for, after operation of, operated]
# Their lesions are not the patient's.
relative_terms: [mother, father, brother, sister, sibling, parent, uncle, aunt, grandmother,
  grandfather]
# What a supposed lesion may turn out to be.
mimic: [osteophyte, bone island, rib, ribs, callus, nipple, vessel, artifact, costochondral,
  summation, mucus plug*, artefact, superimposition, composite shadow, skin fold, button, electrode,
  exostosis, fat pad, pseudolesion, end on vessel, collection of fluid, nipple shadow, gown,
  clothing, hair braid]
# Among a lesion's words, these raise a doubt that it is there.
maybe_gone: [resol*, resected, s/p, status post, lobectomy, bilobectomy, segmentectomy,
  pneumonectomy, metastasectomy, lingulectomy, nodulectomy, remov*, no longer, history, questioned,
  simulat*, artifact*, pneumoni*, consolidat*, infect*, sequel*, covid]

# ---- Names of lesions ----

lesion_terms: [nodule, micronodule, macronodule, nod, nods, mass, mass lesion, tumor, tumour,
  coin lesion, hamartoma, aspergilloma, mycetoma, fungus ball, fungal ball, nodual, neoformation,
  tumoral formation, tumoral process, tumor process, expansive formation, expansive process,
  tissue process, tissular process, tissular mass, lesional process, proliferative process]
# These can lie only in the lung.
lung_lesion_terms: [ggn, ggns, pggn, mggn, psn, psns, ssn, ssns, spn]
granuloma: [granuloma, granulomata, tuberculoma]
# These name a second lesion, if no other noun follows them.
companion_terms: [satellite, counterpart, companion]
# After "nodular", these name a lesion.
nodular_thing_terms: [lesion, density, opacity, shadow, focus, foci, formation, appearance,
  structure]
# After a lesion's name, these make it something else, as in "mass effect".
not_a_lesion_terms: [clinic, protocol, program, effect, like, configuration, marker, thrombus,
  board]
# These name a lesion only if they are focal, and lie in the lung.
possible_lesion_terms: [lesion, opacity, density, focus, shadow, consolidation, cavity, nodularity,
  soft tissue, spot]
cancer_terms: [carcinoma, adenocarcinoma, cancer, neoplasm, neoplasia, malignancy, nsclc, sclc, scc,
  lymphoma, carcinoid, sarcoma, bac]
diagnosis_terms: [metastasis, metastases, deposit, mets, pneumocytoma, amyloidoma, cryptococcoma]
# These are a lesion if the report measures them, and takes them for a cancer.
infiltrate_terms: [consolidation, infiltrate, infiltration, opacity, opacification, shadow,
  airspace disease]
airspace_terms: [airspace, air space, alveolar, patchy, confluent, pneumonic, pneumonia like,
  tumoral, tumoural]
tumoral_terms: [tumoral, tumoural, tumorous, neoplastic, malignant, cancerous]
infection_terms: [pneumonia, pneumonitis, infection, infectious, infective, aspiration, atelectasis,
  radiation, obstructive, postobstructive]
focal_terms: [focal, nodular, round, rounded, ovoid, oval, mass like, solitary, discrete,
  irregular*, cavitary, cavitat*, sub solid, pure]
# These make an opacity part of the background, and no nodule.
diffuse: [diffuse*, patchy, widespread, dependent, geographic, mosaic, linear, band like, streaky,
  reticul*, interstitial, air space, alveolar, contusion, crazy paving, hazy, confluent, bud*,
  pneumoni*, covid, infect*, aspiration, edema, oedema, atelecta*, hypoventil*, hemorrhage,
  haemorrhage, sequel*, fibro*, scar*]
widespread: [both, bilateral*, increases, areas]
haze_terms: [consolidat*, opacit*, haz*]
# These make haze that is named after a lesion another finding.
apart_terms: [distal, adjacent, surrounding, obstructive, postobstructive, both, bilateral, minimal,
  secondary, downstream, haze, haziness]
# Ground glass after one of these is near the lesion, and not part of it.
nearby_terms: [surrounding, adjacent, nearby, peri lesional, peri nodular, peri tumoral,
  peri tumoural, peri focal, distal, associated, background, halo of, surrounded by, accompanied by]

# ---- The lung ----

lung_terms: [apex, apices, apical, biapical, sub pleural, juxta pleural, peri fissural, fissur*,
  centrilobular, centrolobular, centrlobular, centriacinar, centroacinar, centracinar,
  endobronchial, peribronch*, pleura based, pleural based, basal segment, posterobasal segment,
  anterobasal segment, laterobasal segment, mediobasal segment, anteromediobasal segment,
  apicoposterior segment, superior segment, sub solid, pancoast, superior sulcus, midlung, mid lung,
  costophrenic, lingual segment]
# After "lung" or "pulmonary", these name no place in the lung.
not_the_lung_terms: [arter*, vein, venous, trunk, embol*, conus, vascul*, vessel, hypert*, cancer,
  ca, carcinoma, rads, primary]
# Taken to be in the lung, unless another organ is named.
near_lung_terms: [hilar, hilum, hilus, perihilar, infrahilar, suprahilar, parahilar, bronchus,
  bronchi, bronchial, parenchyma, parenchymal, intraparenchymal]
# An organ before one of these, "of the lobe", only says where in the lobe.
region_terms: [side, aspect, region, area, portion, part, surface, border, location]
arising_terms: [arise, arising, arose, originat*, based, derived]
# What a mass may turn out to be, outside the lung.
outside_the_lung_terms: [pericardial cyst, bronchogenic cyst, duplication cyst, thymic cyst,
  thymoma, fat pad, hernia, lipoma, neurogenic tumor, neurogenic tumour, schwannoma, pleural plaque,
  aneurysm, elastofibroma, sebaceous cyst, neurofibroma, ganglioneuroma, nerve sheath tumor,
  nerve sheath tumour, meningocele]
# Findings in the lung that are not lesions.
other_lung_terms: [atelecta*, collapse*, pneumon*, infiltrate, infiltration, emphysem*, bulla,
  bullae, bullous, bleb, cyst, honeycomb*, fibrosis, fibrotic, scar, scarring, sequel*, reticul*,
  edema, oedema, septal thick*, pleural thick*, wall thick*, interstitial thick*,
  peribronchial thick*, bronchovascular thick*, mosaic, air trapping, mucus, mucous, mucoid,
  tree in bud, lymphangit*, band, hemorrhage, haemorrhage, clip, suture, staple, obstructed lung,
  distal lung, downstream lung, obstructive change, obstructive inflammation]

# ---- Other organs, and what belongs to them ----

# Those beside the lung, which a lung lesion may touch.
other_structure_terms: [
  # Lymph nodes and mediastinum
  lymph node, node, nodal, lymph, adenopath*, lymphadenopath*, lymphadenomegaly, lap, laps, ln, lns,
  mediastin*, cardiomediastinal, sub carinal, precarinal, aortopulmonary, para aortic,
  prevascular, trachea*, paratrachea*, pretrachea*, retrotrachea*, endotrachea*, intratrachea*,
  peritrachea*, thym*, esophag*, oesophag*, paraesophageal, paraoesophageal, hernia, retrosternal,
  parasternal, retrocrural, cardiophrenic,
  # Heart and vessels
  heart, cardiac, cardial, cardiomegaly, pericardi*, myocardi*, epicardi*, coronar*, aort*, arter*,
  vein, vena cava, svc, ivc, azygos arch, valv*, mitral, annul*, athero*, vasculature,
  great vessels, lad, ventric*, atrium, atrial,
  # Chest wall and diaphragm
  chest wall, thoracic wall, muscle, muscular, musculature, intercostal, nerve, foramen, foramina*,
  extra pleural, extra pulmonary, fat plane, fatty plane, fat tissue, fatty tissue, adipose,
  gland, diaphragm*, hemidiaphragm,
  # Bones
  bone, bony, osseous, skelet*, musculoskeletal, rib, ribs, costal cartilage, vertebra*,
  paravertebra*, prevertebra*, intervertebra*, costovertebra*, spine, spinal, paraspinal,
  intraspinal, stern*, manubri*, clavic*, subclavic*, retroclavic*, lytic, osteolytic, sclerotic,
  degenerative, fracture, osteophyte, joint,
  # Pleural space and devices
  effusion, plaque, pneumothorax, empyema, pleural collection, pleural fluid, thrombus, vegetation,
  catheter, port, pacemaker, stent, pleural cavity, fluid collection]
# A mass beside one of these is not in the lung.
remote_organ_terms: [
  # Head and neck
  brain, cerebr*, cerebell*, cranium, intracranial, skull, frontal lobe, temporal lobe,
  parietal lobe, occipital lobe, parietal lesion, white matter, pituitary, mening*, dural,
  thalam*, orbit*, paranasal sinus, ethmoid, pyriform, nasal, nasopharyn*, oropharyn*, pharyn*,
  laryn*, tongue, tonsillar, parotid, mandib*, submandibular, maxill*, cervical, carotid, scalp,
  vocal cord, neck, thyroid*, hemithyroid, biceps, triceps, quadriceps, subcutis, dermis, dermal,
  tonsil, parathyroid, goiter, goitre, isthmus, supraclavic*, infraclavic*,
  # Limbs, and the outside of the trunk
  axill*, breast, gynecomastia, gynaecomastia, nipple, areola*, retroareolar, mammary, skin,
  cutaneous, subcutaneous, scapul*, subscapular*, infrascapular, glenoid, humer*, shoulder,
  pector*, subpectoral, latissimus, trapezius, serratus, deltoid, psoas, erector, intramuscular,
  intermuscular, tendon, arm, forearm, elbow, wrist, finger, hip, acetabul*, buttock, glute*,
  groin, flank, thigh, femur, femoral, knee, leg, calf, tibia*, fibula*, ankle, foot, extremity,
  limb, extra thoracic,
  # Abdomen and pelvis
  liver, hepat*, spleen*, splen*, stomach, calculus, calculi, stone, abdominal wall, umbilicus,
  umbilical, intrahepat*, porta hepatis, portal vein, caudate, gall*, chole*, bile, biliary,
  pancrea*, peripancrea*, uncinate, adrenal*, suprarenal, surrenal, kidney, renal, perirenal,
  nephro*, ureter*, urethra*, gastric, bowel, intestin*, duoden*, jejun*, ileum, ileal, appendix,
  colon*, cecum, caecum, sigmoid, rectum, rectal, anal, periton*, retroperiton*, intraperiton*,
  extraperiton*, mesenter*, oment*, celiac, coeliac, quadrant, pelvi*, iliac, ilium, inguinal,
  sacr*, presacral, perine*, uter*, endometri*, cervix, vagin*, ovar*, adnex*, prostat*, testis,
  testic*, scrot*, bladder, vesical, perivesical, paravesical, retrovesical, steatosis,
  fatty change, fatty infiltration]

# ---- How a lesion is related to other things ----

# With "to" or "with" after them, these only locate the lesion.
beside_terms: [adjacent, next, close, closely, due, secondary, distal, distally, proximal,
  proximally, peripheral, peripherally, contiguous, attached, adherent, relative, anterior,
  anteriorly, posterior, posteriorly, superior, superiorly, inferior, inferiorly, lateral,
  laterally, medial, medially, cranial, cranially, caudal, caudally]
# What a lesion does to its neighbours.
touching_terms: [abut*, contact*, touch*, invad*, invas*, infiltrating, infiltrated, encas*,
  surrounds, compress*, displac*, narrow*, obstruct, obstructed, obstructing, obstruction, occlud*,
  involv*, erod*, destroy*, overli*, overly*, cross*, travers*, straddl*, effac*, bordering,
  envelop*, wrap*, engulf*, encircl*]
# With "to", "into" and the like.
extending_terms: [extend*, extens*, protrud*, bulg*, spread*, reach*, project*, grow*]
relation_terms: [inseparable from, indistinguishable from, separate from, separated from, away from,
  distinguished from, along, alongside, beside, against, around, above, below, beneath, behind,
  between, effect on, contiguity with, continuity with, continuous with, merg* with, fused with,
  conglomerate* with, background of, site of, setting of, superposed to, superposed on, borders on,
  sits on, sitting on, rests on, resting on, deep to, opposite, in contrast to, supplied by, fed by,
  superimposed on, in front of, underneath]
# What follows one of these is a finding of its own, unless only a lesion can have it.
causing_terms: [causing, causes, resulting in, results in, leading to, leads to, producing,
  produces, bordered by, flanked by, complicated by, surrounded by]
# What a lobe beside a lesion may be.
pushed_terms: [compressed, displaced, consolidated, pushed, flattened, opacified, airless,
  destroyed]
# A mass that does this to an organ is that organ's.
replacing_terms: [replacing, replaces, expanding the]
# What follows one of these is the writer's reading of a finding, and no second finding.
reading: [consistent with, compatible with, in keeping with, c/w, suspicious for, suspicious of,
  concerning for, worrisome for, concern for, concern of, suspicion for, suspicion of,
  suggestive of, suggestive for, typical of, typical for, characteristic of, characteristic for,
  diagnostic of, diagnostic for, indicative of, favor of, favour of, favor for, represent*,
  reflect*, suggest*, indicat*, mimic*, most likely, most probably, likely, probably, presumably,
  possibly, perhaps, favored, favoured, favoring, favouring, favors, favours, such as, differential,
  versus, vs, would favor, would favour, would suggest, would indicate]
# A sentence that starts with one of these goes on about the lesion in hand.
property_terms: [interior, periphery, center, centre, shape, surface, size, diameter, dimension,
  largest, larger, biggest, morphology, texture, composition, consistency, location, long axis]
internal_terms: [internal, internally, central, centrally, intralesional, eccentric, eccentrically]

# ---- One lesion among several ----

several: [multiple, several, few, numerous, innumerable, scattered, many, two, three, four, five,
  bilateral, cluster*, multifocal]
largest_terms: [largest, biggest, dominant, most prominent, most suspicious, most conspicuous,
  most concerning, index, representative, reference, for example, for instance, for reference]
another_terms: [another, other, additional, second, third, separate, satellite, daughter,
  contralateral, further, remaining, fainter, adjacent, nearby, accompanying]
same_lobe: [same, satellite, daughter, adjacent, nearby, superiorly, inferiorly]
# Words for and against a lesion being the main one. Those of the first list come before its name.
dominant_terms: [dominant, index, target, main, primary, principal]
main_lesion_terms: [most suspicious, most concerning, most worrisome, more suspicious,
  more concerning, more worrisome, of concern, of greater concern, of greatest concern,
  of most concern, of more concern, of particular concern, biopsy proven, determines]
malignant_terms: [carcinoma, adenocarcinoma, cancer, malignan*, neoplas*, suspicious, worrisome,
  concerning, ais, mia]
worrying_terms: [sub solid, cavit*, new, newly, growing, enlarging, grown, increased]
large: [mass, tumor, tumour, carcinoma, cancer]
small_terms: [tiny, punctate, minute, micro*, milimet*, millimet*, sub centimet*, small]
secondary_terms: [benign, hamartoma, stable since, intrapulmonary lymph, peri fissural, inflammat*,
  infect*, centrilobular, centrolobular, centriacinar, centroacinar, centracinar, satellite]

# ---- Earlier studies ----

earlier_terms: [previous, prior, earlier, last, preceding, old, outside, initial, baseline,
  comparison, former, pretreatment]
month_terms: [january, february, march, april, may, june, july, august, september, october,
  november, december]
study: [study, exam*, ct, scan, imaging, image, review, radiograph, pet, year, screening]
# A text with one of these, and no word of the chest, is about another organ.
other_modality_terms: [ultraso*, sonogra*, usg, doppler, echocardio*, mri, magnetic resonance,
  t1 weighted, t2 weighted, flair, stir, mammogra*, hypoechoic, hyperechoic, echogenic, hypointense,
  hyperintense, mr image, mr imaging]
# What one of these shows is not what the scan shows.
pathology_terms: [histolog*, histopatholog*, patholog*, cytolog*, biopsy, aspiration, specimen,
  frozen section, immunohistochem*, microscop*, macroscop*, gross examination, autopsy, grossly,
  bronchoscopy, thoracoscopy, intraoperatively]
specimen_terms: [cut surface, tumor cells, tumour cells, atypical cells, spindle cells, nuclei,
  cytoplasm, stroma, staining, hematoxylin, haematoxylin, photomicrograph, resected specimen,
  surgical specimen, gross specimen]
formerly: [previously, prev, formerly, initially, originally, used to be]
# After "previously", these only say that the lesion is known.
recalled: [seen, noted, described, identified, reported, demonstrated, visualized, visualised,
  mentioned, documented, biopsied, treated, known, detected, observed, characterized, characterised,
  present, questioned]
now_terms: [now, currently, today, this time]
# After one of these, an opacity replaces the one that was named before it.
becoming_terms: [become, became, turned, evolved, transformed, converted, progressed to]

# ---- Headings ----

request_heading_terms: [history, hx, indication, information, info, details, data, question,
  context, statement, concern, clinical, clinical diagnosis, reason, comparison, prior, technique,
  protocol, exam, examination, procedure, dose, medical condition, underlying medical condition,
  admitting diagnosis, provisional diagnosis, referring diagnosis, associated diagnosis, symptoms,
  request, order, order comment, order note, ord dx, order dx, request details, exam desc,
  problem list, signs/symptoms, referral text, referral reason, referral note, complaint,
  chief complaint]
advice_heading: [recommendation, advice, management, guideline, reference, fleischner,
  fleischner society, follow up, footnote, legend, key, abbreviations, patient information,
  lung rads key, lung rads categories, disclaimer, guidance, management guidance, reminder,
  about your result, tnm reminder]
lung_heading_terms: [lung, parenchyma, airway, upper lobe, middle lobe, lower lobe, rul, rml, rll,
  lul, lll, lingula, thorax]
organ_heading_terms: [pleura, pleural, hila, hilum, hilar, vessels, vascular, cardiovascular,
  soft tissue, msk, lines, tubes, devices, extra pulmonary, extra thoracic, other finding,
  additional finding, incidental finding]
impression_heading: [impression, conclusion, summary, opinion, assessment, diagnosis, imp,
  interpretation]
findings_heading: [finding, report, result, observation, description, addendum]
# Other words that a heading may have.
heading_filler: [and, of, the, for, other, upper, lower, right, left, large, central, visualized,
  visualised, imaged, included, structure, space, organ, ct, final, study, base, thoracic,
  pulmonary, additional, incidental, inlet, support, window, text, txt, consultation, referral,
  radiation, this]
# A sentence with one of these, and no place in the lung, speaks of nodules in general.
general_terms: [fleischner, guideline, criteria, bts, low risk patient, high risk patient,
  in general, generally, tend to, by definition, is defined as, are associated with, routine follow,
  policy, unlike, patients with, nodules are common, nodules are very common, would apply,
  would be assigned, for information, reminder]
habit_terms: [typically, usually, commonly, often]

# ---- Sizes and images ----

roughly_terms: [approximately, approx, about, around, roughly, up to, nearly, only]
series_terms: [series, serial, se, ser, srs]
image_terms: [image, im, img, ima, layer, slice, section, sl]

# ---- Small words, by which a sentence is taken apart ----

verb_terms: [is, are, was, were, has, have, had, does, do, did, can, cannot, may, might, could,
  will, would, should, show, showed, demonstrate, reveal, revealed, contain, exhibit, display,
  measure, lie, lies, sit, sits, hold, harbor, harbour, occupy, appear, remain, persist, represent,
  reflect, cause, abut, extend, contained, measured, exhibited, displayed, arose, possess*, become,
  became, lay, touches, consists, accompanies]
action: [showing, demonstrating, revealing, containing, exhibiting, measuring, causing, having]
participle_terms: [including, located, situated, lying, arising, centered, centred, seen, noted,
  observed, identified, which, that, whose]
preposition: [in, at, on, of, within, inside, to, from, by, for, into, near, along, throughout,
  through, involving, with, without, w/, w/o, than, since, as]
article: [a, an, one, the, this, these, those, that, its, another, no, two, three, several,
  multiple]
definite: [the, this, these, those, that, its, known, said, same, aforementioned, above, described]
conjunction_terms: [and, plus, as well as, in addition to, with, together with, along with,
  associated with, w/, accompanied by]
contrast: [but, however, although, though, yet, whereas, while, except, except for, apart from,
  other than, besides, aside from]
# "A cluster of nodules" and "an area of atelectasis" are about what follows.
collective: [area, focus, foci, cluster, number, couple, pair, evidence, sign, development,
  appearance, wedge, patch, zone, region]
# These only open a statement.
opener_terms: [there is, there are, there was, there were, there remain, there has been,
  note is made of, we see, also, again, additionally, in addition, however, then, now, still]
# In a report with no punctuation, these open a finding, and those of the next list open advice.
degree_terms: [small, large, tiny, trace, mild, moderate, severe, minimal, marked, extensive,
  diffuse, normal]
advising_terms: [recommend, suggest, advise, consider]
# Marks that were spoken, and came out as words.
dictated_terms: [new paragraph, new line, next line, full stop, period]
# A slip in one of these is mended, unless it spells a word of the second list.
often_misspelt_terms: [nodule, nodules, nodular, pulmonary, right, left, upper, middle, lower, lobe,
  lingula, solid, ground, spiculated, spiculation, lobulated, lobulation, irregular, smooth,
  circumscribed, defined, cavity, cavitary, cavitation, cavitating, calcified, calcification,
  calcifications, bronchogram, bronchograms, pleural, retraction, indentation, unchanged,
  mediastinal, measuring, consolidation, measures, previously, decreased, increased, enlarged,
  stable, margins]
rightly_spelt_terms: [sold, sooth, defied, sable, stale, deceased, measure, margin]

# ---- Words that say nothing of the labels. Any other word near a lesion raises a doubt. ----

familiar_terms: [
  # Everyday words
  respectively, former, latter, it, se, out, clear, first, need*, consistent, difficult, normal, across, exclu*, time, look*,
  because, evident, advised, repeat, or, be, so, up, all, any, per, but, due, see, we, he, she,
  his, her, non, sub, low, mid, top, old, man, woman, fig*, been, being, both, each, some, most,
  more, less, much, very, well, when, where, while, there, here, they, them, their, what, such,
  only, than, thus, none, over, under, about, after, before, during, although, otherwise, overall,
  however, either, neither, same, like, just, apart, according, especially, range, extent, best,
  estimat*, caliper, calliper, give, gave, further, closer, careful, inspection, hrct, mdct, cect,
  ncct, resolution, magnif*, reconstruct*, reformat*, multiplanar, view, setting, unenhanced,
  plain, scanning, depict*, disclos*, confirm*, presence, present*, multiple, several, punctate,
  stippled, speck*, fleck*, scattered, shallow*, deep*, subsequent*, moreover, furthermore,
  notably, field, hemithorax, recess, angle, sulcus, gutter, corner, half, third, periphery,
  subsegment*,
  # Places
  right, left, upper, middle, lower, lobe, lobar, '*segment*', zone, base, '*basal', '*basilar',
  '*anter*', '*poster*', '*super*', '*infer*', '*later*', '*medi*', '*dors*', '*ventr*', '*apic*',
  '*centr*', '*periph*', '*crani*', '*caud*', major, minor, oblique, horizontal, aspect, level,
  locat*, locali*, position, side*, site, surface,
  # Sizes and images
  mm, cm, ct, hu, pet, fdg, suv, ldct, iv, pe, cc, ml, size*, diameter, dimension, measur*, long*,
  short, axis, axial, coronal, sagittal, plane, maxim*, mean, average, greatest, wid*, total,
  volume, approx*, large*, series, serial, slice, section, arrow*, window, comput*, tomograph*,
  chest, thora*, contrast, number, length,
  # Change and degree
  new*, stable, stability, unchanged, chang*, interval, increas*, decreas*, grow*, enlarg*,
  progress*, regress*, persist*, similar, compar*, differ*, current*, previously, today, date,
  dated, year, month, week, develop*, signific*, slight*, mild*, minimal*, marked*, subtle,
  prominent, predominant*, partial*, partly, relatively, entirely, completely, purely, pure,
  somewhat, highly,
  # Opinion and advice
  evaluat*, assess*, recommend*, follow*, biops*, sampling, correlat*, consider*, clinical*,
  patient*, finding*, feature*, sign*, evidence, appear*, associat*, accompan*, character*,
  non specific, specific, indeterminate, incidental*, definite, obvious, visible, found, primary,
  diagnos*, disease, process, category, rads, stage, lesion*, includ*, cell, squamous, situ,
  spectrum, invasive, metasta*,
  # Descriptions that have no label
  round*, oval, ovoid, shape*, triangular, solitary, single, focal, discrete, soft, tissue,
  attenuat*, dens*, hypodense, enhanc*, heterogen*, homogen*, necro*, internal*, inside,
  eccentric, coarse, diffuse*, popcorn, lamina*, pattern, sub solid, fine, thick*, thin, wall,
  '*vascular', vessel, bronchogenic, uptake, avid, absent, morphology, type, form*, ground, glass,
  based, nodular, fat, air, gas, configuration, max, diam, abt, ap, tr, apx*, cms, mms, transverse*]

# ---- Change since the last study. ----

stable_terms: [stable, stability, unchanged, unaltered, static, constant, stationary, no different,
  as before, same as before, same size, similar in size, similar in appearance, similar to prior,
  similar to previous, similar to the prior, similar to the previous, similar to before, identical,
  status quo, as it was, unch, unchgd, steady, as on, as previously, as in the previous,
  as in the prior, non progressive, nonprogressive, stbl, same as yesterday]
larger_terms: [grown, grew, grow, enlarge, risen, growing, growth, enlarged, enlarging, enlarges, enlargement, increased,
  increasing, increase, larger, bigger, progressed, progressing, progression, doubled, has expanded, expanded to, expanded from, gone up,
  up from, up by, gained, regrown, regrowth, bulkier, more bulky, swollen]
smaller_terms: [shrunk, shrunken, shrank, shrinks, shrinking, shrinkage, decreased, decreasing, decrease,
  smaller, regressed, regressing, regression, reduced, reduction, diminished, diminishing, halved,
  contract, contracted, contracting, shrink, declining, decline in, declined in, declined to, declined from, dropped, fallen, involut*, gone down, come down, down from, resolving, responded, responding, down by, having lost, has lost, less bulky, retracted in size]
new_terms: [new, newly, interval development, interval appearance, de novo, emerged, arisen, newcomer, fresh, incident]
# What else of a lesion may change, or be new.
changing_terms: [density, attenuation, uptake, avidity, activity, enhancement, conspicuity, number, suv,
  suvmax, fdg, solidity, opacity, thickness, vascularity, metabolism, risk]

# ---- Lists, and words that point back. ----

side_terms: [right, left, rt, lt]
crowd: [multiple, several, few, numerous, innumerable, scattered, many, bilateral, bilaterally, both lungs,
  cluster*, multifocal, diffuse*, widespread, millimetric, throughout, predominantly, especially,
  centrilobular, centriacinar, micronodule, miliary, sprinkl*, smattering, tiny nodules, small nodules, nonspecific, some, up to, largest]
lesion_joint_terms: [and, with, plus, while, whereas, as opposed to, as well as, flanked by, accompanied by,
  surrounded by, alongside, besides, in addition to, has, lies, harbours, harbors, there is]
opposite_side: [opposite, contralateral, contralaterally, other side, other lung, counterpart]
count_terms: [two, three, four, five, pair of, couple of]
another_view: [window, setting, dedicated, hrct, high resolution, thin section, thin slice, thick section, thick slice,
  reconstruct*, reformat*, mip, pet, fdg, hypermetabolic, avid, uptake, prone, supine, expirat*,
  enhanced, unenhanced, postcontrast, precontrast, contrast, phase, coronal, sagittal, mri, kernel,
  algorithm, magnifi*, confirm*, correspond*, again]
radiograph: [radiograph*, x ray, cxr, plain film, chest film, roentgen*, scout, topogram, localizer]

# ---- Addenda and corrections. ----

addendum_terms: [addendum, addenda, addended, supplement*,
  additional report, second read, second reader, second reading, over read, attending review,
  attending note, attending comment, added, appended, late entry, late note, further note, additional note, final read, overread, postscript, update]
correction_terms: [correction, corrected, amendment, amended, erratum, corrigendum, revision, revised,
  supersede*, clarification, rectification]
error_terms: [error, erroneous*, incorrect*, mistake*, typo*, wrong*, inadvertent*, misstated, mislabel*,
  misreported, misdictated, transposed, in fact, actually, on review, re review, on further review,
  remeasur*, re measur*, correct, should, reclassif*, disagree, in retrospect, substitute, disregard, apolog*]
# An addendum may say that these have not changed.
text_terms: [description, report, impression, findings, interpretation, opinion, conclusion, diagnosis]
# Before "change", these name a finding.
kind_of_change_terms: [cavitary, cystic, fibrotic, inflammatory, obstructive, postobstructive, necrotic, glass,
  emphysematous, atelectatic, degenerative, infective, sequela*, destructive, reactive, cavitatory,
  calcific]
