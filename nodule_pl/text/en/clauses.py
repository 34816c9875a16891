"""Cutting an English sentence where its subject changes."""

import re
from dataclasses import dataclass

from nodule_pl.places import SIZE, find_place
from nodule_pl.text.en.nouns import OTHER, Noun
from nodule_pl.text.reading.lexicon import Lexicon
from nodule_pl.text.reading.statements import ANY_TERM

ANY_NOUN = f"{{lesion}}|{{possible_lesion}}|{OTHER}"
# A relation and its objects, up to where the sentence returns to its subject.
OBJECT_END = r"{verb}|{conjunction}|\b(?:in|at|within|without|or|there|which|that)\b|{action}"
OBJECT = rf"(?:(?!{OBJECT_END})[^,;()])*"
NEXT_OBJECT = r"(?:, |,? ?and |,? ?or )(?=(?:the )?(?:\w+ ){0,3}(?:{other_structure}|bronchus))"
RELATED = rf"{{relation}} {OBJECT}(?:{NEXT_OBJECT}{OBJECT})*"
JOINT = (
    r"(?P<kept>{reading}|{relation}|compared with|\d(?:,| and )\d|\((?:(?!{lesion})[^()])*\))"
    r"|[;,] ?(?:{conjunction} )?|(?<![:=] )(?=no )|{conjunction} | - "
)
HAZE = "consolidation|opacit(?:y|ies)|densities|gg[oa]s?|{glass}"
LIST_HEADING = (
    r"(?:[a-z]+ ){0,4}(?:nodules|masses): (?!\(?(?:{no_answer}|{yes_answer}|{open_answer}))"
)
# The first noun phrase ends at one of these.
PHRASE_END = r"{verb}|{participle}|{preposition}|{relation}|{reading}|[:(]"
# "A cluster of nodules" and "an area of atelectasis" are about what follows.
LEAD_IN = (
    r"(?: ?(?:_|{opener}|(?:\w+ ){0,3}{collective} of|(?:the )?(?:previously|above) {recalled}),?)*"
    " ?"
)


@dataclass
class Piece:
    """What lies between two joints. `subject` is the noun of its first noun phrase, if known."""

    joint: str
    text: str
    subject: re.Match[str] | None

    def __str__(self) -> str:
        return self.joint + self.text


def split_clauses(sentence: str, lexicon: Lexicon) -> list[str]:
    """A lesion's clause has all that describes it, and not the other findings that go with it."""
    if heading := lexicon[LIST_HEADING].match(sentence):
        return [heading[0].strip(), *split_clauses(sentence[heading.end() :], lexicon)]
    clauses: list[list[Piece]] = [[]]
    dropping = False
    for piece in _pieces(_without_relations(sentence, lexicon), lexicon):
        clause = clauses[-1]
        said = "".join(map(str, clause))
        if _starts_a_clause(piece, said, lexicon):
            clauses.append([*_take_lead_up(clause, lexicon), piece])
            dropping = False
        elif _is_other(piece, lexicon) and _describes_a_lesion(said, lexicon):
            _take_lead_up(clause, lexicon)
            clause.append(Piece(", ", _what_returns(piece, lexicon), None))
            dropping = True
        elif not (dropping and re.match(r",? ?(?:with|which|containing) ", str(piece))):
            clause.append(piece)
            dropping = False
    texts = (clause[0].text + "".join(map(str, clause[1:])) for clause in clauses if clause)
    return [stripped for text in texts if (stripped := text.strip(" ,_"))]


def _without_relations(sentence: str, lexicon: Lexicon) -> str:
    """Blanks out what only locates the subject, as in "abutting the calcified aorta"."""

    def blank(phrase: re.Match[str]) -> str:
        words = phrase[0]
        if lexicon["{pleural_indentation}|{air_bronchogram}"].search(words):
            return words
        if lesion := lexicon["lesion"].search(words):
            # "Distal to a 4 cm mass" is how some reports first name it.
            is_known = lexicon.finds("definite", Noun.at(lesion, lexicon).modifiers)
            return "_ " if is_known and not SIZE.search(words) else f"; {words}"
        is_placed_elsewhere = find_place(words) and find_place(sentence.replace(words, "")).lobe
        if is_placed_elsewhere or lexicon[f"{OTHER}|{ANY_TERM}"].search(words):
            return "_ "
        return words

    # In "calcification along the aorta", nothing else says whose it is.
    is_of_a_lesion = lexicon.finds(
        "{lesion}|{possible_lesion}|{of_a_nodule}|it|^{inside}", sentence
    )
    return lexicon[RELATED].sub(blank, sentence) if is_of_a_lesion else sentence


def _pieces(sentence: str, lexicon: Lexicon) -> list[Piece]:
    pieces, joint, start = [], "", 0
    for cut in [*(cut for cut in lexicon[JOINT].finditer(sentence) if not cut["kept"]), None]:
        text = sentence[start : cut.start() if cut else None]
        if text.strip() or cut is None:
            pieces.append(Piece(joint, text, _subject(text, lexicon)))
            joint = ""
        if cut:
            joint, start = joint + cut[0], cut.end()
    return pieces


