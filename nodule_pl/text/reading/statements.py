"""The 16 labels that a lesion's clauses state, by rule."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from nodule_pl.labels.lung import INTERNAL, PRESENT_ONLY_CLASSES
from nodule_pl.places import REMEMBERED_TEXTS
from nodule_pl.text.reading.description import Description
from nodule_pl.text.reading.grammar import Cue, Grammar, Stance, Term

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
TERMS = THINGS + QUALITIES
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


class Mention(NamedTuple):
    term: str
    stance: Stance
    sentence: int
    tentative: bool
    clause: str
    words: str = ""
    cue: Cue | None = None

    def explain(self) -> str:
        term = f'{self.term} "{self.words}"'
        if self.stance is Stance.AFFIRMED:
            return term
        cue = f' by {self.cue.entry} "{self.cue.words.strip()}"' if self.cue else ""
        return f"{term}, {'denied' if self.stance is Stance.DENIED else 'left open'}{cue}"


@dataclass
class Statements:
    """`stated` gives the mention behind each label. `discussed` labels had their terms used."""

    mentions: list[Mention]
    stated: dict[str, Mention] = field(default_factory=dict)
    discussed: set[str] = field(default_factory=set)
    left_open: set[str] = field(default_factory=set)

    def explain(self) -> str:
        """Each label with the entry and words that gave it, then the terms that gave none."""
        told = [f"{label} ← {mention.explain()}" for label, mention in self.stated.items()]
        idle = [mention for mention in self.mentions if mention not in self.stated.values()]
        terms = {mention.term for mention in self.stated.values()}
        told += [f"also {mention.explain()}" for mention in idle if mention.term not in terms]
        return "; ".join(dict.fromkeys(told))


def read_statements(lesion: Description, grammar: Grammar) -> Statements:
    mentions = [*_mentions(lesion, grammar)]
    if lesion.several:
        # Of "calcified and non-calcified nodules", neither holds for the whole group.
        stances = {(mention.term, mention.stance) for mention in mentions}
        mixed = {
            term for term in TERMS if {(term, Stance.AFFIRMED), (term, Stance.DENIED)} <= stances
        }
        mentions = [it._replace(stance=Stance.OPEN) if it.term in mixed else it for it in mentions]
    return statements_of(mentions)


def statements_of(mentions: list[Mention]) -> Statements:
    statements = Statements(mentions)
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


def _mentions(lesion: Description, grammar: Grammar) -> Iterator[Mention]:
    earlier: dict[int, str] = {}
    for at, (sentence, clause) in enumerate(lesion.clauses):
        for term in terms_in(clause, earlier.get(sentence, ""), grammar):
            if at >= lesion.overruled_at or term.name not in lesion.overruled:
                yield Mention(
                    term.name, term.stance, sentence, term.tentative, clause, term.words, term.cue
                )
        earlier[sentence] = clause


@lru_cache(REMEMBERED_TEXTS)
def terms_in(clause: str, earlier: str, grammar: Grammar) -> tuple[Term, ...]:
    lexicon = grammar.lexicon
    has_terms = lexicon.words("any_term", clause)
    # The margin that is clear or blurred may be named in the earlier clause.
    borrowing = ["well_defined", "ill_defined"] if earlier else []
    names = [
        name for name in TERMS if name in borrowing or (has_terms and lexicon[name].search(clause))
    ]
    return tuple(term for name in names for term in grammar.terms(name, clause, earlier))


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
