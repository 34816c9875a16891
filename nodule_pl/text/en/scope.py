"""Whether an English term is affirmed, denied or left open."""

import re
from collections.abc import Iterator

from nodule_pl.labels.lung import INTERNAL
from nodule_pl.text.reading.grammar import Cue, Stance, Term
from nodule_pl.text.reading.lexicon import Lexicon
from nodule_pl.text.reading.statements import OPACITY_TERMS

# How far back a denial or a doubt is looked for.
REACH = 250
ANSWERS = {
    Stance.OPEN: "answered_open",
    Stance.DENIED: "answered_no",
    Stance.AFFIRMED: "answered_yes",
}
PREDICATES = [
    (Stance.OPEN, "predicate_doubts", "doubt_after"),
    (Stance.DENIED, "predicate_denies", "denial_after"),
]
NOUN_ENDING = re.compile(
    r"(?:ions?|ity|ities|grams?|ium|tags?|calcs?|ing|notch|spicul[ae]+s?|component|core|burrs?|signs?|ment|ness)$"
)
AFFIX = re.compile(r"(?:non ?|less than )$")
Verdict = tuple[Stance, Cue | None]


def terms(name: str, clause: str, lexicon: Lexicon) -> Iterator[Term]:
    for found in lexicon[name].finditer(clause):
        verdict: Verdict
        if re.search(r"(?<!could )\bnot\b", found[0]):
            verdict = Stance.DENIED, Cue("denial", "not")
        elif clause == f"{found[0]}:":  # A form's question was left blank.
            verdict = Stance.OPEN, Cue("answered_open", ":")
        elif choice := _other_choice(name, clause, found, lexicon):
            verdict = Stance.OPEN, Cue("doubt", choice)
        else:
            verdict = _judge(clause, found, lexicon)
        before = clause[max(found.start() - 30, 0) : found.start()]
        yield Term(name, verdict[0], lexicon.finds("tentative", before), found[0], verdict[1])


def stance(clause: str, term: re.Match[str], lexicon: Lexicon) -> Stance:
    return _judge(clause, term, lexicon)[0]


def _judge(clause: str, term: re.Match[str], lexicon: Lexicon) -> Verdict:
    if clause.startswith(" free", term.end()):
        return Stance.DENIED, Cue("denial", "free")
    if affix := AFFIX.search(clause, max(term.start() - 10, 0), term.start()):
        return Stance.DENIED, Cue("denial", affix[0].strip())
    if ", as " in clause and (denial := lexicon["denied_likewise"].search(clause, 0, term.end())):
        return Stance.DENIED, Cue("denial", denial[0])
    if question := _open_question(clause, term, lexicon):
        return Stance.OPEN, Cue("doubt", question)
    denial_before = _cue_before("denial", clause, term, lexicon)
    for verdict, entry in ANSWERS.items():
        if answer := lexicon[entry].match(clause, term.end()):
            if verdict is not Stance.AFFIRMED:
                return verdict, Cue(entry, answer[0].strip(" :="))
            if not denial_before or "+" in answer[0]:
                return verdict, None
    if doubt := _cue_before("doubt", clause, term, lexicon):
        return Stance.OPEN, doubt
    if denial_before:
        return Stance.DENIED, denial_before
    for verdict, entry, cue_entry in PREDICATES:
        predicate = lexicon[cue_entry].search(clause, term.end()) and lexicon[entry].match(
            clause, term.end()
        )
        if predicate and _is_subject(term, predicate, lexicon):
            return verdict, Cue(cue_entry, predicate["cue"])
    return Stance.AFFIRMED, None


