"""Features of scope and order that the paper lacks, aimed at its two main errors.

One error is an attribute tied to the wrong bookmark, and the other a hedge far from its term.
"""

import re

from nodule_pl.text.attributes.sentences import BOOKMARK, BOOKMARKS


def any_of(phrases: str) -> str:
    """A pattern for any of these comma-separated phrases, as whole words. `*` is any ending."""
    listed = (" ".join(phrase.split()).replace("*", r"\w*") for phrase in phrases.split(","))
    return rf"\b(?:{'|'.join(listed)})\b"


MARK = "other_bookmark|other_bmk|bookmark"
CLAUSE_END = r"[;:]|\.\s|" + any_of(
    "but, however, while, whereas, although, there is, there are, and an?, and there, as well as"
)
NEW_PHRASE = f"{CLAUSE_END}|{MARK}|[,(]|" + any_of(
    r"with, is, are, which, and (?!the\b), measur\w+, contain\w+, has"
)
SHOWS = any_of(r"show(?:s|ed|ing)?, demonstrat\w+, reveal\w+, depict\w+, illustrat\w+")
SCAN = any_of(
    """ct, cect, ncct, mri?, mdct, pet, scans?, tomography, radiographs?, x-ray, images?, imaging,
    ultrasound, sonogra*, view, section, angiogra*"""
)
NEGATION = any_of(
    r"""no(?! (?:\w+ )?(?:change|longer)), not(?! (?:\w+ )?(?:changed|exclude|be excluded|rule)),
    without, nor, rather than, neither, absence of, free of, negative for, lacks?, lacking"""
)
NEGATION_END = rf"{CLAUSE_END}|{MARK}|, and\b|" + any_of(
    "with, is, are, which, within, in, and has, and shows, and contains"
)
HEDGE = any_of(
    """may, might, could, possibl[ey], probabl[ey], likely, presum*, perhaps, felt to, thought to,
    suggest[a-z]+, suspicio*, suspect*, concern*, worrisome, question*, doubtful, equivocal,
    differential, favou?r*, rule out, exclude, considerations?, apparent, versus, vs"""
)
HEDGE_END = rf";|\.\s|\b, and\b|(?:{MARK})\W+(?:and|with)\b|" + any_of(
    "but, while, whereas, there is, there are, and an?, as well as"
)
NEIGHBOUR = any_of(
    """adjacent, adjoining, abut*, near, next to, close to, above, below, beneath, behind, between,
    (?:anterior|posterior|superior|inferior|lateral|medial|proximal|distal)(?:ly)? to,
    (?:left|right|level) of, encas*, narrow*, obstruct[a-z]+, displac*, compress[a-z]+, surrounding,
    overlying, contact with, (?:in)?separa* from, contiguous with, invad*, extend[a-z]+ (?:in)?to,
    effect on, against, indent[a-z]+, spar[a-z]+"""
)
PAST = any_of(
    """previous*(?! (?:described|noted|seen)), prior, history of, status post, resol* of,
    resect* of, formerly, known"""
)
DOUBT = (
    r"(?:cannot be|not be|not|(?:is|are) (?:also |less |more )?(?=poss|susp|cons|like|favo|ques))"
    r"\s*(?:entirely |completely )?"
    r"(?:excluded|ruled|possib|suspected|consider|likely|favou?red|question)"
)
ABSENCE = (
    r"\b(?:(?:is|are) (?:absent|not (?:seen|present|identified|evident)|no longer|normal|"
    r"unremarkable|clear)|ha(?:s|ve) resolved)"
)
EXAMPLES = r"for example|for instance|includ\w+|such as|e\.g|largest|index|:"
PLURAL_LESION = r"(?:nodul|nod|mass|lesion|cyst|opaciti|metastas)e?s\b"

# Name -> (a cue before the mention, what ends its scope).
SCOPES = {
    "negated": (NEGATION, NEGATION_END),
    "hedged": (HEDGE, HEDGE_END),
    "neighbour": (NEIGHBOUR, NEW_PHRASE),
    "past": (PAST, rf"{NEW_PHRASE}|\bnow\b"),
    "another": (any_of("other, another, additional, separate, second, remaining"), NEW_PHRASE),
    "scanned": (rf"{SCAN}(?: \w+)? (?:of|through)\b", f"{SHOWS}|{CLAUSE_END}|,"),
}
# These are matched from the end of the mention.
FOLLOWING = {
    "alternative": r"(?:[\w-]+\s+){0,2}?\W*(?:or|versus|vs)\b|\s*/",
    "doubted": rf"(?:(?!{CLAUSE_END}|,).){{0,40}}{DOUBT}",
    "denied": rf"(?:(?!{CLAUSE_END}|,|{MARK}).){{0,30}}{ABSENCE}",
    "scan": rf"\W*(?:[\w-]+\s+)?{SCAN}",
    "shown_later": f"(?:(?!{MARK}).)*{SHOWS}",
    "heads_a_list": f"(?:(?!{MARK}).)*(?:{EXAMPLES})",
    "plural": rf"(?<=[^sui]s)\b|(?:\s+[\w-]+){{0,2}}?\s+{PLURAL_LESION}",
}
PRECEDING = {"alternative": r"(?:\b(?:or|versus|vs\.?)\s+(?:[\w-]+\s+){0,3}|/\s*)$"}
# These are looked for between the mention and its bookmark.
BETWEEN = {
    "clause_end": CLAUSE_END,
    "other_bookmark": "other_b",
    "comma": ",",
    "and": any_of("and"),
    "with": any_of("with"),
    "lesion": any_of("nodule, node, mass, lesion, cyst, opacity"),
    # As in OTHER_BOOKMARK and BOOKMARK, where both share whatever came before.
    "shared_bookmarks": (
        r"other_b\w+\W*(?:and|left and|right and)?\W*"
        r"(?:(?:in|on|at|within) the [\w -]+|[\d. x]+ ?[cm]m\W*)?$"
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
