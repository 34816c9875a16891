"""The tables that describe a cohort, split by split."""

import pandas as pd

from nodule_pl.analysis.subgroups import binned
from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.cohort.splits import SPLITS
from nodule_pl.labels.label_set import LabelSet

# The paper's own groups.
EDGES = {
    "thickness_mm": [1, 2, 3, 4, 5],
    "dose_mas": [50, 100, 150, 200, 250, 300],
    "age": [*range(20, 101, 10)],
}
SCAN_FACTS = {
    "thickness_mm": "slice thickness (mm)",
    "slice_spacing_mm": "slice spacing (mm)",
    "dose_mas": "dose (mAs)",
    "contrast": "contrast",
}
PATIENT_FACTS = {"age": "age", "sex": "sex"}


def cohort_tables(
    nodules: pd.DataFrame, reports: pd.DataFrame, label_set: LabelSet
) -> dict[str, pd.DataFrame]:
    tables = {
        "Counts": _counts(nodules, label_set),
        "Image labels (positive / negative)": _image_labels(nodules, label_set.class_names),
        "Reports' own labels": _report_labels(
            nodules, reports[is_labelled(reports)], label_set.labels
        ),
        "Scans (Table V)": _facts(nodules.drop_duplicates(["image", "series"]), SCAN_FACTS),
        "Patients (Table VI)": _facts(nodules.drop_duplicates("patient_id"), PATIENT_FACTS),
    }
    return {
        title: table.astype(str).reset_index(names="")
        for title, table in tables.items()
        if len(table)
    }


def _by_split(nodules: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return {split: nodules[nodules["split"] == split] for split in SPLITS}


def _counts(nodules: pd.DataFrame, label_set: LabelSet) -> pd.DataFrame:
    return pd.DataFrame(
        {
            split: {
                "patients": rows["patient_id"].nunique(),
                "nodules": len(rows),
                "with a report": (rows["report_id"] != "").sum(),
                "with image labels": has_image_labels(rows, label_set).sum(),
            }
            for split, rows in _by_split(nodules).items()
        }
    )


def _image_labels(nodules: pd.DataFrame, classes: list[str]) -> pd.DataFrame:
    known = nodules[classes].dropna(axis="columns", how="all")
    return pd.DataFrame(
        {
            split: {
                name: f"{(rows[name] == 1).sum()} / {(rows[name] == 0).sum()}" for name in known
            }
            for split, rows in _by_split(nodules).items()
        }
    )


def _report_labels(nodules: pd.DataFrame, reports: pd.DataFrame, labels: list[str]) -> pd.DataFrame:
    if reports.empty:
        return pd.DataFrame()
    splits = reports["report_id"].map(
        dict(zip(nodules["report_id"], nodules["split"], strict=True))
    )
    counted = (
        reports[labels].assign(**{"(labelled reports)": 1}).groupby(splits.fillna("unpaired")).sum()
    )
    return counted.T.reindex(columns=[*SPLITS, "unpaired"], fill_value=0).astype(int)


def _facts(rows: pd.DataFrame, titles: dict[str, str]) -> pd.DataFrame:
    parts = []
    for name, title in titles.items():
        known = rows.dropna(subset=name)
        edges = EDGES.get(name.replace("slice_spacing", "thickness"))
        if len(known) and not (name == "slice_spacing_mm" and rows["thickness_mm"].notna().all()):
            groups = binned(known[name].astype(float), edges) if edges else known[name]
            counts = pd.crosstab(groups, known["split"]).reindex(columns=SPLITS, fill_value=0)
            parts.append(counts.set_axis([f"{title}: {group}" for group in counts.index]))
    return pd.concat(parts) if parts else pd.DataFrame()
