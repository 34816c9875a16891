"""Whether an English term is affirmed, denied or left open."""

import re
from collections.abc import Iterator

from nodule_pl.text.reading.grammar import Stance, Term
from nodule_pl.text.reading.lexicon import Lexicon
from nodule_pl.text.reading.statements import OPACITY_TERMS

# How far back a denial or a doubt is looked for.
REACH = 250
# "Calcification: no", "cavity (-)" and "spiculation = absent".
ASKED = r"(?:[ /](?:{margin}|sign|formation|present|pattern|size|within|\(s\)|or \w+|(?<=/)\w+))*"
ANSWER_END = r"(?= ?(?:$|[,;.)/(]|\w+(?: \w+)?:))"
ASKS = r" ?(?:[:=?]+|- ) ?\(?"
ANSWERS = {
    Stance.OPEN: rf"{ASKED}(?:{ASKS}{{open_answer}}| ?\(?\?\)?(?!:? ?(?:yes|no))| ?\(\+/?-\))",
    Stance.DENIED: (
        rf"{ASKED}(?:{ASKS}(?:{{no_answer}}(?![/\d.]| ?[cm]m)|[-×](?! ?\w))"
        rf"| ?\((?:-|{{no_answer}})\)| ?(?:{{no_answer}}|-ve|-){ANSWER_END})"
    ),
    Stance.AFFIRMED: rf"{ASKED} ?(?:[:=?]|\(\+\)|\+|(?:is )?present$)",
}
# These end the reach of a denial before them.
NEW_STATEMENT = (
    r"[;:)]| - |{contrast}|which|there|{verb}|(?<!associated )with|w/(?!o)|and (?:an?|the|its?)"
    r"|(?:in|within|inside|from|by) (?:{definite}|an?)|of {definite}|{action}"
)
# What may stand between a denial and its object: "does not appear to contain", "none of them has".
AUXILIARY = (
    r"(?: of (?:the following:?|\w+)| (?:it|this|they|there|lung|nodule|lesion)(?= {verb}))?"
    r"(?: (?:\w+ly|to|be|been|seem|{verb}|(?:accompanied|associated) (?:by|with)))*"
)
NOUN_ENDING = re.compile(
    r"(?:ions?|ity|ities|grams?|ium|tags?|calcs?|ing|notch|spicul[ae]+s?|component|core)$"
)
# The rest of a list, and where it lies, may stand between a term and its predicate.
TO_PREDICATE = (
    r"(?:(?!{verb}|\b(?:but|with|which|and an?|and the)\b|, (?:an?|the|no)\b)[^;:()]|that may be)*?"
)
PREDICATE = r"(?:(?:{verb}|been|\w+ly|also|now|all|both|since) )*"


def terms(name: str, clause: str, lexicon: Lexicon) -> Iterator[Term]:
    for found in lexicon[name].finditer(clause):
        if re.search(r"\bnot\b", found[0]):
            verdict = Stance.DENIED
        elif _is_one_of_two(name, clause, found, lexicon):
            verdict = Stance.OPEN
        else:
            verdict = stance(clause, found, lexicon)
        before = clause[max(found.start() - 30, 0) : found.start()]
        yield Term(name, verdict, lexicon.finds("tentative", before))


def stance(clause: str, term: re.Match[str], lexicon: Lexicon) -> Stance:
    if clause.startswith(" free", term.end()) or clause.endswith(
        ("non", "non ", "less than "), 0, term.start()
    ):
        return Stance.DENIED
    if lexicon["(?:{denial}|absent), as (?:is|are) .*"].search(clause, 0, term.end()):
        return Stance.DENIED
    is_denied = _is_in_scope("denial", clause, term, lexicon)
    for verdict, pattern in ANSWERS.items():
        is_answered = lexicon[pattern].match(clause, term.end())
        if is_answered and not (verdict is Stance.AFFIRMED and is_denied):
            return verdict
    if _is_in_scope("doubt", clause, term, lexicon):
        return Stance.OPEN
    if is_denied:
        return Stance.DENIED
    if not _describes_a_lesion(clause, term, lexicon) and _is_subject(clause, term, lexicon):
        for verdict, name in ((Stance.OPEN, "doubt_after"), (Stance.DENIED, "denial_after")):
            if lexicon[f"{TO_PREDICATE}{PREDICATE}{{{name}}}"].match(clause, term.end()):
                return verdict
    return Stance.AFFIRMED


