"""Sharing out a report's clauses among the lung lesions that it describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nodule_pl.places import Place, find_place, find_size_mm
from nodule_pl.text.ja.reading.clauses import split_clauses
from nodule_pl.text.ja.reading.history import present_tense
from nodule_pl.text.ja.reading.lexicon import Lexicon
from nodule_pl.text.ja.reading.subjects import About, Subject, subject_of

# The work grows faster than the length, so a run-on sentence is read in stretches, cut at commas.
STRETCH = re.compile(r".{1,200}(?:、|$)|.{200}")
# How much each entry of the lexicon counts towards being the main lesion.
PROMINENCE = {"main_lesion": 4, "malignant": 2, "large": 1.5, "small": -1, "secondary": -2}
SIZE_WORTH, FIRST_WORTH, SIDE_ISSUE_COST = 2, 1.25, 2


@dataclass(eq=False)
class Lesion:
    """`clauses` are what the report says of it now, each with the number of its sentence."""

    noun: str = ""
    place: Place = field(default_factory=Place)
    size_mm: float | None = None
    several: bool = False
    another: bool = False
    clauses: list[tuple[int, str]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "、".join(clause for _, clause in self.clauses)

    def paragraph(self) -> dict[int, str]:
        """Its sentences by number, cut down to the clauses that are about it."""
        joined: dict[int, str] = {}
        for number, clause in self.clauses:
            joined[number] = f"{joined[number]}、{clause}" if number in joined else clause
        return joined


def find_lesions(sentences: list[str], lexicon: Lexicon) -> list[Lesion]:
    """The lung lesions of a report, with the main one first."""
    reader = _Reader(lexicon)
    for number, sentence in _findings(sentences, lexicon):
        for stretch in STRETCH.findall(sentence):
            reader.read(number, present_tense(stretch, lexicon))
    lesions = reader.lesions or reader.unnamed_lesion()
    if len(lesions) < 2:
        return lesions
    largest_mm = max(lesion.size_mm or 1 for lesion in lesions)

    def prominence(lesion: Lesion) -> float:
        words = sum(
            worth for name, worth in PROMINENCE.items() if lexicon[name].search(lesion.text)
        )
        score = words + SIZE_WORTH * (lesion.size_mm or 0) / largest_mm
        if lesion is lesions[0]:
            score += FIRST_WORTH
        return score - SIDE_ISSUE_COST * sum([lesion.another, lesion.several])

    return sorted(lesions, key=prominence, reverse=True)


def _findings(sentences: list[str], lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    """Leaves out the request: from its heading to that of the findings, or else its one line."""
    resumes_at = 0
    for number, sentence in enumerate(sentences):
        if request := lexicon["request_heading"].match(sentence):
            later = range(number + 1, len(sentences))
            headings = (
                place for place in later if lexicon["findings_heading"].match(sentences[place])
            )
            resumes_at = next(headings, number + 1 + (request.end() == len(sentence)))
        if number >= resumes_at:
            yield number, sentence


class _Reader:
    """Follows the topic from clause to clause. It is `None` while that is not a lung lesion."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.lesions: list[Lesion] = []
        self.opening = Lesion()  # Holds what is said before any lesion is named.
        self.topic: Lesion | None = self.opening
        self.denied_a_lesion = False

    def read(self, number: int, sentence: str) -> None:
        aside = False
        located = self.opening.size_mm and find_place(self.opening.text)
        if not (self.lesions or located or self.lexicon["inside"].match(self.opening.text)):
            self.opening.clauses.clear()  # Earlier sentences were only a preamble.
        sentence = self.lexicon["not_the_nodules"].sub("", sentence)
        for clauses in self._groups(sentence):
            clause = "、".join(clauses)
            subject = subject_of(clause, sentence, self.lexicon)
            if subject.about is About.LESION:
                lesion = self._lesion_for(subject, aside)
                self.topic, aside = lesion or self.topic, lesion is None
            elif subject.about is not About.SAME:
                aside = True
                self.denied_a_lesion |= subject.about is About.NO_LESION
                if subject.about is About.OTHER_MASS:
                    self.topic = None
            elif (
                aside and self.topic and self.topic.clauses and self.topic.clauses[-1][0] == number
            ):
                aside = not self.lexicon["inside"].match(clause)
            if self.topic and not aside:
                self.topic.clauses += [(number, clause) for clause in clauses]
                self.topic.size_mm = self.topic.size_mm or find_size_mm(clause)

    def _groups(self, sentence: str) -> Iterator[list[str]]:
        """Single clauses, but for those that lead up to a noun: 右上葉に、境界明瞭で、小結節."""
        lexicon, clauses = self.lexicon, [*filter(None, split_clauses(sentence, self.lexicon))]
        while clauses:
            count = 1
            if lexicon["scene"].match(clauses[0]) and not lexicon["other_lung"].search(clauses[0]):
                naming = (
                    at
                    for at, clause in enumerate(clauses)
                    if lexicon["names_lesion"].search(clause)
                )
                last = next(naming, 0)
                count += last * (not find_place("".join(clauses[1 : last + 1])))
            yield clauses[:count]
            clauses = clauses[count:]

    def unnamed_lesion(self) -> list[Lesion]:
        """A paragraph that was cut out of a report may describe a nodule and never name it."""
        lesion = self.opening
        lesion.place = find_place(lesion.text)
        described = (lesion.place and lesion.size_mm) or self.lexicon["nodular"].search(lesion.text)
        return [lesion] if described and not self.denied_a_lesion else []

    def _lesion_for(self, subject: Subject, aside: bool) -> Lesion | None:
        """A known lesion, a new one, or `None` where the clause goes on about something else."""
        lexicon, clause = self.lexicon, subject.before + subject.noun + subject.after
        named = Lesion(
            subject.noun,
            find_place(subject.before) or find_place(subject.after.partition("、")[0]),
            find_size_mm(clause),
            several=bool(lexicon["several"].search(clause)),
            another=bool(self.lesions and lexicon["another"].search(clause)),
        )
        off_topic = aside or self.topic is None
        refers_back = lexicon["refers_back"].match(subject.after)
        if off_topic and not (refers_back or named.another or lexicon["lung"].search(clause)):
            return None if self.lesions or aside or not named.size_mm else self._add(named)
        known = self._known_lesion(named)
        if known is None or named.another or (named.several and not known.several):
            return self._add(named)
        if known.several and not (named.several or refers_back):
            return self._add(named)
        both_sized = named.size_mm and known.size_mm
        same_size = both_sized and abs((named.size_mm or 0) - (known.size_mm or 0)) < 1
        if both_sized and not same_size and find_size_mm(subject.before):
            named.place = named.place or known.place
            return self._add(named)
        introduced = named.place and lexicon["introduces"].search(subject.before)
        return self._add(named) if introduced and not same_size else known

    def _known_lesion(self, named: Lesion) -> Lesion | None:
        """The topic or else the first of those in the same place, by preference with its noun."""
        known = [lesion for lesion in self.lesions if not lesion.place.conflicts_with(named.place)]
        alike = [lesion for lesion in known if lesion.noun == named.noun] or known
        return self.topic if self.topic in alike else next(iter(alike), None)

    def _add(self, lesion: Lesion) -> Lesion:
        if self.topic is self.opening:
            # In 境界明瞭で、分葉状の結節, the first clause comes before the noun.
            lesion.clauses = self.opening.clauses
            lesion.place = lesion.place or find_place(self.opening.text)
            lesion.size_mm = lesion.size_mm or self.opening.size_mm
        self.lesions.append(lesion)
        return lesion
