"""Which version of a report is in force, of the cohort's and a sheet's, and with which addenda."""

from collections.abc import Callable
from dataclasses import replace
from functools import cmp_to_key, partial

from nodule_pl.cohort.review.reviewed_reports import text_digest
from nodule_pl.sources.pacs.addenda import addenda_among, corrects, is_addendum, is_idle
from nodule_pl.sources.pacs.report import Report
from nodule_pl.sources.pacs.versions import is_amended, latest


def in_force(ours: list[Report], theirs: list[Report]) -> tuple[Report | None, list[Report]]:
    """The version, and the addenda to append to it, in their order.

    Where nothing else says, a sheet with a text that is new is later than the cohort.
    """
    versions = {_without_addenda(own): own for own in ours} | {row: row for row in theirs}
    addenda = addenda_among([*versions])
    whole = [version for version in versions if version not in addenda]
    seen = {text for own in ours for text in own.history.texts}

    def is_new(version: Report) -> bool:
        return bool(version.source) and version.digest not in seen

    def arrival(version: Report) -> int:
        if version.source:
            return 2 if any(map(is_new, whole)) else 0
        return -1 if version.history.set_aside else 1

    winner = latest(whole, arrival)
    if not winner or arrival(winner) < 0 or winner.fault:
        return None, []

    def follows(addendum: Report) -> bool:
        if addendum.source and not (is_new(addendum) or winner.source):
            return False  # An earlier import has settled it.
        if not is_amended(winner):
            has_one_version = len({version.digest for version in whole}) == 1
            return has_one_version or _order(addendum, winner) >= 0
        if order := _order(addendum, winner, is_new):
            return order > 0
        # A corrected report restates what was only added to it.
        return is_addendum(winner) or (is_new(addendum) and corrects(addendum))

    wanted = [addendum for addendum in addenda if not is_idle(addendum) and follows(addendum)]
    wanted.sort(key=cmp_to_key(partial(_order, arrival=is_new)))
    # Copies, since the cohort's own report is about to change.
    return versions[winner], [replace(row, cells={**versions[row].cells}) for row in wanted]


def _order(first: Report, second: Report, arrival: Callable[[Report], int] = lambda _: 0) -> int:
    """1 if the first is the later, -1 if the second is, and 0 if nothing says."""
    last = latest([first, second], arrival, by_marks=False)
    return (last is first) - (last is second)


def _without_addenda(report: Report) -> Report:
    """The words of those that we appended say nothing of which version it is."""
    text, texts = report["text"], report.history.texts
    ends = (at for at, character in enumerate(text) if character == "\n") if texts[1:] else iter(())
    end = next((at for at in ends if text_digest(text[:at]) == texts[-1]), None)
    return report if end is None else replace(report, cells=report.cells | {"text": text[:end]})
