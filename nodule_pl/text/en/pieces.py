"""The stretches of an English sentence between its commas and conjunctions, and their subjects."""

import re
from dataclasses import dataclass

from nodule_pl.text.reading.lexicon import Lexicon

SUBJECTS = ("lesion", "other_thing", "possible_lesion", "haze")


@dataclass
class Piece:
    """What lies between two joints. `subject` is the noun that it is about, if that is known."""

    joint: str
    text: str
    subject: re.Match[str] | None

    def __str__(self) -> str:
        return self.joint + self.text


def pieces_of(sentence: str, lexicon: Lexicon) -> list[Piece]:
    cuts = [cut for cut in lexicon["joint"].finditer(sentence) if not cut["kept"]]
    if not cuts:
        return [Piece("", sentence, None)]
    pieces, joint, start = list[Piece](), "", 0
    for cut in [*cuts, None]:
        text = sentence[start : cut.start() if cut else None]
        if text.strip() or cut is None:
            pieces.append(Piece(joint, text, _subject(text, joint, lexicon) if pieces else None))
            joint = ""
        if cut:
            joint, start = joint + cut[0], cut.end()
    return pieces


def _subject(text: str, joint: str, lexicon: Lexicon) -> re.Match[str] | None:
    """The noun of its first noun phrase, or else one that it goes on to bring in."""
    if not any(lexicon.finds(kind, text) for kind in SUBJECTS):
        return None
    late = lexicon["late_lead_in"].search(text)
    lead_in = lexicon["lead_in"].match(text, late.end() if late else 0)
    start = lead_in.end() if lead_in else 0
    end = lexicon["subject_phrase_end"].search(text, start)
    for kind in SUBJECTS:
        noun = lexicon[kind].search(text, start)
        if noun and not (end and end.start() <= noun.start()):
            return noun
    if brings_in := lexicon["brings_in"].match(text):
        return lexicon["lesion"].search(text, brings_in.end())
    # "Calcification within the scar" is about the scar.
    finding = lexicon["has_findings"].search(text)
    holder = finding and lexicon["held_by"].search(text, finding.end())
    if not (finding and holder):
        return None
    # In "a nodule with calcification in the thyroid", the nodule lies there too.
    is_shared = "with" in joint and not text.startswith(" of ", finding.end())
    other = lexicon["other_lung" if is_shared else "other_thing"].search(text, holder.start())
    return other or lexicon["consolidation_word"].search(text, holder.start())
