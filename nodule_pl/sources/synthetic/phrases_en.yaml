# Model-written phrases for the synthetic English sentences and reports. None is from a real report.
# `{name}` is filled from the list of that name. Earlier entries of a list are drawn more often.

# ---- Sentences with bookmarks. ----
# <R:kind>, <U:kind> and <I:kind> are a relevant, uncertain or irrelevant mention of a vocabulary
# term. `target` describes the bookmarked lesion. `other` is the same list with R turned into I.

sentence:
  - "{opening}{target}{tail}."
  - "{opening}{target}{tail}{tail}."
  - "{opening}{other}{link}{target}{tail}."
  - "{opening}{target}{link}{other}."
  - "{opening}{shared}."
  - "{opening}{hedged}."
  - "{opening}{target}{hedge_tail}."
  - "{opening}{other}, {other}{link}{target}."
  - "{opening}{other}, {target}{link}{other}."
  - "{opening}{target}{tail}{link}{other}."
  - "{opening}{shared}{tail}."
  - "{opening}{target}{tail}{hedge_tail}."
  - "{opening}{other}{other_hedge}{link}{target}."
  - "{opening}{target}{hedge_tail}{link}{other}."
  - "{aside}{turn}{target}{tail}."
  - "{opening}{target}{turn}{aside}."
  - "{opening}{target}{link}{unmarked}."
  - "{opening}{unmarked}{link}{target}."
  - "{described}."
  - "{described}."
  - "{scan} {shows} {target}{tail}."
  - "{scan} {shows} {other}{link}{target}."
  - "{scan} {shows} {target}{hedge_tail}."
target:
  - "{a}{qualities}<R:body_part> {noun}{size} BOOKMARK"
  - "{a}{qualities}{noun} {inside} the {side}<R:body_part>{size} BOOKMARK"
  - "{a}{qualities}{noun} BOOKMARK {inside} the {side}<R:body_part>"
  - "{a}{qualities}{noun}{size} BOOKMARK"
  - "{a}{qualities}{side}<R:body_part> {noun} BOOKMARK{size}"
  - "{a}{measure} {qualities}<R:body_part> {noun} BOOKMARK"
  - "{a}<R:body_part> {noun} with <R:attribute> {part} BOOKMARK"
  - "{a}{qualities}{noun} {inside} the {region} of the <R:body_part> BOOKMARK"
  - "{a}{qualities}<R:body_part> <R:body_part> {noun} BOOKMARK"
  - "{a}{qualities}{noun} {beside} the <I:body_part> BOOKMARK"
  - "{a}{qualities}<R:body_part> {noun} {beside} the {side}<I:body_part>{size} BOOKMARK"
  - "{a}{qualities}{noun} without <I:attribute> {inside} the <R:body_part> BOOKMARK"
  - "{a}{noun} between the <I:body_part> and the <I:body_part> BOOKMARK"
  - "the {qualities}<R:body_part> {noun} {status} BOOKMARK"
noun: ["<R:type>", "<R:type>", "<R:type>", "<R:type>", lesion, focus, density, area, structure, abnormality]
qualities: ["<R:attribute> ", "", "<R:attribute> <R:attribute> ", "", "{adverb} <R:attribute> ", "<R:attribute>, <R:attribute> ", "{plain} <R:attribute> ", "{plain} "]
shared:
  - "{many}{qualities}<R:body_part> <R:types>{for_example}{other_example} and {example}"
  - "{many}{qualities}<R:types>{for_example}{example} and {other_example}"
  - "{many}{qualities}<R:body_part> <R:types>{for_example}{other_example}, {other_example}, and {example}"
  - "{many}{qualities}<R:body_part> <R:types>{for_example}{other_example}, {example} and {other_example}"
  - "{many}{qualities}<R:body_part> <R:types>{for_example}OTHER_BOOKMARK and BOOKMARK"
  - "{many}{qualities}<R:types> in the {side}<I:body_part> OTHER_BOOKMARK and {the}<R:body_part> BOOKMARK"
  - "{many}{qualities}<R:types> in the {side}<R:body_part> BOOKMARK and {the}<I:body_part> OTHER_BOOKMARK"
  - "{many}{qualities}<R:body_part> <R:types> BOOKMARK and OTHER_BOOKMARK"
  - "{many}{qualities}<R:types> {inside} the <R:body_part> measuring {measure} OTHER_BOOKMARK and {measure} BOOKMARK"
  - "{many}<I:body_part> OTHER_BOOKMARK and <R:body_part> BOOKMARK <R:types>"
  - "{many}<R:body_part> BOOKMARK and <I:body_part> OTHER_BOOKMARK <R:types>"
  - "{many}{qualities}<R:body_part> <R:types>, the largest {inside} the <R:body_part>{size} BOOKMARK"
  - "{many}{qualities}<R:types>, one {inside} the <I:body_part> OTHER_BOOKMARK and another {inside} the <R:body_part> BOOKMARK"
