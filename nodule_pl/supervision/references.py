"""What the `val` and `test` nodules are scored against."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from nodule_pl.cohort.nodules import ENOUGH_LABELLED, has_image_labels, scored_by_images
from nodule_pl.console import counted
from nodule_pl.supervision.report_labels import ReportReader
from nodule_pl.training.metrics import can_be_scored


@dataclass(frozen=True)
class Reference:
    truth: pd.DataFrame
    source: Literal["image labels", "report labels", "nothing"]
    notes: tuple[str, ...] = ()
    # Those whose report labels were left out of `truth`.
    doubtful_nodules: int = 0
    # To be said before training, if that leaves nothing to score.
    warnings: tuple[str, ...] = ()


def reference_for(split: str, reader: ReportReader) -> Reference:
    """A split's image labels or, where it has too few, the labels of its patients' reports."""
    nodules, label_set = reader.job.cohort.split(split), reader.job.cohort.label_set
    in_table, labelled = nodules[label_set.class_names], has_image_labels(nodules, label_set)
    if scored_by_images(nodules, label_set):
        note = (
            f"The {split} nodules were scored against image labels, not reports: "
            f"{labelled.sum():,} of {len(nodules):,} have some, for "
            f"{', '.join(in_table.dropna(axis='columns', how='all'))}."
        )
        has_reports = (nodules["report_id"] != "").any()
        return Reference(in_table, "image labels", (note,) if has_reports else ())
    reading = reader.by_hand(nodules)
    if reading.reports.empty:
        effect = "the last epoch was kept" if split == "val" else "no AUC was measured"
        note = f"No {split} nodule has image labels or a report, so {effect}."
        return Reference(in_table, "nothing", (note,))
    note = (
        f"The {split} nodules have {'too few' if labelled.any() else 'no'} image labels, so they "
        "were scored against held-out patients' report labels "
        f"({(~reading.has_own).sum():,} of {len(reading.reports):,} read by the text model). "
        "That measures agreement with the reports, not with the images."
    )
    if labelled.any():
        note += (
            f" The image labels of {counted(labelled.sum(), 'nodule')} were not used. They become "
            f"the truth once most of the split's nodules have them, or {ENOUGH_LABELLED} do."
        )
    settings = reader.job.settings.labels
    read = reading.targets(settings).values
    doubtful = reading.doubtful(read, settings)
    if doubtful_nodules := int(doubtful.any(axis=1).sum()):
        note += (
            f" Left out as doubtful: {counted(doubtful.sum().sum(), 'label')} of "
            f"{counted(doubtful_nodules, 'nodule')}, read with a confidence below "
            f"labels.min_truth_confidence={settings.min_truth_confidence:g}. "
            "Those that you check in task=review count again."
        )
    truth = read.mask(doubtful).reindex(nodules.index)
    warning = (
        f"No {split} AUC can be measured: labels.min_truth_confidence="
        f"{settings.min_truth_confidence:g} leaves out the labels of {doubtful_nodules:,} of "
        f"{counted(len(read), f'{split} nodule')}. Lower it, or check their reports in task=review."
    )
    warnings = (warning,) if can_be_scored(read) and not can_be_scored(truth) else ()
    return Reference(truth, "report labels", (note,), doubtful_nodules, warnings)
