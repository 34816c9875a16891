"""Finding the noun by which an English clause names a lesion."""

import re
from dataclasses import dataclass

from nodule_pl.places import SIZE
from nodule_pl.text.reading.lexicon import Lexicon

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
    return is_placed and not any(
        lexicon.finds(kind, before) for kind in ("any_lesion", "other_thing")
    )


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
    text, finds = noun.match.string, lexicon.finds
    if noun.name == "lesion":
        is_background = finds("lung_background", noun.modifiers) or "cystic" in noun.modifiers
        is_a_mass = finds("solid", noun.modifiers) and bool(SIZE.search(text))
        return finds("known_lesion_word", noun.modifiers) or is_a_mass or not is_background
    if lexicon["inside"].match(text) and not lexicon["it_is_a"].match(text):
        return False
    is_sized = bool(SIZE.search(text))
    if not (finds("lung", text) or (finds("near_lung", text) and is_sized)):
        return False
    if finds("diagnosis", noun.word) or noun.word == "primary":
        is_seen = is_sized or noun.is_plural or finds("lobe", text) or finds("any_term", text)
        return is_seen and not finds("unproven", text)
    return _is_a_focal_opacity(noun, is_sized, lexicon)


def _is_a_focal_opacity(noun: Noun, is_sized: bool, lexicon: Lexicon) -> bool:
    """By its size or its shape. Among words of background lung, it needs both."""
    text, words, finds = noun.match.string, noun.modifiers, lexicon.finds
    if is_sized and finds("plainly_focal", words):
        return True
    if noun.is_plural or finds("diffuse", words) or finds("other_thing", words):
        return False
    if "mass like" in words or (noun.word == "cavity" and not finds("definite", words)):
        return is_sized or not finds("lung_background", text)
    is_shaped = (
        finds("focal", words + noun.word)
        or finds("shape_of_a_nodule", text)
        or finds("focal_area_of", noun.before)
    )
    if noun.word == "consolidation":
        return is_sized and (
            (is_shaped and "focal" not in noun.before + words) or finds("malignant", text)
        )
    if finds("lung_background", text) or finds("fluid", text):
        return is_shaped and is_sized
    is_only_focal = noun.word == "opacity" and not (
        finds("focal", words.replace("focal", "")) or finds("any_term", text)
    )
    return is_sized or (is_shaped and not (is_only_focal or finds("widespread", text)))
