"""Calling each shadow what the report, perhaps a sentence later, takes it for.

A consolidation may be a cancer or a pneumonia, and a mass may lie outside the lung.
"""

import re

from nodule_pl.places import Place, find_place, find_size_mm
from nodule_pl.text.reading.lexicon import Lexicon

AS_LESION, AS_BACKGROUND, AS_ILLUSION, AS_OUTSIDE = "病変", "肺炎像", "偽像", "肺外"
# How many later sentences may go on about a shadow, and within how many its impression comes.
REACH, IMPRESSION_REACH = 3, 30


def with_verdicts(sentences: list[str], lexicon: Lexicon) -> list[str]:
    whole = "。".join(sentences)
    if lexicon.finds("doubtful_shadow", whole):
        sentences = [_shadow_renamed(sentences, at, lexicon) for at in range(len(sentences))]
    is_clear = lexicon.finds("clear_lungs", whole)
    if is_clear or lexicon.finds("may_only_seem", whole):
        sentences = [
            _unless_refuted(sentences, at, is_clear, lexicon) for at in range(len(sentences))
        ]
    if is_clear or lexicon.finds("in_an_organ", whole):
        sentences = [_mass_placed(sentences, at, is_clear, lexicon) for at in range(len(sentences))]
    return sentences


def _shadow_renamed(sentences: list[str], at: int, lexicon: Lexicon) -> str:
    sentence, shadows = sentences[at], lexicon["doubtful_shadow"]
    shadow = shadows.search(sentence)
    if shadow is None or lexicon["inside"].match(sentence):
        return sentence
    before = sentence[: shadow.start()]
    if lexicon.finds("caused_by_infection", before):
        return shadows.sub(AS_BACKGROUND, sentence)
    if lexicon.finds("lesion", before) or not lexicon.finds("lung", sentence):
        return sentence
    remarks = _remarks_on(shadow, sentences, at, lexicon)
    is_cancer = lexicon.finds("tumour_as_shadow", sentence) or _concludes(
        "tumour", remarks, lexicon
    )
    is_no_nodule = not find_size_mm(sentence) and any(map(lexicon["no_nodule"].match, remarks[1:2]))
    if not is_cancer and (is_no_nodule or _concludes("infection", remarks, lexicon)):
        return shadows.sub(AS_BACKGROUND, sentence)
    said = "。".join([before, *remarks])
    if lexicon["consolidation"].fullmatch(shadow[0]):
        is_focal = (
            find_size_mm(said) or lexicon.finds("nodular", said) or lexicon.finds("tumour", said)
        )
        return sentence if is_focal else shadows.sub(AS_BACKGROUND, sentence)
    if not lexicon["infiltrate"].fullmatch(shadow[0]) or lexicon.finds("by_product", before):
        return sentence
    is_shaped = find_size_mm(sentence) and lexicon.finds("of_a_nodule", said)
    return before + AS_LESION + sentence[shadow.end() :] if is_cancer or is_shaped else sentence


def _unless_refuted(sentences: list[str], at: int, is_clear: bool, lexicon: Lexicon) -> str:
    """A radiograph's nodule may turn out to be a nipple, or nothing."""
    sentence = sentences[at]
    noun = lexicon["lesion"].search(sentence)
    if noun is None:
        return sentence
    before = sentence[: noun.start()]
    is_a_radiographs = lexicon.finds("referrer", before) and "ct" not in before
    if not (is_a_radiographs or lexicon["seeming"].match(sentence, noun.end())):
        return sentence
    remarks = _remarks_on(noun, sentences, at, lexicon)
    is_refuted = lexicon.finds("refuted", "。".join(remarks)) or _concludes(
        "no_tumour", remarks, lexicon
    )
    return before + AS_ILLUSION + sentence[noun.end() :] if is_clear or is_refuted else sentence


def _mass_placed(sentences: list[str], at: int, is_clear: bool, lexicon: Lexicon) -> str:
    sentence = sentences[at]
    noun = lexicon["lesion"].search(sentence)
    if noun is None or lexicon["lung"].search(sentence, 0, noun.start()):
        return sentence
    earlier = sentences[:at]
    has_a_lesion = any(lexicon.finds("lesion", text) and find_place(text).lobe for text in earlier)
    if has_a_lesion and not find_size_mm(sentence):
        return sentence  # It may be that one again.
    is_ruled_out = is_clear and not (has_a_lesion or find_place(sentence).lobe)
    if not (
        is_ruled_out
        or _concludes("in_an_organ", _remarks_on(noun, sentences, at, lexicon), lexicon)
    ):
        return sentence
    return sentence[: noun.start()] + AS_OUTSIDE + sentence[noun.start() :]


def _remarks_on(noun: re.Match[str], sentences: list[str], at: int, lexicon: Lexicon) -> list[str]:
    """The rest of its sentence, those that go on about it, and later ones on its lobe."""
    rest = sentences[at][noun.end() :]
    if other := lexicon["lesion_introduced"].search(rest):
        return [rest[: other.start()]]
    remarks, later = [rest], sentences[at + 1 : at + IMPRESSION_REACH]
    for sentence in later[:REACH]:
        if not lexicon["about_the_same"].match(sentence):
            break
        remarks.append(sentence)
    place = find_place(sentences[at])
    around = sentences[max(at - IMPRESSION_REACH, 0) : at + IMPRESSION_REACH]
    if place.lobe and not any(lexicon.finds("lesion_introduced", text) for text in around):
        remarks += (text for text in later[len(remarks) - 1 :] if _may_be_of(place, text, lexicon))
    return remarks


def _may_be_of(place: Place, sentence: str, lexicon: Lexicon) -> bool:
    there = find_place(sentence)
    if there:
        return bool(there.lobe) and not there.conflicts_with(place)
    return lexicon.finds("lung_cancer", sentence)


def _concludes(diagnoses: str, remarks: list[str], lexicon: Lexicon) -> bool:
    return any(
        (verb := lexicon["concluded"].match(remark, diagnosis.end()))
        and not lexicon["ruled_out"].match(remark, verb.end())
        for remark in remarks
        for diagnosis in lexicon[diagnoses].finditer(remark)
    )
