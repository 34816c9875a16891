"""Finding the noun by which an English clause names a lesion."""

import re
from dataclasses import dataclass

from nodule_pl.places import SIZE
from nodule_pl.text.en.vocabulary import is_familiar
from nodule_pl.text.reading.lexicon import Lexicon

# The words before an organ that place the noun in it.
PLACES_IT = re.compile(r"\b(?:in|of|on|at|within|from) (?:[\w.]+ ){0,5}$|^\W*(?:\w+ )?$")
PLURAL = re.compile(r"(?:[^siu]s|foci|ata)$")
NUMBERED = re.compile(
    r" ?(?:#|no\.? )?(\d{1,2}|[a-e](?= ?[:(]))(?: ?[:(]| -|,(?!\d)| (?:is|in|has|measures)\b|$)"
)


@dataclass(frozen=True)
class Noun:
    """A noun in its clause. Its `modifiers` run from its article up to it."""

    match: re.Match[str]
    modifiers: str

    @classmethod
    def at(cls, match: re.Match[str], lexicon: Lexicon) -> "Noun":
        before = match.string[: match.start()]
        # "The previously seen nodule" is one phrase, though "seen" ends others.
        plain = lexicon["previously_seen"].sub(lambda it: "x" * len(it[0]), before)
        start = max((edge.end() for edge in lexicon["noun_phrase_edge"].finditer(plain)), default=0)
        *_, article = [None, *lexicon["article"].finditer(plain, start)]
        is_fronted_place = plain[:start].endswith(("in", "at")) and "," in plain[start:]
        if article and not (is_fronted_place and "," in plain[article.end() :]):
            start = article.start()
        elif is_fronted_place:
            start = plain.index(",", start) + 1
        return cls(match, before[start:])

    @property
    def word(self) -> str:
        return self.match[0]

    @property
    def name(self) -> str:
        """In the singular."""
        return (
            "mass"
            if self.word.startswith("mass")
            else re.sub("ies$", "y", self.word).removesuffix("s")
        )

    @property
    def before(self) -> str:
        return self.match.string[: self.match.start() - len(self.modifiers)]

    @property
    def after(self) -> str:
        return self.match.string[self.match.end() :]

    @property
    def is_plural(self) -> bool:
        return bool(PLURAL.search(self.word))

    @property
    def number(self) -> str:
        """That of "nodule 2" or "lesion B"."""
        numbered = NUMBERED.match(self.after)
        return numbered[1] if numbered else ""


def lesion_noun(text: str, lexicon: Lexicon) -> Noun | None:
    if not lexicon.finds("any_lesion", text):
        return None
    readings = [
        reading.span()
        for reading in lexicon["interpretation"].finditer(text)
        if not _is_first_mention(reading, lexicon)
    ]

    def nouns(entry: str) -> list[Noun]:
        return [
            Noun.at(match, lexicon)
            for match in lexicon[entry].finditer(text)
            if not any(start <= match.start() < end for start, end in readings)
        ]

    named = nouns("lesion")
    if named:
        return next((noun for noun in named if not _is_haze(noun, lexicon)), None)
    return next((noun for noun in nouns("possible_lesion") if _is_focal(noun, lexicon)), None)


def _is_first_mention(reading: re.Match[str], lexicon: Lexicon) -> bool:
    before = reading.string[: reading.start()]
    if lexicon["mere_guess"].match(reading[0]) or not lexicon.finds("reading_of_a_study", before):
        return False
    is_placed = lexicon.finds("lesion_in_the_lung", reading.string[reading.start() :])
    return is_placed and not lexicon.finds("any_noun", before)


