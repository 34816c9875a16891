"""The tables that describe a cohort, split by split."""

import pandas as pd

from nodule_pl.analysis.subgroups import DIAMETER_EDGES_MM, binned
from nodule_pl.cohort.nodules import has_image_labels
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.cohort.splits import SPLITS
from nodule_pl.labels.label_set import LabelSet

# The paper's own groups.
EDGES = {
    "thickness_mm": [1, 2, 3, 4, 5],
    "dose_mas": [50, 100, 150, 200, 250, 300],
    "age": [*range(20, 101, 10)],
    "diameter_mm": DIAMETER_EDGES_MM,
}
SCAN_FACTS = {
    "manufacturer": "manufacturer",
    "scanner_model": "model",
    "kernel": "kernel",
    "thickness_mm": "slice thickness (mm)",
    "slice_spacing_mm": "slice spacing (mm)",
    "dose_mas": "dose (mAs)",
    "contrast": "contrast",
}
PATIENT_FACTS = {"age": "age", "sex": "sex"}
NODULE_FACTS = {"diameter_mm": "diameter (mm)"}
# Beyond this many values of one fact, the rarest are counted together.
MAX_VALUES = 12
EXPECTED = ["age", "sex", "manufacturer", "scanner_model", "kernel", "thickness_mm"]
UNKNOWN = "not recorded"


def cohort_tables(
    nodules: pd.DataFrame, reports: pd.DataFrame, label_set: LabelSet
) -> dict[str, pd.DataFrame]:
    labelled = reports[is_labelled(reports)]
    rated = [name for name in label_set.classes if nodules[name].notna().any()]
    splits = {split: nodules[nodules["split"] == split] for split in SPLITS}
    counts = {split: _counts(rows, label_set) for split, rows in splits.items()}
    image_labels = {split: _image_labels(rows, rated) for split, rows in splits.items()}
    tables = {
        "Counts": pd.DataFrame(counts),
        "Image labels (positive / negative)": pd.DataFrame(image_labels),
        "Reports' own labels": _report_labels(nodules, labelled, label_set.labels),
        "Scans (Table V)": _facts(nodules.drop_duplicates(["image", "series"]), SCAN_FACTS),
        "Patients (Table VI)": _facts(nodules.drop_duplicates("patient_id"), PATIENT_FACTS),
    }
    return {
        title: table.astype(str).reset_index(names="")
        for title, table in tables.items()
        if len(table)
    }


def characteristics(rows: pd.DataFrame) -> pd.DataFrame:
    """A paper's first table, for `described_rows`. Patients and scans count once each."""
    splits, parts = [*rows["split"].cat.remove_unused_categories().cat.categories], []
    for unit, members, titles in [
        ("patients", rows.groupby("patient_id", sort=False).first(), PATIENT_FACTS),
        ("scans", rows.drop_duplicates("scan"), SCAN_FACTS),
        ("nodules", rows, NODULE_FACTS),
    ]:
        totals = members["split"].value_counts()[splits]
        parts.append(totals.map("{:,}".format).to_frame(unit).T)
        for name, title in _worth_showing(members, titles).items():
            if pd.api.types.is_numeric_dtype(members[name]):
                summaries = members[name].groupby(members["split"]).agg(_median_and_quartiles)
                parts.append(summaries[splits].to_frame(f"{title}: median (quartiles)").T)
            counts = _counted(members, name, title, splits)
            unknown = f"{title}: {UNKNOWN}"  # A header may say so itself, as of contrast.
            counts.loc[unknown] = totals - counts.drop(unknown, errors="ignore").sum()
            counts = counts[counts.any(axis=1)]
            parts.append(counts.map("{:,}".format) + (counts / totals).map(" ({:.0%})".format))
    return pd.concat(parts).rename_axis(columns=None).reset_index(names="characteristic")


def unrecorded(rows: pd.DataFrame) -> list[str]:
    """The facts that a reviewer expects, and that no row has."""
    titles = PATIENT_FACTS | SCAN_FACTS
    return [titles[name] for name in EXPECTED if rows[name].isna().all()]


def _median_and_quartiles(values: pd.Series) -> str:
    low, median, high = values.quantile([0.25, 0.5, 0.75]).round(2)
    return "–" if pd.isna(median) else f"{median:.3g} ({low:.3g}–{high:.3g})"


def _counts(rows: pd.DataFrame, label_set: LabelSet) -> dict[str, int]:
    return {
        "patients": rows["patient_id"].nunique(),
        "nodules": len(rows),
        "with a report": (rows["report_id"] != "").sum(),
        "with image labels": has_image_labels(rows, label_set).sum(),
    }


def _image_labels(rows: pd.DataFrame, classes: list[str]) -> dict[str, str]:
    return {name: f"{(rows[name] == 1).sum()} / {(rows[name] == 0).sum()}" for name in classes}


def _report_labels(nodules: pd.DataFrame, reports: pd.DataFrame, labels: list[str]) -> pd.DataFrame:
    if reports.empty:
        return pd.DataFrame()
    split_of = dict(zip(nodules["report_id"], nodules["split"], strict=True))
    splits = reports["report_id"].map(split_of).fillna("unpaired")
    sums = reports[labels].assign(**{"(labelled reports)": 1}).groupby(splits).sum()
    return sums.T.reindex(columns=[*SPLITS, "unpaired"], fill_value=0).astype(int)


def _facts(rows: pd.DataFrame, titles: dict[str, str]) -> pd.DataFrame:
    parts = [_counted(rows, *fact, SPLITS) for fact in _worth_showing(rows, titles).items()]
    return pd.concat(parts) if parts else pd.DataFrame()


def _worth_showing(rows: pd.DataFrame, titles: dict[str, str]) -> dict[str, str]:
    """Slice spacing only stands in for the thickness."""
    needless = ["slice_spacing_mm"] if rows["thickness_mm"].notna().all() else []
    return {
        name: title
        for name, title in titles.items()
        if rows[name].notna().any() and name not in needless
    }


def _counted(rows: pd.DataFrame, name: str, title: str, splits: list[str]) -> pd.DataFrame:
    known = rows.dropna(subset=name)
    if edges := EDGES.get(name.replace("slice_spacing", "thickness")):
        groups = binned(known[name].astype(float), edges)
    else:
        common = known[name].value_counts().index[:MAX_VALUES]
        groups = known[name].where(known[name].isin(common), "others")
    counts = pd.crosstab(groups, known["split"].astype(str)).reindex(columns=splits, fill_value=0)
    return counts.set_axis([f"{title}: {group}" for group in counts.index])
