"""Tables inside a report, drawn with bars, tabs or spaces. Each row becomes a line of notes."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise

from nodule_pl.places import find_place

RULE = re.compile(r"[-=+|:_─━┼ \t]{3,}$")
LONGEST_ROW = 200
SEPARATORS = [
    re.compile(between) for between in (r"[|｜│]", r"\t", r"  [ 　]*| 　[ 　]*|　[ 　]*", ",", ";")
]
# What a column holds, by its heading.
ORDINAL = re.compile(
    r"(?:no\.?|#|id|番号|nodule|lesion|target|結節|病変)(?: ?(?:no\.?|#|id|番号))?"
)
LONG_AGO = re.compile("前々回|nadir")
BEFORE = re.compile(r"前回|以前|初回|ベースライン|前年|\b(?:prior|prev|last|baseline|before|old)")
NOW = re.compile(r"今回|現在|本日|current|today|\bnow|\bthis|present")
SIZE = re.compile(rf"径|サイズ|大きさ|size|diam|long|\b[cm]m\b|{NOW.pattern}")
PART = re.compile("充実|solid|短径|short|vol|体積")
KIND = re.compile(
    r"部位|位置|場所|局在|葉|区域|左右|性状|種類|タイプ|型|濃度|所見|備考|変化|判定|経過|比較|site|loc|lobe|side|seg"
    r"|type|margin|dens|atten|textur|morph|composi|consist|find|comment|note|descr|change|status|feature"
)
DATE = re.compile(r"(?:\d\d?[-/.]){0,2}(?P<year>(?:19|20)\d\d)(?:[-/.年月]\d\d?)*|\d\d?/\d\d?")
UNIT = re.compile(r"[(\[ ]*\b([cm]m)\b[)\]]?|(mm)")
BARE_SIZE = re.compile(r"[\d.]+(?: ?[x×] ?[\d.]+)*")
BLANK = re.compile(r"[-—–ー/]*|n/?a")
NOUN = re.compile("結節|腫|影|病|巣|転移|癌|gg[no]|nodule|mass")
JAPANESE = re.compile("[ぁ-んァ-ヶ一-龥]")


def rewritten_lines(text: str) -> dict[int, str]:
    """The new text of each line of a table, by the line's number."""
    rewritten: dict[int, str] = {}
    lines = text.split("\n")
    short = [line for line in lines if len(line) < LONGEST_ROW] if len(lines) > 1 else []
    for separator in SEPARATORS if len(short) > 1 else []:
        # A comma needs more columns than one to show a table.
        rows = map(separator.findall, short) if separator.search(text) else []
        if sum(len(cuts) > (separator.pattern in ",;") for cuts in rows) < 2:
            continue
        for numbers, cells in _tables(lines, separator):
            if rewritten.keys().isdisjoint(numbers) and (notes := _notes(cells, separator)):
                # Each row keeps its line. Columns are put on the last.
                if len(notes) != len(numbers) - 1:
                    notes = ["\n".join(notes)]
                rewritten |= dict.fromkeys(numbers, "")
                rewritten |= zip(numbers[-len(notes) :], notes, strict=True)
    # Without headings, two cells are a question and its answer.
    return {
        number: line.replace("|", ";" if line.strip("| \r").count("|") > 1 else ": ")
        for number, line in enumerate(lines)
        if "|" in line
    } | rewritten


def _notes(cells: list[list[str]], separator: re.Pattern[str]) -> list[str]:
    """A lesion may have a row, or a column."""
    turned = [[*column] for column in zip(*cells, strict=True)]
    is_by_date = all(_is_a_time(row[0]) for row in cells[1:])
    for headings, *rows in (cells, turned)[:: -1 if is_by_date else 1]:
        is_form = len(rows) == 1 and headings is turned[0] and not is_by_date
        if not is_form and _are_headings(headings, separator):
            whole = [row for row in rows if not PART.match(row[0].lower()) or not is_by_date]
            return [_as_notes(_by_time(headings), row) for row in whole]
    return []


