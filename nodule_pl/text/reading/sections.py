"""Telling a report's sections apart by their headings."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from nodule_pl.places import REMEMBERED_TEXTS, find_place
from nodule_pl.text.reading.lexicon import Lexicon

BULLET = re.compile(
    r"^(?:[-*•·・●■◆▪>#]\s*(?!\d)|[-*•·・●■◆▪]\s+|\(?(?:\d{1,2}[.)](?!\d)|[iv]{1,3}\))\s*|\s+"
    r"|\d\.\d{1,2} (?![cm]m|x |by |to |centi|milli)(?=[a-z][a-z ]+:))+"
)
# A heading ends in a bracket or a colon, or has a line to itself.
HEADING = re.compile(
    r"[【\[<(《〈]?[^:;【】\[\]<>()《》〈〉]{1,50}(?:[】\]>)》〉]>?:?|[:;]|$|(?<= )- )\s*"
)
PARTICLE = re.compile("[をがはにでる]|ま[すせ]")  # It shows a Japanese sentence at little cost.
LETTER = re.compile(r"[^\W\d_]")


class Section(Enum):
    """The values name the lexicon's entries. Where a heading fits several, the first one wins."""

    CORRECTION = "correction_heading"
    ADDENDUM = "addendum_heading"
    REQUEST = "request_heading"
    ADVICE = "advice_heading"
    LUNGS = "lung_heading"
    OTHER_ORGAN = "organ_heading"
    IMPRESSION = "impression_heading"
    FINDINGS = "findings_heading"


AMENDING = (Section.CORRECTION, Section.ADDENDUM)


class Passage(NamedTuple):
    """A sentence without its heading or bullet. `opens` is the section that it starts."""

    number: int
    text: str
    opens: Section | None
    line: int
    in_addendum: bool = False
    amends: bool = False  # It is in an addendum, or says that it corrects something.

    @property
    def heads_a_place(self) -> bool:
        """Such a heading, as "Right lung:", stays in the text."""
        heading = HEADING.match(self.text)
        return bool(self.opens is Section.LUNGS and heading and find_place(heading[0]))


def findings(lines: list[list[str]], lexicon: Lexicon) -> Iterator[Passage]:
    """All sentences but those of the request: the history, technique and comparison."""
    sentences = [(line, sentence) for line, several in enumerate(lines) for sentence in several]
    passages = [*_passages(_without_earlier_reports(sentences, lexicon), lexicon)]
    resumes_at, begun = 0, False
    for passage in passages:
        if passage.opens is Section.REQUEST:
            resumes_at = _end_of_request(passage, passages[passage.number + 1 :], begun)
        elif passage.opens or passage.number >= resumes_at:
            resumes_at, begun = 0, begun or bool(passage.opens)
            yield passage


def _without_earlier_reports(
    sentences: list[tuple[int, str]], lexicon: Lexicon
) -> list[tuple[int, str]]:
    """A report that is pasted in runs to today's heading, or to the end, or has only its line."""
    kept, is_past, only_line = list[tuple[int, str]](), False, None
    for line, sentence in sentences:
        if heading := sentence and lexicon["earlier_report"].match(sentence):
            # Without a heading for today's, one that stands first cannot be told from it.
            is_past = any(lexicon.finds("lung", text) for _, text in kept) or any(
                lexicon["this_report"].match(text) for _, text in sentences
            )
            has_text = LETTER.search(sentence, heading.end())
            only_line = line if has_text else None
        elif is_past and (only_line not in (None, line) or lexicon["this_report"].match(sentence)):
            is_past = False
        kept.append((line, "" if is_past or line == only_line else sentence))
    return kept


def _passages(sentences: list[tuple[int, str]], lexicon: Lexicon) -> Iterator[Passage]:
    """An addendum runs to the end, or, above its report, to a heading or a blank line."""
    in_addendum = is_above = has_begun = False
    for number, (line, sentence) in enumerate(sentences):
        text, opens, corrects = _without_heading(sentence, lexicon)
        if opens in AMENDING:
            is_above |= not any(
                lexicon.finds("lesion", earlier) for _, earlier in sentences[:number]
            )
            in_addendum = True
        elif in_addendum and is_above:
            is_after_a_gap = line > sentences[number - 1][0] + 1 and has_begun
            in_addendum = not (opens or is_after_a_gap or lexicon["original_heading"].match(text))
        has_begun = bool(text)
        yield Passage(number, text, opens, line, in_addendum, in_addendum or corrects)


def _end_of_request(request: Passage, later: list[Passage], begun: bool) -> int:
    """At the findings' heading or a blank line. Else with its line, unless that is all there is."""
    heading = next((one for one in later if one.opens not in (None, Section.REQUEST)), None)
    last = request if request.text or not later else later[0]
    if heading and heading.opens is Section.FINDINGS and not begun:
        after_a_gap = (
            one for before, one in pairwise([last, *later]) if one.line > before.line + 1
        )
        return min(heading.number, next(after_a_gap, heading).number)
    next_line = next((one for one in later if one.line > last.line), None)
    is_a_line = next_line and next_line.opens not in (Section.IMPRESSION, Section.ADVICE)
    return next_line.number if next_line and is_a_line else last.number + 1


@lru_cache(REMEMBERED_TEXTS)
def _without_heading(sentence: str, lexicon: Lexicon) -> tuple[str, Section | None, bool]:
    """Its text, the section that it opens, and whether it says that it corrects the report."""
    text, section, corrects = BULLET.sub("", sentence), None, False
    if lexicon.finds("any_amendment", text):
        for amending in AMENDING:
            if heading := lexicon[amending.value].match(text):
                return BULLET.sub("", text[heading.end() :]), amending, False
        corrects = lexicon.finds("outright_correction", text)
    while (heading := HEADING.match(text)) and (named := _section_of(heading[0], lexicon)):
        if heading[0] == text and re.search(r"\d|__|xxx", text) and named is Section.REQUEST:
            break  # "Comparison 5/12" is a whole sentence.
        if named is Section.ADVICE and lexicon["image_number"].search(text):
            break  # "Key: image 26"
        section = Section.REQUEST if section is Section.REQUEST else named
        if named is Section.LUNGS and find_place(heading[0]):
            break  # "Right lung:" also says where.
        text = BULLET.sub("", text[heading.end() :])
    return text, section, corrects


def _section_of(heading: str, lexicon: Lexicon) -> Section | None:
    """All its words must be a heading's, so that "Pleural tag:" stays a question of a form."""
    if PARTICLE.search(heading) or not lexicon["any_heading"].search(heading):
        return None
    if LETTER.search(lexicon["heading_filler"].sub("", lexicon["any_heading"].sub("", heading))):
        return None
    rest, sections = heading, []
    for section in (section for section in Section if section not in AMENDING):
        rest, count = lexicon[section.value].subn("", rest)
        sections += [section] * count
    if not sections or LETTER.search(lexicon["heading_filler"].sub("", rest)):
        return None
    return sections[0]
