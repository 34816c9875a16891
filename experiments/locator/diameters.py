"""Measure nodules from rough points, and write their cohort twice, with generated reports.

python -m experiments.locator.diameters CUBES FOLDER

FOLDER/marked has the radiologists' centres and diameters. FOLDER/rough has points 1 mm off, and no
diameters. Train `experiment=proposed` on each to compare them.
"""

import sys
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.console import console, print_table
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.sources.synthetic.findings import Nodule, draw_place
from nodule_pl.sources.synthetic.training_text import report_row
from nodule_pl.tables.writing import write_table


def main(cubes: Path, folder: Path) -> None:
    marked = pd.read_csv(cubes / "nodules.csv").drop(columns="outline")
    marked["image"] = [str((cubes / image).resolve()) for image in marked["image"]]
    reports = _swap_labels_for_reports(marked)
    ways = np.random.default_rng(0).normal(size=(len(marked), 3))
    rough = marked.drop(columns="diameter_mm")
    rough[CENTRE_COLUMNS] += ways / np.linalg.norm(ways, axis=1, keepdims=True)
    for name, table in (("marked", marked), ("rough", rough)):
        write_table(folder / name / "nodules.csv", table)
        write_table(folder / name / "reports.csv", reports)
    measured = load_cohort(folder / "rough", folder / "cache").rows
    marked = marked.set_index("nodule_id").loc[measured.index]
    errors = measured["diameter_mm"] - marked["diameter_mm"]
    off_mm = np.linalg.norm(measured[CENTRE_COLUMNS] - marked[CENTRE_COLUMNS], axis=1)
    rows = []
    for split in ("val", "test"):
        own = marked["split"] == split
        figures = [
            errors[own].abs().median(),
            errors[own].abs().quantile(0.9),
            errors[own].median(),
            np.median(off_mm[own]),
        ]
        rows.append([split, str(own.sum()), *(f"{figure:.2f}" for figure in figures)])
    columns = ["split", "nodules", "median error", "90th percentile", "bias", "centre's error"]
    print_table("From a point 1 mm off, in mm", pd.DataFrame(rows, columns=columns))


def _swap_labels_for_reports(nodules: pd.DataFrame) -> pd.DataFrame:
    """For the training nodules. A report states none of the classes that LIDC does not rate."""
    rated, training = (
        [name for name in IMAGE_CLASSES if name in nodules],
        nodules["split"] == "train",
    )
    reports = []
    for row in nodules[training].to_dict("records"):
        random = Random(row["nodule_id"])
        nodule = Nodule(
            frozenset(name for name in rated if row[name] == 1),
            row["diameter_mm"],
            draw_place(random, "右"),
        )
        reports.append(
            report_row(row["nodule_id"], row["patient_id"], nodule, random, held_out=True)
        )
    nodules["report_id"] = nodules["nodule_id"].where(training, "")
    nodules.loc[training, rated] = np.nan
    return pd.DataFrame(reports)[["report_id", "patient_id", "text"]].assign(generated=1)


if __name__ == "__main__":
    console.quiet = False
    main(Path(sys.argv[1]), Path(sys.argv[2]))
