"""What a language gives the reader: its sentences, their clauses, and the stance of each term."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from nodule_pl.places import NOWHERE, REMEMBERED_TEXTS, Place
from nodule_pl.text.reading.lexicon import Lexicon


class Stance(Enum):
    AFFIRMED = "affirmed"
    DENIED = "denied"
    OPEN = "open"


class About(Enum):
    LESION = auto()  # It names a lung lesion.
    NO_LESION = auto()  # It denies one.
    ASIDE = auto()  # A remark on something else, after which the topic returns.
    OTHER = auto()  # Something else, which the next sentences may go on to describe.
    SAME = auto()  # It has no subject, and keeps the topic.


# Not frozen, which takes five times as long to make. Caches share clauses: use `replace`.
@dataclass(slots=True, unsafe_hash=True)
class Clause:
    """A stretch of a sentence with one subject. Each of its `parts` has its own predicate."""

    parts: tuple[str, ...]
    about: About
    noun: str = ""
    place: Place = NOWHERE
    in_lung: bool = False  # It says so, and does not leave that to the context.
    in_organ: bool = False  # It is about something outside the lung.
    vague: bool = False  # Any organ could have such a thing: "a mass", "a lesion".
    gone: bool = False  # It says that the lesion has resolved, or was removed.
    inside: bool = False  # It is about the inside or the rim of the lesion in hand.
    several: bool = False
    another: bool = False  # 別の, "a second"
    introduces: bool = False  # 右上葉に, "there is a"
    number: str = ""  # "nodule 2"
    refers_back: bool = False  # 結節は, "the nodule"
    # The reader fills in the rest, in the same way for every language.
    member: tuple[int, int] | None = None  # Its place in a list, and the list's length.
    pointer: str = ""  # The entry that knew "the former", or "the smaller one".
    previous_size_mm: float | None = None
    change: str = ""  # What only its words on the last study say, as that it was not there.
    text: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        self.text = "、".join(self.parts)


class Cue(NamedTuple):
    """The words that denied a term or left it open, and the entry of the lexicon that knew them."""

    entry: str
    words: str


class Term(NamedTuple):
    """One use of the lexicon's entry `name`. A `tentative` one is the writer's best reading."""

    name: str
    stance: Stance
    tentative: bool
    words: str = ""
    cue: Cue | None = None


class Grammar(ABC):
    """All methods but `normalise` and `split_lines` take normalised text."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.is_unknown = lru_cache(REMEMBERED_TEXTS)(self._is_unknown)

    def __reduce__(self) -> tuple[type["Grammar"], tuple[Lexicon]]:
        """Another process gets the lexicon, and fills caches of its own."""
        return type(self), (self.lexicon,)

    @abstractmethod
    def normalise(self, text: str) -> str:
        """It must keep every letter and digit, in order."""

    @abstractmethod
    def split_lines(self, text: str) -> list[list[str]]:
        """The normalised sentences of each line, once lines that were only wrapped are joined."""

    @abstractmethod
    def is_language_of(self, sentences: list[str]) -> bool: ...

    def undate(self, sentences: list[str]) -> list[str]:
        """Takes out the date of the study being reported, lest it pass for an earlier one."""
        return sentences

    @abstractmethod
    def split_clauses(self, sentence: str) -> Iterator[Clause]:
        """What the sentence says of the present."""

    @abstractmethod
    def terms(self, name: str, clause: str, earlier: str) -> Iterator[Term]:
        """`earlier` is the lesion's previous clause in the same sentence, if there is one."""

    @abstractmethod
    def stance(self, clause: str, thing: re.Match[str]) -> Stance: ...

    @abstractmethod
    def words(self, sentence: str) -> list[str]:
        """The pieces of the sentence, which give it back when they are joined."""

    @abstractmethod
    def is_content(self, word: str) -> bool:
        """Whether one of `words` could be a term, or part of one: no particle or small word."""

    def _is_unknown(self, word: str) -> bool:
        return self.is_content(word) and bool(self.lexicon["familiar"].sub("", word))

    def any_form(self, word: str) -> str:
        """A pattern for one of `words`, however it is inflected."""
        return word
