"""Taking out what an export added to a report: tags, escapes, segments and page headers."""

import html
import re
from itertools import count

from nodule_pl.patterns import compile_guarded
from nodule_pl.text.reading.boxes import ticked_only
from nodule_pl.text.reading.plain import PlainText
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
RTF = re.compile(
    r"(?P<line>\\(?:par|line)\b ?\r?\n?)|(?P<space>\\(?:~|tab\b))"
    r"|(?P<nothing>\{\\(?:fonttbl|colortbl|\*)(?:[^{}]|\{[^{}]*\})*\}|\\[a-z]+-?\d* ?|[{}])"
)
HL7 = re.compile(
    r"(?P<nothing>^OBX(?:\|[^|\r\n]*){4}\||\|{2,}[^\r\n]*|^(?:MSH|PID|PV1|ORC|OBR)\|[^\r\n]*)",
    re.MULTILINE,
)
QUOTED_PRINTABLE = re.compile(
    r"(?P<nothing>=\r?\n|=0D)|=(?P<code>[0-7][0-9A-F])(?<!=\d\d)|=(?P<space>20)\b"
)
# It may fall in the middle of a sentence, with the patient's name under it.
PAGE_HEADER = re.compile(
    r"(?P<nothing>^[^\n.。]{0,60}(?:\bpage \d+ of \d+|\d+ ?/ ?\d+ ?(?:ページ|頁))"
    r"[^\n.。]{0,60}(?:\n|$)(?:[^\n]*(?:\bMRN\b|患者ID)[^\n]*\n)?)",
    re.IGNORECASE | re.MULTILINE,
)
# A frame around prose, which has no bar between its two sides.
FRAMED = re.compile(r"[｜│┃](?<![^\n].)[^｜│┃\n]*。[^｜│┃\n]*[｜│┃]\r?$", re.MULTILINE)
FRAME = re.compile(r"(?P<nothing>^[｜│┃]|[｜│┃](?=\r?$))", re.MULTILINE)
# A template's line that nobody filled in: {右/左}上葉に{ }mmの結節.
UNFILLED = re.compile(r"\{[ 　]*\} ?[cm]m")
UNFILLED_SENTENCE = re.compile(rf"(?P<nothing>(?<![^\n。])[^\n。.]*{UNFILLED.pattern}[^\n。.]*)")
# Line breaks that an old system could not show. They are no tick boxes.
LOST_CHARACTERS = re.compile(r"(?P<line>□□(?<=。□□)□*)")
# A space after every character: 1 8 m m の 結 節.
SPACED_OUT = re.compile(r" [ぁ-ん] (?:\S ){8}")
LETTER_SPACE = re.compile(r"(?P<nothing> (?<!\S\S )(?!\S\S))")
# Each is looked for only in a text that has its sign.
EXPORTS = [
    (re.compile(r"\\(?:rtf1|pard|fs\d\d)"), RTF),
    (re.compile(r"OBX\|"), HL7),
    (re.compile(r"=(?:20\r?\n|0D=0A|(?<=[a-z]=)\r?\n[a-z])"), QUOTED_PRINTABLE),
    (re.compile(r"[<\\_~&]"), MARKUP),
    (re.compile(r"Â"), re.compile(r"(?P<nothing>Â(?=\s))")),
    (re.compile(r"age \d|AGE \d|ページ|頁"), PAGE_HEADER),
    (FRAMED, FRAME),
    (SPACED_OUT, LETTER_SPACE),
    (UNFILLED, UNFILLED_SENTENCE),
    (LOST_CHARACTERS, LOST_CHARACTERS),
]
REPLACEMENTS = {"nothing": "", "line": "\n", "cell": "|", "space": " "}
LINE = re.compile("^.*$", re.MULTILINE)


def plain_text(written: str) -> PlainText:
    plain = PlainText(written, range(len(written) + 1))
    for sign, markup in EXPORTS:
        if sign.search(plain.text):
            plain = plain.replacing(markup, _meaning)
    if rows := rewritten_lines(plain.text):
        numbers = count()
        plain = plain.replacing(LINE, lambda line: rows.get(next(numbers), line[0]))
    return ticked_only(plain)


def _meaning(markup: re.Match[str]) -> str:
    if markup.lastgroup == "code":
        return chr(int(markup["code"], 16))
    if markup.lastgroup:
        return REPLACEMENTS[markup.lastgroup]
    return html.unescape(html.unescape(markup[0]))
