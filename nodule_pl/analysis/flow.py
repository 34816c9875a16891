"""From a cohort's reports to its test nodules, with all that was left out on the way."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from nodule_pl.analysis.subgroups import current_nodules
from nodule_pl.cohort.facts import facts_of
from nodule_pl.cohort.splits import RESERVED, SPLITS, UNUSED
from nodule_pl.console import counted
from nodule_pl.detection.nodule import StatusCode
from nodule_pl.errors import InputError
from nodule_pl.runs.folds import CROSS_VALIDATED
from nodule_pl.runs.results import Run
from nodule_pl.storage import read_record
from nodule_pl.tables.format import TableFormat

REPORTS, PAIRED = "Reports", "Nodules with a report"
TESTED = ["test", CROSS_VALIDATED]
NOT_TESTED = {
    "train": "for training",
    "val": "for choosing the epoch, and calibrating",
    RESERVED: "reserved for a final test",
    UNUSED: "in splits that were not evaluated",
}


@dataclass(frozen=True)
class Step:
    """`reasons` count what leaves the flow after this step or, if it `joins`, what comes in."""

    title: str
    count: int
    detail: str = ""
    aside: str = ""
    reasons: dict[str, int] = field(default_factory=dict)
    joins: bool = False


def described_rows(run: Run, form: TableFormat) -> pd.DataFrame:
    """The run's `cohort_rows` with typed columns, `FACTS`, and whether each was `scored`."""
    rows = run.cohort_rows
    facts = facts_of(rows)
    with suppress(InputError):  # The run's own record will do.
        given = facts_of(current_nodules(run, form).reindex(rows.index))
        facts = facts.mask(given.notna(), given)
    sizes = rows[["diameter_mm", "slice_spacing_mm"]].apply(pd.to_numeric)
    order = [*SPLITS, CROSS_VALIDATED, RESERVED, UNUSED]
    return rows[["patient_id", "report_id", "scan"]].assign(
        split=pd.Categorical(rows["split"], order),
        shown=rows["shown"] == "1",
        extra=rows["extra"] == "1",
        scored=rows.index.isin(run.truth.dropna(how="all").index),
        **sizes,
        **facts,
    )


def used_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """Those that a model learned from, was chosen on, or was scored on."""
    return rows[rows["shown"] & (rows["scored"] | rows["split"].isin(["train", "val"]))]


def flow(run: Run, rows: pd.DataFrame) -> list[Step]:
    """For `described_rows`. An older run knows only its test nodules."""
    shown = rows[rows["shown"]]
    tested, steps = shown[shown["split"].isin(TESTED)], []
    if run.folder.origins.exists():
        others = {
            f"{purpose} ({_patients(its_rows)})": len(its_rows)
            for split, purpose in NOT_TESTED.items()
            if len(its_rows := shown[shown["split"] == split])
        }
        steps = [
            *_from_reports(read_record(run.folder.origins), rows),
            _nodules(
                "Nodules listed", rows, "Excluded", {StatusCode.NOT_SHOWN: len(rows) - len(shown)}
            ),
            _nodules("Nodules seen in their scans", shown, "Not tested", others),
        ]
    scored = tested[tested["scored"]]
    title = "Cross-validated nodules" if run.metrics.get("folds") else "Test nodules"
    lack = "no label, or only doubtful ones," if run.doubtful_nodules else "no label"
    unlabelled = {f"it has {lack} to be scored against": len(tested) - len(scored)}
    steps += [_nodules(title, tested, "Excluded", unlabelled), _nodules(f"{title} scored", scored)]
    # Any other step at which nothing happens would only repeat the next one.
    return [
        step
        for step in steps
        if step.reasons or step.title in (REPORTS, PAIRED) or step is steps[-1]
    ]


def _from_reports(origins: dict[str, Any], rows: pd.DataFrame) -> list[Step]:
    paired = rows[(rows["report_id"] != "") & ~rows["extra"]]
    unplaced, steps = origins["other_unplaced_lesions"], []
    if origins["reports"]:
        studies, lesions = origins["studies_without_report"], origins["lesions_of_those_reports"]
        beside = f"CT studies excluded for having no report: {studies:,}" if studies else ""
        within = f" ({counted(lesions, 'lesion')})" if lesions else ""
        aside = f"Reports that gave no nodule{within}"
        reports = f"in {counted(paired['report_id'].nunique(), 'report')}"
        count = len(paired) + sum(unplaced.values())
        steps += [
            Step(REPORTS, origins["reports"], beside, aside, origins["reports_without_nodule"]),
            Step("Reported lesions", count, reports, "Not placed in the scan", unplaced),
        ]
        added = {
            "with no report": int(((rows["report_id"] == "") & ~rows["extra"]).sum()),
            "from the extra cohort": int(rows["extra"].sum()),
        }
        steps.append(Step(PAIRED, len(paired), reports, "Added", _some(added), joins=True))
    return steps


def _nodules(
    title: str, rows: pd.DataFrame, aside: str = "", reasons: dict[str, int] | None = None
) -> Step:
    return Step(title, len(rows), f"of {_patients(rows)}", aside, _some(reasons or {}))


def _patients(rows: pd.DataFrame) -> str:
    return counted(rows["patient_id"].nunique(), "patient")


def _some(reasons: dict[str, int]) -> dict[str, int]:
    return {reason: count for reason, count in reasons.items() if count}