def _is_in_scope(cue_name: str, clause: str, term: re.Match[str], lexicon: Lexicon) -> bool:
    """Whether the last such cue before the term still holds there."""
    *_, cue = [None, *lexicon[cue_name].finditer(clause, max(term.start() - REACH, 0), term.end())]
    if (
        cue is None
        or cue.end() > term.start()
        or lexicon["pseudo_denial"].match(clause, cue.start())
    ):
        return False
    if re.search(r"[:=] ?\(?$", clause[: cue.start()]) and re.match(
        r"\)? ?[,;]", clause[cue.end() :]
    ):
        return False  # It was the answer to the question before.
    auxiliary = lexicon[AUXILIARY].match(clause, cue.end(), term.start())
    between = clause[auxiliary.end() if auxiliary else cue.end() : term.start()]
    if lexicon[NEW_STATEMENT].search(between):
        return False
    return _is_same_list(between, clause, term, lexicon)


def _is_same_list(between: str, clause: str, term: re.Match[str], lexicon: Lexicon) -> bool:
    """In "no cavity, calcification or fat" the denial goes on. In "no cavity, smooth" it ends."""
    joints = re.findall(r",|\b(?:and|n?or)\b|/", between)
    if not joints:
        # Notes have no commas: "no calcification spiculated".
        follows_a_noun = NOUN_ENDING.search(between.strip()) and not between.endswith("ing ")
        return not (
            follows_a_noun
            and not NOUN_ENDING.search(term[0])
            and not lexicon["lesion"].match(term[0])
        )
    rest = lexicon[NEW_STATEMENT].split(clause[term.end() :])[0]
    if joints[-1] in ("or", "nor", "/") or (joints[-1] == "," and re.search(r"\bn?or\b", rest)):
        return not re.search(r"\b(?:no|not|without)\b", rest) or joints[-1] != ","
    is_bare_noun = between.rstrip().endswith((",", "and")) and NOUN_ENDING.search(term[0])
    return bool(
        is_bare_noun and not lexicon[r" ?(?:{verb} )?{yes_answer}"].match(clause, term.end())
    )


def _describes_a_lesion(clause: str, term: re.Match[str], lexicon: Lexicon) -> bool:
    """In "the calcified nodule is no longer seen" the predicate is the nodule's."""
    is_noun = lexicon["{lesion}|{possible_lesion}"].fullmatch(term[0])
    return not is_noun and bool(
        lexicon[r"(?: (?!and|or|in|of|within|inside)\w+){0,4}? {lesion}"].match(clause, term.end())
    )


def _is_subject(clause: str, term: re.Match[str], lexicon: Lexicon) -> bool:
    """In "it is solid and fat is absent" the predicate is not the term's."""
    statement = lexicon["[;:]|{contrast}"].split(clause[: term.start()])[-1]
    *governors, since = lexicon["{verb}|with"].split(statement)
    return not governors or bool(re.search(r",|\b(?:and|that)\b", since))


def _is_one_of_two(name: str, clause: str, term: re.Match[str], lexicon: Lexicon) -> bool:
    """A nodule that is "solid or part solid" is neither for certain."""
    if name not in OPACITY_TERMS or _is_in_scope("denial", clause, term, lexicon):
        return False
    opacity, joint = "(?:{solid}|{part_solid}|{ground_glass})", " (?:or|versus|vs) (?:an? )?"
    before = lexicon[f"{opacity}{joint}$"].search(clause, 0, term.start())
    return bool(before or lexicon[f"{joint}{opacity}"].match(clause, term.end()))