def _tables(
    lines: list[str], separator: re.Pattern[str]
) -> Iterator[tuple[list[int], list[list[str]]]]:
    """Runs of lines with the same number of cells."""
    rows = [
        (number, [_folded(cell) for cell in separator.split(line.strip(" \r　").strip("|｜│"))])
        for number, line in enumerate(lines)
        if line.strip() and not RULE.match(line.strip())
    ]
    for (_, cells), (_, below) in pairwise(rows):
        if len(below) == len(cells) + 1 > 2 and all(map(_is_a_time, cells)):
            cells.insert(0, "site")  # The corner is blank.
    for width, run in groupby(rows, lambda row: len(row[1])):
        table = dict(run)
        if width > 1 and len(table) > 1:
            yield [*table], [*table.values()]


def _is_a_time(heading: str) -> bool:
    return any(time.search(heading.lower()) for time in (DATE, BEFORE, LONG_AGO, SIZE))


def _are_headings(cells: list[str], separator: re.Pattern[str]) -> bool:
    names = [DATE.sub("now", cell.lower()).rstrip(":") for cell in cells]
    if any(
        re.search(r"[\d□☐■☑●○]|[.。:]\s*\w", name) or find_place(name).side
        for name in names
        if name != "左右"
    ):
        return False
    known = sum(any(kind.search(name) for kind in (ORDINAL, BEFORE, SIZE, KIND)) for name in names)
    is_drawn = separator is SEPARATORS[0] and len(cells) > 2
    return is_drawn or (known > 1 and max(map(len, names)) < 25)


def _by_time(headings: list[str]) -> list[str]:
    """Of columns that are headed by dates, the last is the current one."""
    headings = [heading.lower() for heading in headings]
    dates = {
        heading: [*map(int, re.findall(r"\d+", f"{date['year'] or ''} {heading}"))]
        for heading in headings
        if (date := DATE.search(heading)) and not NOW.search(heading)
    }
    names = ["prior"] if any(map(NOW.search, headings)) else ["now", "prior"]
    times = dict(zip(sorted(dates, key=dates.__getitem__)[::-1], names, strict=False))
    if sum(bool(BEFORE.search(heading)) for heading in headings) > 1:
        headings = [re.sub("baseline|初回|ベースライン", "nadir", heading) for heading in headings]
    return [times.get(heading, "nadir") if heading in dates else heading for heading in headings]


def _as_notes(headings: list[str], row: list[str]) -> str:
    """The place comes first, as in a list of nodules."""
    is_japanese = bool(JAPANESE.search("".join(headings + row)))
    unit = next((it[1] or it[2] for it in map(UNIT.search, [*headings, row[0]]) if it), "mm")
    places, sizes, others, noun, before = [], [], [], "", ""
    for heading, cell in zip(headings, row, strict=True):
        name, is_bare = UNIT.sub("", heading).strip(" ,:"), BARE_SIZE.fullmatch(cell)
        cell = re.sub(r" ?\([cm]m\)", "", cell)
        if len(cell) < 3 and ORDINAL.fullmatch(name):
            noun = "".join(re.findall("結節|nodule", name))
            continue
        if LONG_AGO.search(name):
            continue
        if BEFORE.search(name) and not KIND.search(name):
            before = f" ({'前回' if is_japanese else 'prior'}: {cell}{unit if is_bare else ''})"
        elif BLANK.fullmatch(cell.lower()):
            continue
        elif SIZE.search(heading) or (PART.search(name) and UNIT.search(heading + cell)):
            size = f"{cell} {unit}" if is_bare else cell
            if not PART.search(name):
                sizes.append(size)
            elif "solid" in name or "充実" in name:
                others.append(f"{'充実成分' if is_japanese else 'solid component'}: {size}")
        elif is_bare and re.search("seg|区域", name):
            places.append(f"S{cell}")
        elif find_place(cell.lower()) or ORDINAL.fullmatch(name):
            places.append(cell)
        else:
            others.append(cell if KIND.search(name) and len(cell) > 1 else f"{name}: {cell}")
    if find_place(" ".join(places).lower()).lobe and sizes and is_japanese:
        noun = "" if NOUN.search("".join(row).lower()) else "結節"
    notes = [" ".join(filter(None, [*places, noun, *sizes])) + before, *others]
    return (
        "、".join(filter(None, notes)) + "。"
        if is_japanese
        else ", ".join(filter(None, notes)) + "."
    )


def _folded(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip()
