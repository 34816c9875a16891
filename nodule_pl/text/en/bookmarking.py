"""Putting a bookmark into the sentences of an English report that are about its main nodule."""

import re
from dataclasses import dataclass

from nodule_pl.text.en.cues import NEGATION, NEGATION_END, any_of, in_scope
from nodule_pl.text.en.sentences import BOOKMARK, BOOKMARKS, OTHER_BOOKMARK

# A sentence ends at a full stop or semicolon, or at a line break unless the next line runs on.
SENTENCE = re.compile(
    r"\S.*?(?:(?<!\bvs)(?<!e\.g)(?<!approx)[.!?;](?=\s|$)|(?=\s*\n\s*[^a-z\s])|$)", re.DOTALL
)
LESION = re.compile(any_of("nodule, mass(?! effect), lesion, opacity, tumou?r, ggn, ggo"))
SEVERAL = re.compile(any_of("nodules, masses, lesions, opacities, granulomas?, metastases"))
ANOTHER = re.compile(
    any_of(
        """another, other, additional*, second, separate, satellite, elsewhere, contralateral,
        also an?"""
    )
)
ELSEWHERE = re.compile(
    any_of(
        """lymph, nodes?, nodal, aort*, coronary, liver, hepatic, renal, kidneys?, adrenal, thyroid,
        breast, splee?n*, pancrea*, gall*, bones?, osseous, ribs?, vertebra*, mediastin*,
        effusions?, plaques?, emphysema*, atelecta*, pneumonia, fibro*, scar*, dependent,
        bilateral*, both lungs, heart, valve"""
    )
)
LOCATES = re.compile(r"\b(?:abut\w+|adjacent to|near|contact\w*|invad\w+|against)\b[^,;]*")
PAST = re.compile(
    r"\b(?:previously|(?:on the )?(?:prior|previous) (?:study|exam\w*|ct|"
    r"scan))\b(?!.*\b(?:now|again|unchanged|stable)\b)"
)
COMPARISON = re.compile(
    r"\b(?:compar\w+|since|from|than|unchanged|stable|previously (?:seen|noted|described))\b"
)
PLACE = re.compile(r"\b(?:(?:right|left) (?:upper|middle|lower)|lingula|[rl][uml]l\b)")


@dataclass(frozen=True)
class Marked:
    """`span` is where the sentence lies in the report."""

    span: tuple[int, int]
    text: str


def about_main_nodule(report: str) -> list[Marked]:
    """A report's own bookmark names the nodule. Without one, the first lung lesion is taken."""
    topic = _Topic(awaits_bookmark=BOOKMARK in BOOKMARKS.findall(report))
    sentences = (
        (sentence.span(), topic.mark(" ".join(sentence[0].split())))
        for sentence in SENTENCE.finditer(report)
    )
    return [Marked(span, text) for span, text in sentences if text]


@dataclass
class _Topic:
    """Follows whether the report is still speaking of its main nodule."""

    awaits_bookmark: bool
    found: bool = False
    current: bool = False
    place: str | None = None

    def mark(self, text: str) -> str | None:
        """The sentence with a bookmark, or `None` if it is about something else."""
        if marks := BOOKMARKS.findall(text):
            self.current = BOOKMARK in marks
            self.found |= self.current
            return text if self.current else None
        # Blanked, and not cut, so that places in it are still places in `text`.
        lower = LOCATES.sub(lambda phrase: " " * len(phrase[0]), text.lower())
        if PAST.search(lower) and not COMPARISON.search(lower):
            return None
        nouns = [
            noun
            for noun in LESION.finditer(lower)
            if not in_scope(lower[: noun.start()], NEGATION, NEGATION_END)
        ]
        place = next(iter(PLACE.findall(lower)), None)
        if nouns:
            self._follow(lower[: nouns[0].end() + 40].partition(",")[0], place)
        elif SEVERAL.search(lower):
            self.current = False
        elif ELSEWHERE.search(lower) or place not in (None, self.place):
            return None  # An aside, after which the topic returns.
        return _with_bookmarks(text, lower, nouns) if self.current else None

    def _follow(self, subject: str, place: str | None) -> None:
        if ELSEWHERE.search(subject) and not place:
            self.current = False
        elif not self.found:
            self.current = self.found = not self.awaits_bookmark
            self.place = place
        else:
            known = place in (None, self.place) or (not self.place and subject.startswith("the"))
            self.current = known and not ANOTHER.search(subject)


def _with_bookmarks(text: str, lower: str, nouns: list[re.Match[str]]) -> str:
    if not nouns:
        return f"{text.rstrip('.;')} {BOOKMARK}."
    for number, noun in reversed(list(enumerate(nouns))):
        new = number and re.search(
            r"\b(?:and|plus) (?:an?|another)\b", lower[nouns[number - 1].end() : noun.start()]
        )
        if new or not number:
            text = f"{text[: noun.end()]} {OTHER_BOOKMARK if new else BOOKMARK}{text[noun.end() :]}"
    return text
