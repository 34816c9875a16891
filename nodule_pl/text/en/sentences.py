"""From an English report to its normalised sentences."""

import re

from nodule_pl.patterns import compile_guarded
from nodule_pl.text.en.numbering import with_spaced_numbers
from nodule_pl.text.en.run_ons import cut_at_capitals, is_unpunctuated, statements
from nodule_pl.text.reading.characters import fold
from nodule_pl.text.reading.lexicon import Lexicon

# Each of these opens with a plain character, which `re` finds far faster than a look-behind.
HYPHEN = re.compile(r"-(?:(?<=[a-z]-) ?(?=[a-z])|(?<=\d-) ?(?=[cm]m)|(?<=[cm]m-)(?=\w))")
HAS_A_LEADER = re.compile(r"[-._>](?:\.\.|--|___|>)")
LEADER = re.compile(r"(?: \.{3,}|\.{4,}|(?<=[a-z)]) ?(?:-{3,}|_{4,}|>>)(?= ?[\w+-]))[ :]*")
ABBREVIATIONS = (
    "vs approx e.g i.e dr fig im img se ser rt lt prev incl max abt "
    "spic nod pl irreg cav ant sup inf lat seg lobul sol mid post med diam"
)
NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in ABBREVIATIONS.split())
NOT_A_BULLET = r"(?<!^\d\.)(?<!^\d\d\.)(?<!\. \d\.)"
# Not a decimal point, nor the one in "no. 5".
FULL_STOP = (
    rf"\.{NOT_ABBREVIATED}{NOT_A_BULLET}"
    + r"(?:(?! ?\d)|(?<!\bno\.)(?= )|(?<=[a-z]{3}\.))(?![a-z]\.)"
)
ANSWER = (
    r"(?:(?:a|ans|answer):"
    r"|(?:yes|no|[yn]|none|present|absent|neg\w*|pos\w*|true|false|nil|not \w+)(?:$|[,.;]| [-(]))"
)
QUOTE = r"(?<![^ .].)(?= )"
SENTENCE_END = re.compile(rf"{FULL_STOP}|!|•|·|▪|\"{QUOTE}|“{QUOTE}|”{QUOTE}")
# A sentence also ends at these spaces.
NEXT_SENTENCE = compile_guarded(
    rf" (?:(?<=\? )(?=[a-z])(?!{ANSWER})|(?<!other )(?<!ional )(?<!ental )"
    r"(?=(?:findings|impression|conclusion|comparison|technique|recommendations?):))"
)
# Where sentences begin with capitals, these full stops only mark an abbreviation.
ABBREVIATING = re.compile(
    r"\.(?:(?:(?<=[cm]m\.)|(?<=\b[RL]\.))(?= [a-z])"
    r"|(?<=[a-z]\.)(?= (?:or|and|of|with|nod\w*)\b))"
)
BULLET = re.compile(r"[-*•·▪>] |\(?\d{1,2}[.)] |\(?(?:[a-z]|[ivx]{2,4})\) |[ivx]{1,4}\. ")
QUESTION = re.compile(r"[A-Za-z#][\w /&,#()-]{0,40}(?::(?!\d)|\?|\.{4}|-{4}|>>)")
OPENS_A_SENTENCE = re.compile("(?:THERE|THE|AN?|NO) ")
# A form's line: "Where? Left lower lobe".
ANSWERED = re.compile(r"^([^.?\n]{3,50})\?[ >-]* (?=[^.?\n]{1,40}\.?$)", re.MULTILINE)
# Another: "Spiculated ~~~ no".
YES_OR_NO = re.compile(
    r"^(?!.{0,40}\b(?:is|are|with|and|has|shows)\b)"
    r"([a-z][a-z -]{1,38}[a-z])[-=~/*_>. ]+(?=(?:yes|no|y|n)$)",
    re.MULTILINE | re.IGNORECASE,
)
# No line of a report ends in one of these by choice.
DANGLING = re.compile(
    r"(?:\w-|[,(/]|\b(?:an?|the|of|in|on|at|to|and|or|with|without|is|are|was|were|has|not|by|for"
    r"|(?<![:.?=-] )(?<![:.?=-])no|from|right|left|ground|images?|series|(?<=[\dm] )x|measur\w+))$",
    re.IGNORECASE,
)
# A hyphen at the end of a line breaks a word, unless it follows one of these.
WHOLE_WORDS = "upper|middle|lower|right|left|well|ill|ground|part|soft|air|thick|thin|pleural|[cm]m"
BROKEN_WORD = re.compile(rf"\b(?!(?:{WHOLE_WORDS})-)([a-z]+)- *\n *(?=[a-z])", re.IGNORECASE)
HYPHEN_AT_THE_MARGIN = re.compile("- *\n")
# A line this long, and within a word of the longest, was ended by the margin and not by the writer.
FULL_LINE, LONGEST_WORD = 45, 20


