"""Features of scope and order that the paper lacks, aimed at its two main errors.

One error is an attribute tied to the wrong bookmark, and the other a hedge far from its term.
"""

import re

from nodule_pl.attributes.sentences import BOOKMARK, BOOKMARKS

_BOOKMARK = r"other_bookmark|other_bmk|bookmark"
_CLAUSE_END = (
    r"[;:]|\.\s|\b(?:but|however|while|whereas|although|there (?:is|are)|and (?:an?|"
    r"there)|as well as)\b"
)
_NEW_PHRASE = (
    rf"{_CLAUSE_END}|{_BOOKMARK}|[,(]|\b(?:with|is|are|which|and (?!the\b)|measur\w+|"
    r"contain\w+|has)\b"
)
_SHOWS = r"\b(?:show(?:s|ed|ing)?|demonstrat\w+|reveal\w+|depict\w+|illustrat\w+)\b"
_SCAN = (
    r"\b(?:ct|cect|ncct|mri?|mdct|pet|scans?|tomography|radiographs?|x-ray|imag(?:es?|"
    r"ing)|ultrasound|sonogra\w+|view|section|angiogra\w+)\b"
)

NEGATION = (
    r"\b(?:no(?! (?:\w+ )?(?:change|longer))|not(?! (?:\w+ )?(?:changed|exclude|"
    r"be excluded|rule))|without|nor|rather than|neither|absence of|free of|negative for|lacks?|"
    r"lacking)\b"
)
NEGATION_END = (
    rf"{_CLAUSE_END}|{_BOOKMARK}|\b(?:with|is|are|which|within|in|and (?:has|shows|"
    r"contains))\b|, and\b"
)
# Name -> (a cue before the mention, what ends its scope).
SCOPES = {
    "negated": (NEGATION, NEGATION_END),
    "hedged": (
        r"\b(?:may|might|could|possibl[ey]|probabl[ey]|likely|presum\w+|perhaps|felt to|thought to|"
        r"suggest\w+|suspicio\w+|"
        r"suspect\w*|concern\w*|worrisome|question\w*|doubtful|equivocal|differential|favou?r\w*|"
        r"rule out|exclude|considerations?|apparent|versus|vs)\b",
        r"[;]|\.\s|\b(?:but|while|whereas|there (?:is|are)|, and|and an?|as well as)\b|"
        rf"(?:{_BOOKMARK})\W+(?:and|with)\b",
    ),
    "neighbour": (
        r"\b(?:adjacent|adjoining|abut\w*|near|next to|close to|(?:anterior|posterior|"
        r"superior|inferior|lateral|"
        r"medial|proximal|distal)(?:ly)? to|above|below|beneath|behind|between|encas\w+|"
        r"narrow\w*|obstruct\w+|displac\w+|"
        r"compress\w+|surrounding|overlying|(?:left|right|level) of|contact with|"
        r"(?:in)?separa\w+ from|"
        r"contiguous with|invad\w+|extend\w+ (?:in)?to|effect on|against|indent\w+|spar\w+)\b",
        _NEW_PHRASE,
    ),
    "past": (
        r"\b(?:previous\w*(?! (?:described|noted|seen))|prior|history of|status post|"
        r"resol\w+ of|resect\w+ of|formerly|known)\b",
        rf"{_NEW_PHRASE}|\bnow\b",
    ),
    "another": (r"\b(?:other|another|additional|separate|second|remaining)\b", _NEW_PHRASE),
    "scanned": (rf"{_SCAN}(?: \w+)? (?:of|through)\b", rf"{_SHOWS}|{_CLAUSE_END}|,"),
}
FOLLOWING = {
    "alternative": r"(?:[\w-]+\s+){0,2}?\W*(?:or|versus|vs)\b|\s*/",
    "doubted": (
        rf"(?:(?!{_CLAUSE_END}|,).){{0,40}}(?:cannot be|not be|not|(?:is|are) (?:also |"
        r"less |more )?(?=poss|susp|cons|like|favo|ques))\s*(?:entirely |"
        r"completely )?(?:excluded|ruled|possib|suspected|consider|likely|favou?red|"
        r"question)"
    ),
    "denied": (
        rf"(?:(?!{_CLAUSE_END}|,|{_BOOKMARK}).){{0,30}}\b(?:(?:is|are) (?:absent|"
        r"not (?:seen|present|identified|evident)|no longer)|ha(?:s|ve) resolved|(?:is|"
        r"are) (?:normal|unremarkable|clear))"
    ),
    "scan": rf"\W*(?:[\w-]+\s+)?{_SCAN}",
    "shown_later": rf"(?:(?!{_BOOKMARK}).)*{_SHOWS}",
    "heads_a_list": (
        rf"(?:(?!{_BOOKMARK}).)*(?:for example|for instance|includ\w+|such as|e\.g|largest|"
        r"index|:)"
    ),
    "plural": (
        r"(?<=[^sui]s)\b|(?:\s+[\w-]+){0,2}?\s+(?:nodul|nod|mass|lesion|cyst|opaciti|"
        r"metastas)e?s\b"
    ),
}
PRECEDING = {"alternative": r"(?:\b(?:or|versus|vs\.?)\s+(?:[\w-]+\s+){0,3}|/\s*)$"}
BETWEEN = {
    "clause_end": _CLAUSE_END,
    "other_bookmark": "other_b",
    "comma": ",",
    "and": r"\band\b",
    "with": r"\bwith\b",
    "lesion": r"\b(?:nodule|node|mass|lesion|cyst|opacity)\b",
    # As in OTHER_BOOKMARK and BOOKMARK, where both share whatever came before.
    "shared_bookmarks": (
        r"other_b\w+\W*(?:and|left and|right and)?\W*(?:(?:in|on|at|within) the [\w -]+|"
        r"[\d. x]+ ?[cm]m\W*)?$"
    ),
}
CUE_COUNT = len(SCOPES) + len(FOLLOWING) + len(PRECEDING) + len(BETWEEN) + 5
REACH = 400


def in_scope(before: str, cue: str, scope_end: str) -> bool:
    """Whether the last `cue` in `before` still holds at its end."""
    *_, last = [None, *re.finditer(cue, before)]
    return last is not None and not re.search(scope_end, before[last.end() :])


def cues(text: str, start: int, end: int, bookmark_start: int) -> list[bool]:
    before, after = text[max(start - REACH, 0) : start].lower(), text[end : end + REACH].lower()
    between = (
        text[end:bookmark_start] if end <= bookmark_start else text[bookmark_start:start]
    ).lower()
    earlier, later = BOOKMARKS.findall(text[:start])[-1:], BOOKMARKS.findall(text[end:])[:1]
    last_letters = text[max(end - 2, 0) : end].lower()
    return [
        *(in_scope(before, *scope) for scope in SCOPES.values()),
        *(
            bool(re.compile(pattern).match(last_letters + after, len(last_letters)))
            for pattern in FOLLOWING.values()
        ),
        *(bool(re.search(pattern, before)) for pattern in PRECEDING.values()),
        *(bool(re.search(pattern, between)) for pattern in BETWEEN.values()),
        end <= bookmark_start,
        *(nearest == [BOOKMARK] for nearest in (earlier, later)),
        *(bool(nearest) and nearest != [BOOKMARK] for nearest in (earlier, later)),
    ]
