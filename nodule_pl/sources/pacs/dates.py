"""Dates as a RIS and Excel write them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta

# The year before each Japanese era's first.
ERAS = {
    "令和": 2018,
    "令": 2018,
    "r": 2018,
    "平成": 1988,
    "平": 1988,
    "h": 1988,
    "昭和": 1925,
    "s": 1925,
}
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
EXCEL_EPOCH = date(1899, 12, 30)
# Excel's serial numbers for about 1982 to 2064.
SERIALS = range(30_000, 60_000)
REST = r"(?!\d).*"
YEAR_FIRST = re.compile(
    rf"({'|'.join(ERAS)})? ?(\d{{1,4}}|元) ?[年/.-] ?(\d\d?) ?[月/.-] ?(\d\d?){REST}"
)
DIGITS = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:\d{4}|\d{6})?(?:\D.*)?")
YEAR_LAST = re.compile(rf"(\d\d?)[/.-](\d\d?)[/.-](\d{{4}}){REST}")
NAMED_MONTH = re.compile(
    rf"(?:(\d\d?)[ -])?({'|'.join(MONTHS)})[a-z]*\.?[ -](?:(\d\d?),? )?(\d{{4}}){REST}"
)
CLOCK = re.compile(r"(\d\d?)[:時](\d\d?)(?:[:分](\d\d?))?")
CLOCK_IN_DIGITS = re.compile(r"\d{8}[ t]?(\d\d)(\d\d)(\d\d)?")


def is_day_first(cells: Iterable[str]) -> bool | None:
    """For dates such as 3/4/2024, by the others in their column. `None` where none tells."""
    pairs = [
        (int(found[1]), int(found[2]))
        for cell in cells
        if (found := YEAR_LAST.fullmatch(_folded(cell)))
    ]
    day_first, month_first = (any(pair[at] > 12 for pair in pairs) for at in (0, 1))
    return None if day_first == month_first else day_first


def read_date(cell: str, day_first: bool | None = None) -> date:
    """Raises a `ValueError` that says what is wrong with it."""
    text = _folded(cell)
    if re.fullmatch(r"\d{5}(?:\.\d+)?", text) and int(text[:5]) in SERIALS:
        return EXCEL_EPOCH + timedelta(int(text[:5]))
    year, month, day = _parts(text, day_first)
    try:
        return date(year, month, day)
    except ValueError:
        raise ValueError("is not a day of the calendar") from None


def read_time(cell: str, day_first: bool) -> tuple[date, int]:
    """Its day, and the second of that day, either of which it may leave out."""
    text = _folded(cell)
    if serial := re.fullmatch(r"\d{5}(\.\d+)", text):
        return read_date(cell), round(float(serial[1]) * 24 * 3600)
    day = date.min if CLOCK.match(text) else read_date(cell, day_first)
    if not (found := CLOCK.search(text) or CLOCK_IN_DIGITS.match(text)):
        return day, 0
    hours, minutes, seconds = (int(part or 0) for part in found.groups())
    if half := re.search(r"[ap]\.?m\b|午[前後]", text):
        hours = hours % 12 + 12 * (half[0][0] == "p" or half[0] == "午後")
    return day, 3600 * hours + 60 * minutes + seconds


def _parts(text: str, day_first: bool | None) -> tuple[int, int, int]:
    if found := DIGITS.fullmatch(text):
        return int(found[1]), int(found[2]), int(found[3])
    if found := YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        if day_first is None and first != second and max(first, second) <= 12:
            raise ValueError("may have its day or its month first")
        is_first = first > 12 or (day_first and second <= 12)
        return (year, second, first) if is_first else (year, first, second)
    if (found := YEAR_FIRST.fullmatch(text)) and (found[1] or len(found[2]) == 4):
        year = ERAS.get(found[1], 0) + int(found[2].replace("元", "1"))
        return year, int(found[3]), int(found[4])
    if (found := NAMED_MONTH.fullmatch(text)) and (day := found[1] or found[3]):
        return int(found[4]), MONTHS.index(found[2]) + 1, int(day)
    raise ValueError("is not a date with a whole year")


def _folded(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip().lower()