def is_in_an_organ(noun: Noun, lexicon: Lexicon) -> bool:
    """The noun's own modifiers decide, then what follows it, and then the nearest word before."""
    locator = lexicon["organ_or_lung"]
    text, start = noun.match.string, len(noun.before)
    preceding = [found for found in locator.finditer(text) if found.start() < noun.match.end()]
    if preceding and preceding[-1].start() >= start:
        is_by_an_organ = preceding[-1][0].startswith(("para", "peri", "retro", "juxta"))
        return bool(preceding[-1]["organ"]) and not (is_by_an_organ and lexicon.finds("lobe", text))
    if lexicon.finds("of_an_organ", noun.after):
        return True
    after = lexicon["interpretation"].sub("", noun.after)
    is_in_a_lobe = lexicon["lobe"].search(noun.before) and not preceding[-1]["organ"]
    for found in locator.finditer(after):
        if not found["organ"]:
            return False
        if PLACES_IT.search(after, 0, found.start()):
            return not is_in_a_lobe
    if preceding:
        return bool(preceding[-1]["organ"])
    if lexicon.finds("in_the_chest", text):
        return False
    return (noun.name != "nodule" and bool(locator.search(after))) or _is_in_an_unknown_place(
        after, lexicon
    )


def _is_in_an_unknown_place(after: str, lexicon: Lexicon) -> bool:
    """No list holds every part of the body, but those of the lung are all known."""
    place = lexicon["named_place"].match(after)
    return bool(place and not is_familiar(place["last_word"], lexicon))


def _is_haze(noun: Noun, lexicon: Lexicon) -> bool:
    """Nodular opacities that have no size, among words of pneumonia, are no nodules."""
    text = noun.match.string
    is_nodular = noun.word.startswith("nodular") or noun.after.startswith(" formation")
    if not is_nodular or SIZE.search(text):
        return False
    is_spread = noun.is_plural or lexicon["widespread"].search(text)
    return bool(lexicon["diffuse"].search(text) or (is_spread and lexicon["glass"].search(text)))


def _is_focal(noun: Noun, lexicon: Lexicon) -> bool:
    """Whether an opacity, a lesion or the like is a focal finding."""
    text = noun.match.string
    if noun.name == "lesion":
        is_known = lexicon["known_lesion_word"].search(noun.modifiers)
        is_lung_background = (
            lexicon.finds("lung_background", noun.modifiers) or "cystic" in noun.modifiers
        )
        return bool(is_known or not is_lung_background)
    if lexicon["inside"].match(text) and not lexicon["it_is_a"].match(text):
        return False
    is_sized = bool(SIZE.search(text))
    if not (lexicon["lung"].search(text) or (lexicon["near_lung"].search(text) and is_sized)):
        return False
    if lexicon["diagnosis"].fullmatch(noun.word) or noun.word == "primary":
        is_seen = (
            is_sized
            or noun.is_plural
            or lexicon.finds("lobe", text)
            or lexicon.finds("any_term", text)
        )
        return is_seen and not lexicon.finds("unproven", text)
    if is_sized and lexicon.finds("plainly_focal", noun.modifiers):
        return True
    if noun.is_plural or any(
        lexicon.finds(entry, noun.modifiers) for entry in ("diffuse", "other_thing")
    ):
        return False
    is_shaped = lexicon["focal"].search(noun.modifiers + noun.word) or lexicon[
        "shape_of_a_nodule"
    ].search(text)
    is_a_new_cavity = noun.word == "cavity" and not lexicon.finds("definite", noun.modifiers)
    if is_a_new_cavity or "mass like" in noun.modifiers:
        return is_sized or not lexicon.finds("lung_background", text)
    if noun.word == "consolidation":
        return bool(is_shaped and is_sized and "focal" not in noun.modifiers) or bool(
            lexicon["malignant"].search(text) and is_sized
        )
    if lexicon.finds("lung_background", text) or lexicon.finds("fluid", text):
        return bool(is_shaped and is_sized)
    is_only_focal = noun.modifiers.split()[-1:] == ["focal"] and noun.word == "opacity"
    return is_sized or bool(is_shaped and not (is_only_focal or lexicon.finds("widespread", text)))
