"""Taking out what an export or a form added to a report: tags, escapes and unticked options."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from nodule_pl.patterns import compile_guarded
from nodule_pl.text.labeller import Span
from nodule_pl.text.reading.tables import rewritten_lines

BLOCK_TAGS = "br|p|div|li|ul|ol|tr|table|tbody|h[1-6]|hr|pre|body|html|section|dt"
INLINE_TAGS = "a|b|i|u|em|strong|span|font|mark|sup|sub|small|big|o:p|meta|head"
ATTRIBUTES = r"(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?"
MARKUP = compile_guarded(
    rf"(?P<nothing><!--.*?-->|<(?P<unseen>style|script)\b.*?</(?P=unseen)>"
    rf"|</?(?:{INLINE_TAGS}){ATTRIBUTES}>|</t[dh]>(?=\s*</tr)|<(?:t[dh]|/?dd){ATTRIBUTES}>|\\[HN]\\)"
    rf"|(?P<line></?(?:{BLOCK_TAGS}){ATTRIBUTES}>(?:\r?\n)?|_x000D_(?:_x000A_|\r?\n)?|_x000A_"
    r"|\\\.(?:br|sp\d*)\\|\\X0D\\(?:\\X0A\\)?|\\X(?:0D)?0A\\|(?:\\r)?\\n|\\par\b|(?<=[.。:~])~(?!\s?\d))"
    r"|(?P<cell>:?</t[dh]>)|(?P<space>_x0009_|\\[TFSRE]\\)|&(?:amp;)?#?\w{1,8};",
    re.IGNORECASE | re.DOTALL,
)
MARKUP_START = re.compile(r"[<\\_~&]")
REPLACEMENTS = {"nothing": "", "line": "\n", "cell": "|", "space": " "}
LINE = re.compile("^.*$", re.MULTILINE)

# A blank before a unit is a size that was not filled in.
EMPTY_BRACKETS = r"[\[(（［【][ _　]*[\])）］】](?! ?[cm]m)"
UNTICKED = (
    rf"[□☐]|(?<!\S)_{{3,4}}(?= [A-Z][a-z])|(?<![^\n])_{{3,4}}(?= [a-z]{{3}})|{EMPTY_BRACKETS}"
)
TICKED = r"_+[xX]_+|[■☑☒✓✔✅]\ufe0f?|[\[(（［【] ?[xXｘＸ×✓✔*レ○●] ?[\])）］】]"
HAS_BOXES = compile_guarded(rf"[□☐☑☒]|{EMPTY_BRACKETS}|\[[xX]\]|_[xX]_")
RADIO_BUTTONS = compile_guarded(r"[●◉] ?\w[^\n]*[○◯] ?\w|[○◯] ?\w[^\n]*[●◉] ?\w")
UNANSWERED = re.compile(r"^[^\n\d:：]*[:：][ 　\[(（]*[_　 ]+[\])）]? ?[cm]m\r?$", re.MULTILINE)
FORM_MARKS = re.compile(r"[✘✗✕❌●◉□☐☑☒_\[(（［【](?:(?<![(（［【])|[ _　)）］】])")
CROSSED_OUT = re.compile(r"[✘✗✕❌]\ufe0f? ?(?P<option>[^\W\d][^\n✘✗✕❌✓✔✅,;.、。]{0,40})(?<! )")
BOX = rf"(?:{UNTICKED}|(?P<ticked>{TICKED}))"
ANY_BOX = f"{UNTICKED}|{TICKED}"
WORDS = rf"(?:(?!{ANY_BOX})[^\n。:：]){{0,80}}?"
# An option ends where the next box, sentence or question begins.
OPTION_END = rf"(?={ANY_BOX}|[\n。;]|\.\s|$|(?<=\S)\s+[^\s:：]+[:：])"
BOX_FIRST = rf"{BOX}(?P<option>(?:(?!{ANY_BOX})[^\n。]){{0,200}}?){OPTION_END}"
BOX_LAST = rf"(?P<option>{WORDS}){BOX}"
ENDS_IN_A_BOX = re.compile(rf"(?:{ANY_BOX})[ 　.。]*$", re.MULTILINE)
STARTS_WITH_A_BOX = re.compile(rf"(?:^|[:：])[ 　]*(?:{ANY_BOX})[ 　]*\w", re.MULTILINE)


@dataclass(frozen=True)
class PlainText:
    """`origins` gives each character's place in the text as it was written, and then its end."""

    text: str
    origins: Sequence[int]

    def as_written(self, spans: list[Span]) -> list[Span]:
        origins, last = self.origins, len(self.text)
        return [
            (origins[start], origins[min(end, last) - 1] + 1)
            if start < min(end, last)
            else (origins[min(start, last)],) * 2
            for start, end in spans
        ]

    def replacing(
        self, pattern: str | re.Pattern[str], by: Callable[[re.Match[str]], str]
    ) -> "PlainText":
        pieces, origins, at = [], list[int](), 0
        for found in re.finditer(pattern, self.text):
            replacement = by(found)
            pieces += [self.text[at : found.start()], replacement]
            origins += self.origins[at : found.start()]
            # A replacement is lined up with the end of what it replaces.
            first = found.end() - len(replacement)
            origins += (
                self.origins[max(place, found.start())] for place in range(first, found.end())
            )
            at = found.end()
        if not pieces:
            return self
        return PlainText("".join(pieces) + self.text[at:], [*origins, *self.origins[at:]])


def plain_text(written: str) -> PlainText:
    plain = PlainText(written, range(len(written) + 1))
    if MARKUP_START.search(written):
        plain = plain.replacing(MARKUP, _meaning)
    if rows := rewritten_lines(plain.text):
        numbers = count()
        plain = plain.replacing(LINE, lambda line: rows.get(next(numbers), line[0]))
    if "_" in plain.text or "[ " in plain.text:
        plain = plain.replacing(UNANSWERED, lambda _: "")
    if not FORM_MARKS.search(plain.text):
        return plain
    plain = plain.replacing(CROSSED_OUT, lambda line: f"{line['option']}: (-)")
    if RADIO_BUTTONS.search(plain.text):
        plain = plain.replacing("[●◉○◯]", lambda button: "☑" if button[0] in "●◉" else "☐")
    if not HAS_BOXES.search(plain.text):
        return plain
    boxes_last = ENDS_IN_A_BOX.search(plain.text) and not STARTS_WITH_A_BOX.search(plain.text)
    return plain.replacing(BOX_LAST if boxes_last else BOX_FIRST, _if_ticked)


def _meaning(markup: re.Match[str]) -> str:
    if markup.lastgroup:
        return REPLACEMENTS[markup.lastgroup]
    return html.unescape(html.unescape(markup[0]))


def _if_ticked(option: re.Match[str]) -> str:
    """An empty box says nothing: it is not a denial."""
    if not option["ticked"]:
        return ""
    before = option.string[max(option.start() - 200, 0) : option.start()].rpartition("\n")[2]
    follows_another = re.search(TICKED, re.split("[:：;]|[(（](?![xX×] ?[)）])", before)[-1])
    return f"{';' if follows_another else ''}{option['option']}"
