"""Leaving out what an English sentence says of earlier studies."""

import re

from nodule_pl.text.reading.lexicon import Lexicon

STUDY = r"(?:{earlier} (?:\w+ ){0,2}?{study}|prior|baseline|{date})"
THEN = (
    rf"(?:(?:on|in|at) (?:the |his |her |an? )?{STUDY}"
    r"|\w+ (?:years?|months?) (?:ago|earlier)|last time)"
)
BACK_TO_NOW = r"(?=[,;)]|$| \(| (?:and |but )?(?:is |has |it is )?{now}| (?:and|but) {verb}| with )"
PAST = [
    # (previously 11 mm on image 40)
    r"(?:(?<=\()|[;,] )(?![^()]*{now})"
    r"(?:(?:was|from)\b|[^(),;]*?(?:{formerly}|{earlier}))[^()]*(?=\))",
    # from prior (image 265), now image 249
    r"(?:(?<=prior )|(?<=study )|(?<=exam )|(?<=ct ))\([^()]*\)(?=.*{now}.*\d)",
    # 11 mm on the prior study
    r"(?:(?:compared (?:to|with)|from|was|measur\w+|versus|vs) )?{about}{size}(?: \([^()]*\))?"
    r"(?: in \w+)? (?:" + THEN + r"|{formerly}(?! {size}| {recalled}| measur))",
    # the previously cavitary nodule
    r"{formerly} (?!{recalled}|measur)(?:(?!{verb})[\w.]+ ){1,4}?"
    r"(?=(?:(?:right|left) )?(?:{lobe} )?(?:{lesion}|lesion))",
    # previously 11 mm
    r"{formerly},? (?!{recalled}(?! as)|{verb})(?:(?!{lesion}).)*?" + BACK_TO_NOW,
    # was solid on the prior study
    r"(?:was|were|had|appeared) (?!not |{recalled}|also )(?:(?!{now}|{lesion})[^,;])*? "
    rf"(?:{THEN}|{{formerly}})",
    # prior size: 11 mm
    r"(?:prior|previous|baseline|nadir)(?: size| measurement)?(?::| =)? {about}{size}",
    # changed from ground glass to part solid
    r"(?<=ed )from (?:an? )?(?:pure )?(?:{glass}|solid|{part_solid})(?: {lesion})?(?= (?:in)?to)",
]
# "On the prior study it was cavitary", or "the baseline CT showed".
OPENS_IN_THE_PAST = (
    rf"(?:\([a-z]\) )?(?:(?:{THEN}|{{formerly}}(?! {{recalled}}))"
    r"(?=.* (?:was|were|had|measured|showed)\b)"
    r"|(?:the )?{earlier} (?:\w+ )?{study} (?:\S+ ){0,3}?"
    r"(?:show(?:s|ed)|demonstrate[sd]|revealed|had|described))"
)


def present_tense(sentence: str, lexicon: Lexicon) -> str:
    if not lexicon[r"{formerly}|{earlier}|{date}|ago|was|from"].search(sentence):
        return sentence
    if opening := lexicon[OPENS_IN_THE_PAST].match(sentence):
        now = lexicon["{now}|but|and has"].search(sentence, opening.end())
        return f"it {sentence[now.end() :].lstrip(' ,').removeprefix('it ')}" if now else ""
    for pattern in PAST:
        sentence = lexicon[pattern].sub("", sentence)
    return re.sub(r" +(?=[ ,])| ?\(\W*\)", "", sentence)


def without_own_date(sentences: list[str], lexicon: Lexicon) -> list[str]:
    """Where "the initial CT showed a mass" is all that is said, that study is the subject."""
    last = sentences[-1]
    opening = lexicon[OPENS_IN_THE_PAST].match(last)
    if not opening or lexicon["previous|prior|{formerly}"].search(opening[0]):
        return sentences
    if any(map(lexicon["lesion"].search, sentences[:-1])):
        return sentences
    return [*sentences[:-1], last[opening.end() :].lstrip(" ,")]
