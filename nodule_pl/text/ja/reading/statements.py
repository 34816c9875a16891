"""The 16 labels that a lesion's clauses state, by rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nodule_pl.labels.lung import INTERNAL, PRESENT_ONLY_CLASSES
from nodule_pl.text.ja.reading.lesions import Lesion
from nodule_pl.text.ja.reading.lexicon import Lexicon
from nodule_pl.text.ja.reading.scope import Stance, stance_on_quality, stance_on_thing

THINGS = [*PRESENT_ONLY_CLASSES, *INTERNAL, "solid_part", "glass_part", "dense_part"]
QUALITIES = [
    "well_defined",
    "ill_defined",
    "smooth",
    "irregular",
    "solid",
    "part_solid",
    "ground_glass",
]
OPACITY_TERMS = ["part_solid", "solid_part", "dense_part", "glass_part", "ground_glass", "solid"]
SHAPES = ["smooth", "irregular"]
SUBJECT = re.compile(r".*?([^、]{1,12})[はがも](?![^はがも]*[はがも])")
DENIAL_MEANS = {"well_defined": "ill_defined", "smooth": "irregular"} | {
    name: f"{name}_absent" for name in INTERNAL
}
# The labels that a term has a say in, whatever is said of it.
CONCERNS = {
    **{name: [name] for name in PRESENT_ONLY_CLASSES},
    **{name: [f"{name}_present", f"{name}_absent"] for name in INTERNAL},
    **{name: ["well_defined", "ill_defined"] for name in ("well_defined", "ill_defined")},
    **{name: ["smooth", "irregular"] for name in ("smooth", "irregular")},
    **{name: ["solid", "part_solid", "ground_glass"] for name in OPACITY_TERMS},
}


@dataclass(frozen=True)
class Mention:
    term: str
    stance: Stance
    sentence: int
    tentative: bool


@dataclass
class Statements:
    """`stated` gives the mention behind each label. `discussed` labels had their terms used."""

    stated: dict[str, Mention] = field(default_factory=dict)
    discussed: set[str] = field(default_factory=set)
    left_open: set[str] = field(default_factory=set)


def read_statements(lesion: Lesion, lexicon: Lexicon) -> Statements:
    statements, mentions = Statements(), list(_mentions(lesion, lexicon))
    for mention in mentions:
        statements.discussed.update(CONCERNS[mention.term])
        if mention.stance is Stance.OPEN:
            statements.left_open.update(CONCERNS[mention.term])
        elif mention.stance is Stance.DENIED:
            if mention.term in DENIAL_MEANS:
                statements.stated.setdefault(DENIAL_MEANS[mention.term], mention)
        elif mention.term not in OPACITY_TERMS:
            label = f"{mention.term}_present" if mention.term in INTERNAL else mention.term
            statements.stated.setdefault(label, mention)
    for name in INTERNAL:
        # One kind of calcification may be denied while another is there.
        if f"{name}_present" in statements.stated:
            statements.stated.pop(f"{name}_absent", None)
    statements.stated.update(_opacity(mentions))
    return statements


def _mentions(lesion: Lesion, lexicon: Lexicon) -> Iterator[Mention]:
    earlier: dict[int, str] = {}
    for sentence, clause in lesion.clauses:
        for term in THINGS + QUALITIES:
            # In 辺縁は不整で、不明瞭, the second clause borrows its subject from the first.
            borrowed = earlier.get(sentence, "") if term.endswith("_defined") else ""
            text = borrowed + clause
            for found in _matches(term, text, len(borrowed), lexicon):
                end = found.end()
                quality = term in QUALITIES or lexicon["adjectival"].match(text, end)
                stance = (stance_on_quality if quality else stance_on_thing)(text, end, lexicon)
                if lexicon["negating_prefix"].search(text, 0, found.start()):
                    stance = Stance.DENIED
                yield Mention(term, stance, sentence, bool(lexicon["tentative"].search(text, end)))
        earlier[sentence] = f"{clause}、"


def _matches(term: str, text: str, after: int, lexicon: Lexicon) -> Iterator[re.Match[str]]:
    for found in lexicon[term].finditer(text):
        foreign = term in SHAPES and _has_other_subject(text, found, lexicon)
        if found.end() > after and not foreign:
            yield found


def _has_other_subject(text: str, shape: re.Match[str], lexicon: Lexicon) -> bool:
    subject = SUBJECT.match(text, 0, shape.start())
    if subject is None or lexicon["lesion"].search(text, shape.end()):
        return False
    own = lexicon["own_subject"].search(subject[1]) or lexicon["margin"].search(text, subject.end())
    return not own


def _opacity(mentions: list[Mention]) -> dict[str, Mention]:
    """At most one opacity, put together from what is said of the whole and of its parts."""
    said = {
        mention.term: mention for mention in reversed(mentions) if mention.stance is Stance.AFFIRMED
    }
    no_solid_part = any(
        mention.term == "solid_part" and mention.stance is Stance.DENIED for mention in mentions
    )
    glass = said.get("ground_glass") or said.get("glass_part")
    if "part_solid" in said:
        return {"part_solid": said["part_solid"]}
    if glass and no_solid_part:
        return {"ground_glass": glass}
    if glass and (solid := said.get("solid_part") or said.get("solid") or said.get("dense_part")):
        return {"part_solid": solid}
    if "glass_part" in said:
        return {"part_solid": said["glass_part"]}
    if glass:
        return {"ground_glass": glass}
    if "solid" in said:
        return {"solid": said["solid"]}
    return {"part_solid": said["solid_part"]} if "solid_part" in said else {}