example: ["{a}{side}<R:body_part> {noun}{size} BOOKMARK", "{inside} the {side}<R:body_part>{size} BOOKMARK", "<R:body_part> BOOKMARK", "{a}<R:attribute> {noun} {inside} the <R:body_part> BOOKMARK"]
hedged:
  - "{a}{qualities}<R:body_part> density which {may_be} {a}{guess} BOOKMARK"
  - "{possible} {guess} BOOKMARK"
  - "{a}{qualities}<R:body_part> <U:type> {or} <U:type> BOOKMARK"
  - "{possible} <U:type> {inside} the <R:body_part> BOOKMARK"
  - "{a}{qualities}{noun} {inside} the <R:body_part>{hedge_tail} BOOKMARK"
  - "{a}{qualities}<R:body_part> {noun} with {possible} <U:attribute> BOOKMARK"
  - "{a}<U:attribute> or <U:attribute> <R:body_part> {noun} BOOKMARK"
  - "{a}{qualities}{noun} BOOKMARK, {possibly} arising from the <U:body_part>"
guess: ["<U:type>", "<U:attribute> <U:type>", "<U:type>", "{adverb} <U:attribute> <U:type>", "<U:body_part> <U:type>", "<U:type> {or} {a}<U:type>", "{plain} <U:attribute> <U:body_part> <U:type>", "<U:type>, <U:type> or <U:type>"]
hedge_tail:
  - ", {hinting} {a}{guess}"
  - " which {may_be} {a}{guess}"
  - ", {possibly} {a}{guess}"
  - " {may_be} {a}{guess}"
  - " is {hinting} {a}{guess}"
  - "; {guess} {doubted}"
  - ", which in this {plain} setting {may_be}, among other things, {a}{guess}"
  - "; the differential includes {guess}"
  - ", {possibly} <U:attribute>"
  - " with {possible} <U:attribute> {part}"
other_hedge: [", {hinting} {a}<I:type>,", " which {may_be} {a}<I:type>,", ", {possibly} <I:attribute>,"]
tail:
  - ""
  - " {status}"
  - " {beside} the {side}<I:body_part>"
  - ", {status}"
  - " with <R:attribute> {part}"
  - " without {evidence}<I:attribute>"
  - ", with no {evidence}<I:attribute> or <I:attribute>"
  - ", {surely} {a}<R:type>"
  - " is <R:attribute>"
  - ", {beside} the <I:body_part> and <I:body_part>"
  - ", previously <I:attribute>"
  - " is no longer <I:attribute>"
  - " is now <R:attribute>"
  - ", {surely} {a}<R:type> rather than {a}<I:type>"
  - " containing <R:attribute> and <R:attribute>"
  - " with surrounding <I:type>"
  - " is not <I:attribute>"
  - " without <I:body_part> involvement"
  - " in a patient with a history of <I:body_part> <I:type>"
  - " at the level of the <I:body_part>"
described:
  - "The {noun} BOOKMARK is <R:attribute>"
  - "The {noun} BOOKMARK has <R:attribute> {part} and {shows} <R:attribute>"
  - "{frame} <R:attribute> BOOKMARK"
  - "{frame} <R:attribute> and <R:attribute> BOOKMARK"
  - "{frame} {possible} <U:attribute> BOOKMARK"
  - "<R:attribute> {seen} BOOKMARK"
  - "<R:attribute> and <R:attribute> {seen} BOOKMARK"
  - "<R:attribute> {seen} within the {noun} BOOKMARK"
  - "<U:attribute> {doubted} BOOKMARK"
  - "{frame} <R:attribute>, <R:attribute> and <R:attribute> {part} BOOKMARK"
  - "The {noun} BOOKMARK {may_be} <U:attribute>"
  - "{frame} <R:attribute> {part} with <R:attribute> BOOKMARK"
frame: [There is, It is, The margins are, It shows, It contains, It has, There is associated, It demonstrates internal, It does show, Its contour is]
seen: [is seen, is present, is noted, are identified, is evident]
aside:
  - "no {evidence}<I:body_part> <I:type>"
  - "there is no <I:type> or <I:type>"
  - "the <I:body_part> and <I:body_part> are unremarkable"
  - "the previously seen <I:attribute> <I:body_part> <I:type> has resolved"
  - "no other <I:attribute> <I:body_part> <I:types> are seen"
  - "status post resection of the <I:body_part> <I:type>"
  - "the <I:body_part> is normal"