def _open_question(clause: str, term: re.Match[str], lexicon: Lexicon) -> str:
    """As in "whether or not it is cavitated", or "spiculation would be worrying"."""
    if not lexicon.finds("hint_of_a_question", clause):
        return ""
    if lexicon["lesion_by_name"].fullmatch(term[0]) or _describes_a_lesion(clause, term, lexicon):
        return ""
    if question := lexicon["inside_a_question"].search(clause, 0, term.start()):
        return question["cue"]
    is_bare = lexicon["bare_subject"].fullmatch(clause, 0, term.start())
    supposed = is_bare and lexicon["would"].match(clause, term.end())
    return supposed["cue"] if supposed else ""


def _cue_before(entry: str, clause: str, term: re.Match[str], lexicon: Lexicon) -> Cue | None:
    """The last such cue before the term, if it still holds there."""
    *_, cue = [None, *lexicon[entry].finditer(clause, max(term.start() - REACH, 0), term.end())]
    if cue is None or cue.end() > term.start():
        return None
    # "No cavitary change" denies the cavity, but "no nodule growth" denies only the growth.
    pseudo = lexicon["pseudo_denial"].match(clause, cue.start())
    if pseudo and (pseudo.end() <= term.start() or lexicon["grows"].match(clause, term.start())):
        return None
    if re.search(r"[:=] ?\(?$", clause[: cue.start()]) and re.match(
        r"\)? ?[,;]", clause[cue.end() :]
    ):
        return None  # It was the answer to the question before.
    auxiliary = lexicon["auxiliaries"].match(clause, cue.end(), term.start())
    between = clause[auxiliary.end() if auxiliary else cue.end() : term.start()]
    if cue[0] == "whether" and lexicon["definite"].match(between.lstrip()):
        return None  # The question is not about the words before "the nodule".
    if lexicon.finds("new_statement", between) or not _is_same_list(between, clause, term, lexicon):
        return None
    return Cue(entry, cue[0])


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
    rest = lexicon["new_statement"].split(clause[term.end() :])[0]
    if joints[-1] in ("or", "nor", "/") or (joints[-1] == "," and re.search(r"\bn?or\b", rest)):
        return not re.search(r"\b(?:no|not|without)\b", rest) or joints[-1] != ","
    if lexicon["is_present"].match(clause, term.end()):
        return False
    if between.rstrip().endswith((",", "and")) and NOUN_ENDING.search(term[0]):
        return True
    # "Free of consolidation, spiculated nodules and masses".
    items = f"{between}{term[0]}{rest}"
    return bool(
        lexicon["closed_list"].fullmatch(items) and not lexicon.finds("sets_an_item_apart", items)
    )


def _describes_a_lesion(clause: str, term: re.Match[str], lexicon: Lexicon) -> bool:
    """In "the calcified nodule is no longer seen" the predicate is the nodule's."""
    is_noun = lexicon["any_lesion"].fullmatch(term[0])
    return not is_noun and bool(lexicon["up_to_a_lesion"].match(clause, term.end()))


def _is_subject(term: re.Match[str], predicate: re.Match[str], lexicon: Lexicon) -> bool:
    """In "it is solid and fat is absent" the predicate is not the term's."""
    if _describes_a_lesion(term.string, term, lexicon):
        return False
    statement = lexicon["statement_break"].split(term.string[: term.start()])[-1]
    *governors, since = lexicon["governor"].split(statement)
    is_last_object = "," not in since and ", and " in predicate[0]
    return not governors or bool(re.search(r",|\b(?:and|that)\b", since) and not is_last_object)


def _other_choice(name: str, clause: str, term: re.Match[str], lexicon: Lexicon) -> str:
    """A nodule that is "solid or part solid" is neither for certain."""
    if name in INTERNAL and " v" in clause:
        before, after = "finding_versus", "versus_finding"
    elif name in OPACITY_TERMS and (" or " in clause or " v" in clause):
        before, after = "opacity_or", "or_opacity"
    else:
        return ""
    choice = lexicon[before].search(clause, 0, term.start()) or lexicon[after].match(
        clause, term.end()
    )
    return choice[0].strip() if choice and not _cue_before("denial", clause, term, lexicon) else ""