def _subject(text: str, lexicon: Lexicon) -> re.Match[str] | None:
    lead_in = lexicon[r".*?(?:there (?:is|are)|{relation}(?= (?:an?|the) ))"].match(
        text
    ) or lexicon[LEAD_IN].match(text)
    start = lead_in.end() if lead_in else 0
    end = lexicon[PHRASE_END].search(text, start)
    for kind in ("lesion", OTHER, "possible_lesion"):
        noun = lexicon[kind].search(text, start)
        if noun and not (end and end.start() <= noun.start()):
            return noun
    return None


def _describes_a_lesion(said: str, lexicon: Lexicon) -> bool:
    """Not one that denies it, as "no nodule or effusion is seen" does."""
    noun = lexicon["{lesion}|lesions?"].search(said)
    return bool(noun and not _is_a_bare_list(said, lexicon))


def _is_a_bare_list(said: str, lexicon: Lexicon) -> bool:
    """Such as "consolidation, nodules", which waits for its predicate, or "no mass"."""
    if lexicon["denial"].search(said) and not lexicon["pseudo_denial"].search(said):
        noun = lexicon["lesion"].search(said)
        return not noun or bool(lexicon["denial"].search(said, 0, noun.start()))
    return not (
        lexicon[r"{verb}|{article}|{preposition}|{lobe}|\d"].search(said)
        or lexicon[ANY_TERM.replace("|{ground_glass}", "")].search(said)
    )


def _starts_a_clause(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    if not lexicon[ANY_NOUN].search(said):
        is_item = SIZE.search(said) and piece.subject is None
        return bool(is_item and _is_next_of_a_list(piece, said, lexicon))
    if piece.subject is None:
        return _is_next_of_a_list(piece, said, lexicon)
    is_break = ";" in piece.joint or "there " in piece.text or "-" in piece.joint
    if lexicon["lesion"].fullmatch(piece.subject[0]):
        is_bare = not lexicon[r"{article}|{opener}|\d|but"].search(
            piece.joint + piece.text[: piece.subject.start()]
        )
        is_specific = SIZE.search(piece.text) or find_place(piece.text).lobe
        continues = is_bare and (piece.text.startswith("as are") or _is_a_bare_list(said, lexicon))
        return is_break or bool(is_specific) or not continues or piece.joint.endswith("with ")
    if _is_other(piece, lexicon):
        has_own_verb = lexicon["verb"].search(piece.text) and lexicon["verb"].search(said)
        return is_break or bool(
            has_own_verb and "with" not in piece.joint and not _is_a_bare_list(said, lexicon)
        )
    is_new = (
        is_break
        or lexicon["an?|another"].match(piece.text)
        or piece.subject[0].startswith("lesion")
    )
    return bool(
        is_new
        and find_place(piece.text)
        and (find_place(said) or not lexicon["lesion"].search(said))
    )


def _is_next_of_a_list(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    """As in "5 mm in the right upper lobe and 3 mm in the lingula"."""
    if not SIZE.search(piece.text) or lexicon["largest"].search(piece.text):
        return False
    is_placed = find_place(piece.text).lobe and find_place(said).lobe
    return bool(is_placed and SIZE.search(said))


def _is_other(piece: Piece, lexicon: Lexicon) -> bool:
    """Whether it is about another structure, or about haze or consolidation beside the lesion."""
    if piece.subject is None or lexicon["lesion"].fullmatch(piece.subject[0]):
        return False
    if lexicon[OTHER].match(piece.text, piece.subject.start()):
        own = lexicon["{pleural_indentation}|{air_bronchogram}|{spiculated}"].search(piece.text)
        return not (own and own.start() <= piece.subject.end())
    if not lexicon[HAZE].search(piece.text) or lexicon["{part}|rim"].search(piece.text):
        return False
    if lexicon["apart"].search(piece.text):
        return True
    # "With ground glass density" describes the lesion. After a comma, it is the next finding.
    is_listed = lexicon["{glass} (?:density|appearance|opacity)|{lobe}"].search(piece.text)
    return bool(
        is_listed
        and "with" not in piece.joint
        and not lexicon["of|has|is|in density"].search(piece.text)
    )


def _take_lead_up(clause: list[Piece], lexicon: Lexicon) -> list[Piece]:
    """Removes the last pieces if they are the next noun's: "and a smooth", "; in the lingula"."""
    for count in range(1, min(len(clause), 5)):
        first = clause[-count]
        if (
            first.subject
            or lexicon["{margin}|{participle}"].search(first.text)
            or "with" in first.joint
        ):
            break
        opens = lexicon[LEAD_IN + "(?:an?|another|several|multiple) "].match(first.text)
        is_unfinished = opens and not lexicon["preposition"].search(first.text, opens.end())
        is_fronted = (
            lexicon["(?:in|at|within|on) "].match(first.text) and first.joint.strip() != ","
        )
        if is_unfinished or (is_fronted and find_place("".join(map(str, clause[:-count])))):
            taken, clause[-count:] = clause[-count:], []
            return taken
    return []


def _what_returns(piece: Piece, lexicon: Lexicon) -> str:
    """In "a nodule with adjacent scarring in the lingula", the place is the nodule's too."""
    assert piece.subject is not None
    if "with" not in piece.joint:
        return ""
    returns = r"(?:in|at|within) the (?!.*{air_bronchogram}).*"
    if not lexicon["other_structure"].search(piece.text, 0, piece.subject.end()):
        returns += "|measuring .*"
    rest = lexicon[returns].search(piece.text, piece.subject.end())
    return rest[0] if rest else ""