scan: ["{modality} of the <I:body_part>", "{modality}", "<I:body_part> {modality}", "{modality} of the <I:body_part> and <I:body_part>", "{modality} through the <I:body_part>"]
modality: [CT, Axial CT, Contrast-enhanced CT scan, Coronal MRI, Computed tomography, Follow-up imaging]
shows: [shows, demonstrates, showing, reveals, demonstrating, showed]
opening: ["", "There is ", "", "Again seen is ", "Stable ", "Unchanged ", "Interval growth of ", "Redemonstration of ", "Previously described ", "There are ", "New ", "Note is made of ", "No significant change in ", "Slight decrease in size of "]
link: [" and ", ", and ", "; ", " as well as ", ", with ", " and an additional ", ", while there is ", " along with ", ", and separately "]
turn: ["; ", ", but ", "; however, ", ", although "]
for_example: [", for example ", ", including ", ", such as ", ": ", " are again seen, for example ", " remain stable, including ", ", e.g. ", ", for instance "]
many: ["", "multiple ", "several ", "bilateral ", "scattered ", "two ", "numerous "]
a: ["a ", "", "a ", "the "]
the: ["", "the ", "in the "]
side: ["", "", "right ", "left "]
inside: [in, within, in, of, at, involving, along]
region: [upper pole, dome, medial aspect, posterior segment, periphery, anterior portion]
beside: [adjacent to, abutting, near, anterior to, posterior to, encasing, displacing, compressing, narrowing, just below, above, lateral to, inseparable from, close to, medial to, in contact with, with mass effect on]
part: [margins, components, borders, areas, foci, walls, contour]
adverb: [mildly, partially, borderline, markedly, slightly, predominantly]
plain: [new, dominant, stable, residual, indeterminate, focal, discrete, peripheral, central, subtle, complex]
measure: [1.2 cm, 8 mm, 2.3 x 1.7 cm, 15 x 11 mm, 4 mm, 3.6 cm]
size: ["", "", " measuring {measure}", " measures {measure}", " ({measure})", " now {measure}"]
status: [is unchanged, has increased in size, is stable, is again noted, appears smaller, is not significantly changed, "previously {measure}", is new since the prior study]
evidence: ["", "evidence of ", "definite ", "associated "]
surely: [consistent with, compatible with, representing, in keeping with, biopsy-proven]
hinting: [suspicious for, concerning for, suggestive of, suggesting, worrisome for, likely representing, raising the possibility of, favored to represent]
may_be: [may represent, could represent, may be, might reflect, is felt to represent, is thought to be, could be, probably represents, likely reflects]
possible: [possible, probable, questionable, suspected, presumed, equivocal]
possibly: [likely, possibly, probably, most likely, presumably, perhaps]
doubted: [cannot be excluded, is not excluded, is also possible, is suspected, is a consideration, cannot be ruled out]
or: [or, versus, or, and/or, vs.]

# ---- Reports on a nodule. ----

introduction: ["There is a {nodule} in the {lobe}.", "A {nodule} is seen in the {lobe}.", "{lobe}: {nodule}.", "The {lobe} contains a {nodule}."]
lesion: [nodule, nodule, mass, pulmonary nodule, lesion]
solid: [solid]
part_solid: [part-solid, semisolid, partly solid]
ground_glass: [ground-glass, pure ground glass, nonsolid]
well_defined: [well-defined, well-circumscribed, sharply marginated]
ill_defined: [ill-defined, poorly defined, indistinct]
smooth: [smooth]
irregular: [irregular]
spiculated: [spiculated]
lobulated: [lobulated, multilobulated]
quality_sentence: ["The margins are {finding}.", "It is {finding}.", "The nodule has {finding} borders."]
air_bronchogram: [air bronchograms, an air bronchogram]
cavity: [cavitation, a central cavity]
calcification: [calcification, punctate calcifications]
pleural_indentation: [pleural indentation, pleural retraction, a pleural tag]
present_sentence: ["It shows {finding}.", "There is associated {finding}.", "The lesion demonstrates {finding}."]
absent_sentence: ["There is no {finding}.", "No {finding} is seen within the nodule.", "It does not contain {finding}."]
open_sentence: ["There is possible {finding}.", "Subtle {finding} cannot be excluded."]
elsewhere:
  - No pleural effusion.
  - There is coronary artery calcification.
  - Calcified mediastinal lymph nodes are present.
  - Dependent ground-glass opacities are seen in both lungs.
  - Another 3 mm solid nodule lies in the contralateral lung.
  - A well-defined cyst is seen in the liver.
  - Follow-up CT in three months is advised.
