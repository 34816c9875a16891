"""Cutting an English sentence where its subject changes."""

import re
from dataclasses import dataclass

from nodule_pl.places import SIZE, find_place
from nodule_pl.text.en.nouns import Noun
from nodule_pl.text.reading.lexicon import Lexicon

INDEFINITE = re.compile(r"(?:an?|another)\b")
OPENS_WITH_A_PLACE = re.compile("(?:in|at|within|on) ")
ATTRIBUTES = re.compile(r"\b(?:of|has|is|in density)\b")
MEASURING = re.compile("measuring .*")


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
    if heading := lexicon["heading_of_nodules"].match(sentence):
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
        if lexicon["finding_with_a_neighbour"].search(words):
            return words
        if lesion := lexicon["lesion"].search(words):
            # "Distal to a 4 cm mass" is how some reports first name it.
            is_known = lexicon.finds("definite", Noun.at(lesion, lexicon).modifiers)
            return "_ " if is_known and not SIZE.search(words) else f"; {words}"
        is_placed_elsewhere = find_place(words) and find_place(sentence.replace(words, "")).lobe
        if (
            is_placed_elsewhere
            or lexicon.finds("other_thing", words)
            or lexicon.finds("any_term", words)
        ):
            return "_ "
        return words

    # In "calcification along the aorta", nothing else says whose it is.
    is_of_a_lesion = lexicon.finds("hint_of_a_lesion", sentence) or lexicon["inside"].match(
        sentence
    )
    return lexicon["related_phrase"].sub(blank, sentence) if is_of_a_lesion else sentence


def _pieces(sentence: str, lexicon: Lexicon) -> list[Piece]:
    pieces, joint, start = [], "", 0
    for cut in [*(cut for cut in lexicon["joint"].finditer(sentence) if not cut["kept"]), None]:
        text = sentence[start : cut.start() if cut else None]
        if text.strip() or cut is None:
            pieces.append(Piece(joint, text, _subject(text, lexicon)))
            joint = ""
        if cut:
            joint, start = joint + cut[0], cut.end()
    return pieces


def _subject(text: str, lexicon: Lexicon) -> re.Match[str] | None:
    lead_in = lexicon["late_lead_in"].match(text) or lexicon["lead_in"].match(text)
    start = lead_in.end() if lead_in else 0
    end = lexicon["subject_phrase_end"].search(text, start)
    for kind in ("lesion", "other_thing", "possible_lesion"):
        noun = lexicon[kind].search(text, start)
        if noun and not (end and end.start() <= noun.start()):
            return noun
    return None


def _describes_a_lesion(said: str, lexicon: Lexicon) -> bool:
    """Not one that denies it, as "no nodule or effusion is seen" does."""
    noun = lexicon["lesion_by_name"].search(said)
    return bool(noun and not _is_a_bare_list(said, lexicon))


def _is_a_bare_list(said: str, lexicon: Lexicon) -> bool:
    """Such as "consolidation, nodules", which waits for its predicate, or "no mass"."""
    if lexicon["denial"].search(said) and not lexicon["pseudo_denial"].search(said):
        noun = lexicon["lesion"].search(said)
        return not noun or bool(lexicon["denial"].search(said, 0, noun.start()))
    return not (
        lexicon["more_than_a_list"].search(said)
        or lexicon.finds("any_term", lexicon["ground_glass"].sub("", said))
    )


def _starts_a_clause(piece: Piece, said: str, lexicon: Lexicon) -> bool:
    if not lexicon["any_noun"].search(said):
        is_item = SIZE.search(said) and piece.subject is None
        return bool(is_item and _is_next_of_a_list(piece, said, lexicon))
    if piece.subject is None:
        return _is_next_of_a_list(piece, said, lexicon)
    is_break = ";" in piece.joint or "there " in piece.text or "-" in piece.joint
    if lexicon["lesion"].fullmatch(piece.subject[0]):
        is_bare = not lexicon["fresh_start"].search(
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
    is_new = is_break or INDEFINITE.match(piece.text) or piece.subject[0].startswith("lesion")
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
    if lexicon["other_thing"].match(piece.text, piece.subject.start()):
        own = lexicon["lesions_own"].search(piece.text)
        return not (own and own.start() <= piece.subject.end())
    if not lexicon["haze_noun"].search(piece.text) or lexicon["part_or_rim"].search(piece.text):
        return False
    if lexicon["apart"].search(piece.text):
        return True
    # "With ground glass density" describes the lesion. After a comma, it is the next finding.
    is_listed = lexicon["listed_haze"].search(piece.text)
    return bool(is_listed and "with" not in piece.joint and not ATTRIBUTES.search(piece.text))


def _take_lead_up(clause: list[Piece], lexicon: Lexicon) -> list[Piece]:
    """Removes the last pieces if they are the next noun's: "and a smooth", "; in the lingula"."""
    for count in range(1, min(len(clause), 5)):
        first = clause[-count]
        if (
            first.subject
            or lexicon.finds("margin", first.text)
            or lexicon.finds("participle", first.text)
            or "with" in first.joint
        ):
            break
        opens = lexicon["opens_a_noun_phrase"].match(first.text)
        is_unfinished = opens and not lexicon["preposition"].search(first.text, opens.end())
        is_fronted = OPENS_WITH_A_PLACE.match(first.text) and first.joint.strip() != ","
        if is_unfinished or (is_fronted and find_place("".join(map(str, clause[:-count])))):
            taken, clause[-count:] = clause[-count:], []
            return taken
    return []


def _what_returns(piece: Piece, lexicon: Lexicon) -> str:
    """In "a nodule with adjacent scarring in the lingula", the place is the nodule's too."""
    assert piece.subject is not None
    if "with" not in piece.joint:
        return ""
    rests = [lexicon["shared_place"].search(piece.text, piece.subject.end())]
    if not lexicon["other_structure"].search(piece.text, 0, piece.subject.end()):
        rests.append(MEASURING.search(piece.text, piece.subject.end()))
    return max((rest[0] for rest in rests if rest), key=len, default="")
