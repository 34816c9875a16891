"""What the `val` and `test` nodules are scored against."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.supervision.report_labels import ReportReader


@dataclass(frozen=True)
class Reference:
    truth: pd.DataFrame
    source: Literal["image labels", "report labels", "nothing"]
    notes: tuple[str, ...] = ()


def reference_for(split: str, reader: ReportReader) -> Reference:
    """A split's image labels. Where it has none, the labels of its patients' reports."""
    nodules = reader.job.cohort.split(split)
    label_set = reader.job.cohort.label_set
    if has_image_labels(nodules, label_set).any():
        return Reference(nodules[label_set.class_names], "image labels")
    reading = reader.by_hand(nodules)
    if reading.reports.empty:
        effect = "the last epoch was kept" if split == "val" else "no AUC was measured"
        note = f"No {split} nodule has image labels or a report, so {effect}."
        return Reference(nodules[label_set.class_names], "nothing", (note,))
    by_model = (~reading.has_own).sum()
    note = (
        f"The {split} nodules have no image labels, so they were scored against held-out patients' "
        f"report labels ({by_model:,} of {len(reading.reports):,} read by the text model). "
        "That measures agreement with the reports, not with the images."
    )
    truth = reading.targets(reader.job.settings.labels).values.reindex(nodules.index)
    return Reference(truth, "report labels", (note,))
