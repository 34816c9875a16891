"""What became of a cohort's reports before it had nodules, counted by reason."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.reasons import Reason
from nodule_pl.errors import InputError
from nodule_pl.tables.format import AS_FOUND
from nodule_pl.tables.reading import find_table, read_table

NO_ROW = "no row of the table of nodules points to it"
# In format 4, these reasons name a nodule, a file or a number, with no colon before it.
FORMAT_4_REASONS = {
    r".* the same nodule as .*": "another report names the same nodule",
    r".*[/\\].*": Reason.NOT_SEARCHED.value,
    r"\b\d+ (?=(CT )?studies)": "several ",
}


def origins_of(cohort: Cohort) -> dict[str, Any]:
    """Counts only, with what `task=import_pacs` left out and nobody has since added."""
    rows, reports, root = cohort.parts[0].rows, cohort.parts[0].reports, cohort.root
    left_out = _table(root, "left_out", ["what", "id", "reason"])
    unplaced = _table(root, "nodules.unplaced", ["report_id", "lesion", "reason"])
    placed = pd.MultiIndex.from_frame(rows.reindex(columns=["report_id", "lesion"], fill_value=""))
    unplaced = unplaced[~pd.MultiIndex.from_frame(unplaced[["report_id", "lesion"]]).isin(placed)]
    of_used_report = unplaced["report_id"].isin(rows["report_id"])

    listed = left_out[left_out["what"].isin(["report", "row"])]
    reasons = dict(zip(unplaced["report_id"][::-1], unplaced["reason"][::-1], strict=True))
    reasons |= dict(zip(listed["id"], listed["reason"], strict=True))
    everything = reports.index.union(pd.Index([*reasons], dtype=str))
    unused = everything.difference(rows["report_id"])
    return {
        "reports": len(everything),
        "studies_without_report": int((left_out["what"] == "study").sum()),
        "reports_without_nodule": _tally([reasons.get(report, NO_ROW) for report in unused]),
        "lesions_of_those_reports": int((~of_used_report).sum()),
        "other_unplaced_lesions": _tally(unplaced.loc[of_used_report, "reason"].tolist()),
    }


def patients_left_out(root: Path) -> dict[str, str]:
    """By `report_id`, for the reports that gave no nodule."""
    listed = _table(root, "left_out", ["id", "patient_id"])
    return dict(zip(listed["id"], listed["patient_id"], strict=True))


def _table(root: Path, stem: str, columns: list[str]) -> pd.DataFrame:
    """With no rows if there is none, or if a table of that name is not the one that we wrote."""
    with suppress(InputError):
        if path := find_table(root, stem):
            return read_table(path, columns, AS_FOUND)
    return pd.DataFrame(columns=columns, dtype=str)


def _tally(reasons: list[str]) -> dict[str, int]:
    return dict(Counter(map(_without_detail, reasons)).most_common())


def _without_detail(reason: str) -> str:
    """That may name a patient or a file."""
    if (general := reason.partition(": ")[0]) in {*Reason}:
        return general
    for specific, general in FORMAT_4_REASONS.items():
        reason = re.sub(specific, general, reason, flags=re.DOTALL)
    return reason
