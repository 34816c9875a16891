"""Putting a bookmark into the sentences of an English report that are about its main nodule."""

import re
from dataclasses import dataclass

from nodule_pl.attributes.cues import NEGATION, NEGATION_END, in_scope
from nodule_pl.attributes.sentences import BOOKMARK, BOOKMARKS, OTHER_BOOKMARK

# A sentence ends at a full stop or semicolon, or at a line break unless the next line runs on.
SENTENCE = re.compile(
    r"\S.*?(?:(?<!\bvs)(?<!e\.g)(?<!approx)[.!?;](?=\s|$)|(?=\s*\n\s*[^a-z\s])|$)", re.DOTALL
)
LESION = re.compile(r"\b(?:nodule|mass|lesion|opacity|tumou?r|ggn|ggo)\b(?! effect)")
SEVERAL = re.compile(r"\b(?:nodules|masses|lesions|opacities|granulomas?|metastases)\b")
ANOTHER = re.compile(
    r"\b(?:another|other|additional(?:ly)?|second|separate|satellite|elsewhere|"
    r"contralateral|also (?:an?|a \d))\b"
)
ELSEWHERE = re.compile(
    r"\b(?:lymph|nodes?|nodal|aort\w+|coronary|liver|hepatic|renal|kidneys?|adrenal|"
    r"thyroid|breast|splee?n\w*|"
    r"pancrea\w+|gall\w+|bones?|osseous|ribs?|vertebra\w*|mediastin\w+|effusions?|"
    r"plaques?|emphysema\w*|"
    r"atelecta\w+|pneumonia|fibro\w+|scar\w*|dependent|bilateral\w*|both lungs|heart|valve)\b"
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
    marked, place, on_topic, found = [], None, False, False
    bookmarked = BOOKMARK in BOOKMARKS.findall(report)
    for sentence in SENTENCE.finditer(report):
        text = " ".join(sentence[0].split())
        marks = BOOKMARKS.findall(text)
        if marks:
            on_topic = BOOKMARK in marks
            found |= on_topic
            marked += [Marked(sentence.span(), text)] * on_topic
            continue
        lower = LOCATES.sub(lambda phrase: " " * len(phrase[0]), text.lower())
        nouns = [
            each
            for each in LESION.finditer(lower)
            if not in_scope(lower[: each.start()], NEGATION, NEGATION_END)
        ]
        lead = lower[: nouns[0].end() + 40].partition(",")[0] if nouns else lower
        here = (PLACE.findall(lower) or [None])[0]
        if PAST.search(lower) and not COMPARISON.search(lower):
            continue
        if (ELSEWHERE.search(lead) and not (nouns and here)) or (
            SEVERAL.search(lower) and not nouns
        ):
            on_topic &= not (nouns or SEVERAL.search(lower))
            continue
        if nouns and not found:
            on_topic = found = not bookmarked
            place = here
        elif nouns:
            on_topic = not ANOTHER.search(lead) and (
                not here or here == place or (not place and lead.startswith("the"))
            )
        if on_topic and (nouns or not here or here == place):
            marked.append(Marked(sentence.span(), _with_bookmarks(text, lower, nouns)))
    return marked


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
