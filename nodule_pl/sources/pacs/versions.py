"""Which of a report's versions is the latest: by a number, a time, a status or its own words."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from nodule_pl.sources.pacs.dates import read_time
from nodule_pl.sources.pacs.report import Report

# The headings under which a RIS gives each, once they are folded.
VERSION = re.compile(
    r"(report_?)?(version|revision|rev|ver|edition)\.?_?(no\.?|num|number)?"
    r"|(レポート|報告書?|読影)?(版|版数|版番号|改版数?|改訂(番号|回数)?|リビジョン|バージョン)"
)
TIME = re.compile(
    r".*(report|sign(ed|off|_)|final|approv|verif|authori|updat|modif|amend|revis)"
    r".*(_at|_on|edat|date|time|stamp)|(last_?)?(updated|modified|signed)"
    r"|.*(確定|承認|更新|修正|訂正|報告|読影|記載|作成|署名|登録).*(日|日付|日時|時刻|時間)"
)
STATUS = re.compile(r"(report_?)?(status|state)|.*(状態|ステータス)|(レポート|報告書?|確定)区分")

_OPENING = r"(?:^|[。.\[【(<*■●])\s*"
_AS_A_TITLE = r"(?= (?:final )?(?:report|version|copy)|\s*(?:[:.\]\)*\-—\d(]|$))"
REISSUE = re.compile(
    r"差し?替え|再発行|(?:訂正|修正|改訂)版"
    r"|(?:amended|corrected|revised) report|(?:supersedes|replaces) the (?:\w+ )?report"
)
CORRECTION = re.compile(
    rf"訂正(?!前)|(?:修正|改訂)(?:報告|レポート|し|いたし)|{_OPENING}(?:修正|改訂)(?![一-龥])"
    rf"|{_OPENING}(?:amended|amendment|corrected|correction|revised|revision|erratum){_AS_A_TITLE}"
    rf"|{REISSUE.pattern}",
    re.MULTILINE,
)
ADDENDUM = re.compile(r"追記|追補|追加(?:報告|所見|レポート)|addendum|addended")
NUMBERED = re.compile(r"第(\d+)[版報]|\b(?:version|ver\.?) ?(\d+)\b(?!\.\d)")
EARLY = re.compile(r"仮(?:報告|読影|確定|レポート)|一次読影|未確定|暫定|訂正前|preliminary|draft")
CANCELLED = re.compile(r"cancel|delet|void|retract|withdrawn|in.error|取消|取り消|削除|無効|撤回")
STATUS_RANKS = {
    -1: re.compile(rf"{EARLY.pattern}|仮|一次|prelim|superseded|旧|{CANCELLED.pattern}"),
    1: re.compile(r"訂正|修正|改訂|追記|amend|correct|revis|addend"),
}
RETRACTION = re.compile(
    r"wrong (?:patient|study|exam)|(?:entered|dictated|issued|filed|signed) in error"
    r"|please disregard|取り?消します"
    r"|(?:別|他)の?患者|患者(?:間違|誤認|取り違)|(?:報告書?|レポート)[はを].{0,8}(?:取り?消|撤回|無効)"
)


def is_amended(report: Report) -> bool:
    """Whether its words or its status say that there was an earlier version."""
    return _marks(report) > 0


def is_cancelled(report: Report) -> bool:
    return bool(CANCELLED.search(status_of(report)) or RETRACTION.search(folded(report["text"])))


def status_of(report: Report) -> str:
    return " ".join(_cells(report, STATUS))


def latest(
    versions: list[Report], arrival: Callable[[Report], int] = lambda _: 0, *, by_marks: bool = True
) -> Report | None:
    """Each sign counts only where every version has it, and those before it have left a tie.

    `arrival` is the last resort. 1/4/2024 counts only if either reading gives the same answer.
    An addendum's words do not say which version it follows, so it is placed without `by_marks`.
    """
    if len(versions) == 1:
        return versions[0]
    winners = set[Report | None]()
    for day_first in (True, False):
        time = partial(_time, day_first=day_first)
        signs: list[Callable[[Report], Any]] = [_version, time, _marks, _later_signing, arrival]
        # With no accession number, two reports of one day may be of two studies.
        if not (
            all(each["accession_number"] for each in versions) or any(map(is_amended, versions))
        ):
            signs = [_version, _marks, arrival]
        left = versions
        for sign in (sign for sign in signs if by_marks or sign is not _marks):
            if None not in (values := [*map(sign, left)]):
                left = [
                    each for each, value in zip(left, values, strict=True) if value == max(values)
                ]
        winners.add(left[0] if len(left) == 1 else None)
    return winners.pop() if len(winners) == 1 else None


def _version(report: Report) -> tuple[int, ...] | None:
    cells = (cell.replace("初版", "1") for cell in _cells(report, VERSION))
    return next((tuple(map(int, found)) for c in cells if (found := re.findall(r"\d+", c))), None)


def _time(report: Report, *, day_first: bool) -> object:
    times = []
    for cell in _cells(report, TIME):
        with suppress(ValueError):
            times.append(read_time(cell, day_first))
    return max(times, default=None)


def _marks(report: Report) -> int:
    """How many times it says that it has been amended, or -1 if it says that it is not final."""
    text, status = folded(report["text"]), status_of(report)
    stated = next((rank for rank, words in STATUS_RANKS.items() if words.search(status)), 0)
    if stated < 0:
        return stated
    numbers = [int("".join(found)) - 1 for found in NUMBERED.findall(text[:40])]
    # One correction may be announced in several phrases, but each addendum has its heading.
    count = max(
        bool(CORRECTION.search(text) or RETRACTION.search(text)),
        len(ADDENDUM.findall(text)),
        stated,
        *numbers,
    )
    return count or -bool(EARLY.search(text[:20]))


def _later_signing(report: Report) -> str | None:
    """Under one accession number, dates that differ are those of signing."""
    return report["study_date"] or None


def _cells(report: Report, heading: re.Pattern[str]) -> Iterator[str]:
    return (folded(cell) for name, cell in report.cells.items() if heading.fullmatch(name) and cell)


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()
