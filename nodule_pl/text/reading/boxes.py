"""A form's tick boxes. An option that is not ticked says nothing, and so is taken out."""

import re

from nodule_pl.patterns import compile_guarded
from nodule_pl.text.reading.plain import PlainText

# A blank before a unit is a size that was not filled in.
EMPTY_BRACKETS = r"[\[(（［【][ _　]*[\])）］】](?! ?[cm]m)"
UNTICKED = rf"[□☐]|{EMPTY_BRACKETS}"
# Where a blank is crossed, the others are boxes too. Elsewhere they stand for names taken out.
CROSSED_BLANK, BLANK = re.compile("_[xX]_"), re.compile(r"(?<!\S)_{2,4}(?!\S| ?[cm]m)")
TICKED = r"_+[xX]_+|[■☑☒✓✔✅]\ufe0f?|[\[(（［【] ?[xXｘＸ×✓✔*レ○●] ?[\])）］】]"
HAS_BOXES = compile_guarded(rf"[□☐☑☒]|{EMPTY_BRACKETS}|\[[xX]\]|_[xX]_")
RADIO_BUTTONS = compile_guarded(r"[●◉] ?\w[^\n]*[○◯] ?\w|[○◯] ?\w[^\n]*[●◉] ?\w")
UNANSWERED = re.compile(r"^[^\n\d:：]*[:：][ 　\[(（]*[_　 ]+[\])）]? ?[cm]m\r?$", re.MULTILINE)
FORM_MARKS = re.compile(r"[✘✗✕❌●◉□☐☑☒_\[(（［【](?:(?<![(（［【])|[ _　)）］】])")
CROSS_AFTER = re.compile(r"(?<=\w) [✘✗✕❌]\ufe0f?(?= ?(?:[;,.\r\n]|$))")
CROSSED_OUT = re.compile(r"[✘✗✕❌]\ufe0f? ?(?P<option>[^\W\d][^\n✘✗✕❌✓✔✅,;.、。]{0,40})(?<! )")
BOX = rf"(?:{UNTICKED}|(?P<ticked>{TICKED}))"
ANY_BOX = f"{UNTICKED}|{TICKED}"
WORDS = rf"(?:(?!{ANY_BOX})[^\n。:：]){{0,80}}?"
MORE = r"(?<=\S)\s+(?:[^\s:：]+[:：]|[長直]?径|φ)"
# An option ends where the next box, sentence or question begins.
OPTION_END = rf"(?={ANY_BOX}|[\n。;]|\.\s|$|{MORE})"
BOX_FIRST = rf"{BOX}(?P<option>(?:(?!{ANY_BOX})[^\n。]){{0,200}}?){OPTION_END}"
BOX_LAST = rf"(?P<option>{WORDS}){BOX}"
ENDS_IN_A_BOX = re.compile(rf"(?:{ANY_BOX})[ 　.。]*$", re.MULTILINE)
STARTS_WITH_A_BOX = re.compile(rf"(?:^|[:：])[ 　]*(?:{ANY_BOX})[ 　]*\w", re.MULTILINE)
# Options with their codes, and the code that was chosen: (1. solid 2. part-solid): 2
CODED_CHOICE = re.compile(
    r"[(（](?P<options>[1aA][.．][^()（）\n]+[2bB][.．][^()（）\n]+)[)）] ?[:：→] ?"
    r"(?P<code>[1-9a-eA-E])(?:[.．]\w+)?(?=\r?$)",
    re.MULTILINE,
)


def ticked_only(plain: PlainText) -> PlainText:
    if CODED_CHOICE.search(plain.text):
        plain = plain.replacing(CODED_CHOICE, _chosen)
    if not FORM_MARKS.search(plain.text):
        return plain
    if "_" in plain.text or "[ " in plain.text:
        plain = plain.replacing(UNANSWERED, lambda _: "")
    if CROSSED_BLANK.search(plain.text):
        plain = plain.replacing(BLANK, lambda _: "☐")
    plain = plain.replacing(CROSS_AFTER, lambda _: ": (-)")
    plain = plain.replacing(CROSSED_OUT, lambda line: f"{line['option']}: (-)")
    if RADIO_BUTTONS.search(plain.text):
        plain = plain.replacing("[●◉○◯]", lambda button: "☑" if button[0] in "●◉" else "☐")
    if not HAS_BOXES.search(plain.text):
        return plain
    boxes_last = ENDS_IN_A_BOX.search(plain.text) and not STARTS_WITH_A_BOX.search(plain.text)
    return plain.replacing(BOX_LAST if boxes_last else BOX_FIRST, _if_ticked)


def _chosen(choice: re.Match[str]) -> str:
    option = re.search(rf"{choice['code']}[.．] ?(.+?)(?:[\s,、/;]+\w[.．]|$)", choice["options"])
    return f": {option[1]}" if option else choice[0]


def _if_ticked(option: re.Match[str]) -> str:
    if not option["ticked"]:
        return ""
    before = option.string[max(option.start() - 200, 0) : option.start()].rpartition("\n")[2]
    follows_another = re.search(TICKED, re.split("[:：;]|[(（](?![xX×] ?[)）])", before)[-1])
    return f"{';' if follows_another else ''}{option['option']}"
