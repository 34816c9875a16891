"""The paper's Table II. The patterns see only the words just before a mention."""

import re

from nodule_pl.text.attributes.sentences import Mention

PATTERNS = {
    "irrelevant": [
        "no evidence of|no evidence of developing|no evidence of abdominal|not|poorly|"
        "previously seen|"
        "without|without evidence of",
        "adjacent to|arising from|above|anterior to|abutting|beneath|close to|encasing|left of|"
        "left of this|near|posterior to|right of",
        "other",
    ],
    "uncertain": [r"or|and ?/ ?or|likely|possibly", "dome of|portion of|tail of"],
}
# The paper does not say so, but "adjacent to the liver" must be meant to match.
_ARTICLE = r"(?:(?:the|an?)\s+)?"
_COMPILED = {
    relation: re.compile(rf"(?:\b(?:{'|'.join(patterns)})\s+{_ARTICLE}{slash})$", re.IGNORECASE)
    for (relation, patterns), slash in zip(PATTERNS.items(), ["", r"|/\s*"], strict=True)
}


def relation_by_rule(text: str, mention: Mention) -> str | None:
    """`None` where no pattern matches."""
    before = text[max(mention.start - 60, 0) : mention.start]
    return next(
        (relation for relation, pattern in _COMPILED.items() if pattern.search(before)), None
    )