def normalise(text: str) -> str:
    return _normalised(fold(text))


def _normalised(folded: str) -> str:
    text = folded.lower().replace("’", "'").replace("`", "'")
    return HYPHEN.sub(" ", LEADER.sub(": ", text) if HAS_A_LEADER.search(text) else text)


def split_lines(text: str, lexicon: Lexicon) -> list[list[str]]:
    folded = with_spaced_numbers(fold(text))
    if HYPHEN_AT_THE_MARGIN.search(folded):  # Far quicker to look for than the word before it.
        folded = BROKEN_WORD.sub(r"\1", folded)
    for question in (ANSWERED, YES_OR_NO) if "\n" in folded else ():
        with_colons, count = question.subn(r"\1: ", folded)
        folded = with_colons if count > 1 else folded
    lines = [line.strip() for line in folded.split("\n")]
    punctuated, joined = bool(re.search(r"[A-Za-z)]\.(?:\s|$)", text)), [lines[:1]]
    full = max(FULL_LINE, max(map(len, lines)) - LONGEST_WORD)
    for line in lines[1:]:
        if (
            punctuated
            and len(joined) > 1
            and joined[-1] == [""]
            and _spans_a_gap(joined[-2][-1], line)
        ):
            joined.pop()
        if _wraps(joined[-1][-1], line, full, punctuated=punctuated):
            joined[-1].append(line)
        else:
            joined.append([line])
    if not is_unpunctuated(folded):
        return [_sentences(" ".join(line)) for line in joined]
    return [
        [
            statement
            for run_on in _sentences(cut_at_capitals(" ".join(line)))
            for statement in statements(run_on, lexicon)
        ]
        for line in joined
    ]


def _sentences(line: str) -> list[str]:
    text = _normalised(line if line.islower() else ABBREVIATING.sub("", line))
    return [
        sentence
        for part in SENTENCE_END.split(text)
        for piece in (NEXT_SENTENCE.split(part) if ":" in part or "?" in part else [part])
        if (sentence := piece.strip())
    ]


def _spans_a_gap(before: str, after: str) -> bool:
    """Some exports put a blank line after every line, even in the middle of a sentence."""
    is_cut_short = before[-1:].isalnum() and before.count(" ") > 3
    return is_cut_short and after[:1].islower() and not QUESTION.match(after)


def _wraps(before: str, after: str, full: int, *, punctuated: bool) -> bool:
    """Whether the line `after` goes on with the line `before`."""
    if not before or not after or BULLET.match(after):
        return False
    if DANGLING.search(before[-12:]):
        return True
    if QUESTION.match(after):
        return False
    if before.endswith(":"):
        return len(after) < FULL_LINE / 2 and not re.search(r"\d.*[,;(]", after)  # A form's answer.
    if not punctuated:
        return after[0].islower() and len(before) >= FULL_LINE
    if before.isupper() and after.isupper():
        is_over = before.endswith(".") or (QUESTION.match(before) and OPENS_A_SENTENCE.match(after))
        return len(before) >= FULL_LINE / 2 and not is_over
    starts_afresh = after[0].isupper() and after[1:2].islower()
    return after[0].islower() or (len(before) >= full and not starts_afresh)
