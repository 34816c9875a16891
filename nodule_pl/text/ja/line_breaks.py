"""Telling a line break that ends a sentence from one that only wraps it."""

import re
from itertools import pairwise

from nodule_pl.text.ja.tagger import tagger
from nodule_pl.text.reading.lexicon import Lexicon

CONTEXT = 16
# In half-width characters.
NARROWEST_MARGIN, RAGGEDNESS = 30, 8
STARTS_AN_ITEM = "・●■◆#*【<["
# Parts of speech that lean on the word after them, or on the word before.
NEEDS_NEXT = {"助詞", "接頭辞", "連体詞", "副詞", "接続詞"}
NEEDS_PREVIOUS = {"助詞", "助動詞", "接尾辞"}
ITEM = re.compile(r"\d{1,2}\)|[^、。:ぁ-ん]{1,8}(?:\([^)]*\))?:")
# Some exports double every line break, even inside a sentence.
DOUBLED_BREAK = re.compile(r"\n\n(?<=[ぁ-んァ-ヶ一-龥、]\n\n)(?=[ぁ-んァ-ヶ一-龥])")
# These can end a sentence, but mostly describe the noun that follows.
ATTRIBUTIVE = ("伴う", "伴わない", "有する", "呈する", "示す", "含む", "持つ", "のない", "のある")


def without_hard_wraps(text: str) -> str:
    """Where several lines of prose end at one margin, the margin ended them."""
    if "。" in text and "\n" not in text.replace("\n\n", ""):
        text = DOUBLED_BREAK.sub("\n", text)
    lines = text.split("\n")
    if len(lines) < 3 or not ("。" in text or re.search(r"[ぁ-ん]\.", text)):
        return text
    widths = [2 * len(line) - len(line.encode("ascii", "ignore")) for line in lines]
    margin = max(widths) - RAGGEDNESS
    is_full = [
        width >= margin and not line.rstrip().endswith(("。", "."))
        for line, width in zip(lines, widths, strict=True)
    ]
    if margin < NARROWEST_MARGIN or sum(is_full[:-1]) < 2:
        return text
    joints = (
        " " * (line[-1:].isascii() and not (line[-1:] + after[0]).isdigit())
        if full and after and not ITEM.match(after) and after[0] not in STARTS_AN_ITEM
        else "\n"
        for line, after, full in zip(lines, lines[1:], is_full, strict=False)
    )
    return "".join(line + joint for line, joint in zip(lines, [*joints, ""], strict=True))


def wraps(before: str, after: str, lexicon: Lexicon, *, punctuated: bool) -> bool:
    """Whether the sentence in the line `before` goes on in the line `after`.

    `punctuated` says that the writer uses full stops, and would have put one here.
    """
    if (
        not before
        or not after
        or before[-1] in "。!?】;>"
        or after[0] in STARTS_AN_ITEM
        or ITEM.match(after)
        or lexicon["numbered_lesion"].match(after)
    ):
        return False
    if (
        before[-1] in "、(・:/"
        or after[0] in "、。)"
        or (punctuated and before.endswith(ATTRIBUTIVE))
    ):
        return True
    if lexicon["place_alone"].fullmatch(before) and lexicon["noun_alone"].match(after):
        return True
    before, joined = before[-CONTEXT:], before[-CONTEXT:] + after[:CONTEXT]
    cut = len(before)
    compounds = (lexicon["compound"].match(joined, start) for start in range(cut))
    if any(compound and compound.end() > cut for compound in compounds):
        return True
    if (before[-1].isascii() and after[0].isascii()) or (
        before.endswith(("結節", "腫瘤")) and not "ぁ" <= after[0] <= "ん"
    ):
        return False
    if not punctuated and before.endswith(("あり", "なし")) and not "ぁ" <= after[0] <= "ん":
        return False
    return _leans_across(joined, cut)


def _leans_across(text: str, cut: int) -> bool:
    end = 0
    for previous, word in pairwise(tagger()(text)):
        end += len(previous.white_space) + len(previous.surface)
        if end == cut:
            leaning = previous.feature.pos1
            is_adjectival = leaning == "助動詞" and previous.surface in ("な", "で")
            return is_adjectival or leaning in NEEDS_NEXT or word.feature.pos1 in NEEDS_PREVIOUS
    return True  # No word starts at the cut, so it fell inside one.
