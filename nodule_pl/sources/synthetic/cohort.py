"""Writing the synthetic cohort in the same format as a hospital's."""

from pathlib import Path
from random import Random

import numpy as np
import pandas as pd

from nodule_pl import REVISION
from nodule_pl.cohort.cohort import SYNTHETIC_MARK
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.parallel import map_in_threads
from nodule_pl.scans.nifti import write_nifti
from nodule_pl.sources.synthetic.findings import draw_nodule
from nodule_pl.sources.synthetic.phantom import render_phantom
from nodule_pl.sources.synthetic.settings import SyntheticSettings
from nodule_pl.sources.synthetic.training_text import builtin_reports, report_row
from nodule_pl.storage import atomic, digest, exclusive, write_record
from nodule_pl.tables.writing import write_table

# Of every 20 nodules, 13 have only a report, and the rest have image labels.
ROLES = ["paired"] * 13 + ["train"] * 3 + ["val"] + ["test"] * 3
# How much of the built-in text the cohort carries as its own labelled reports.
UNPAIRED_REPORTS_PER_NODULE = 0.5

Row = dict[str, object]


def synthetic_cohort(settings: SyntheticSettings, cache_dir: Path, language: str = "ja") -> Path:
    """The folder of the synthetic cohort, which is generated on first use."""
    key = digest(REVISION, settings.model_dump(), language)
    root = cache_dir / "cohorts" / key[:12] / "synthetic"
    with exclusive(root):
        if not root.exists():
            with atomic(root) as draft:
                write_cohort(draft, settings, language)
    return root


def write_cohort(root: Path, settings: SyntheticSettings, language: str = "ja") -> None:
    (root / "images").mkdir(parents=True)
    cases = map_in_threads(
        lambda number: _write_case(root, number, settings.seed, language),
        range(settings.nodules),
        "Making synthetic CT",
    )
    paired = pd.DataFrame([report for _, report in cases if report])
    unpaired = builtin_reports(
        round(UNPAIRED_REPORTS_PER_NODULE * settings.nodules) * (language == "ja")
    )
    write_table(root / "nodules.csv", pd.DataFrame([nodule for nodule, _ in cases]))
    write_table(root / "reports.csv", pd.concat([paired, unpaired]))
    write_record(root / SYNTHETIC_MARK, settings.model_dump())


def _write_case(root: Path, number: int, seed: int, language: str) -> tuple[Row, Row | None]:
    random = Random(f"case-{seed}-{number}")
    nodule, role = draw_nodule(random), ROLES[number % len(ROLES)]
    paired = role == "paired"
    name, patient = f"synthetic-{number:05}", f"synthetic-patient-{number:05}"
    to_the_left = 1 if nodule.place.side == "左" else -1
    centre = [to_the_left * random.uniform(40, 110), *(random.uniform(-90, 90) for _ in "yz")]
    centre_lps_mm = np.round(centre, 1)

    image = f"images/{name}.nii"
    phantom = render_phantom(nodule, centre_lps_mm, np.random.default_rng([seed, number]))
    write_nifti(root / image, *phantom)
    row: Row = {
        "nodule_id": name,
        "patient_id": patient,
        "split": "train" if paired else role,
        "image": image,
        **dict(zip(CENTRE_COLUMNS, centre_lps_mm, strict=True)),
        "diameter_mm": nodule.diameter_mm,
        "report_id": f"{name}-report" if paired else "",
        "location": nodule.place.side + nodule.place.lobe,
        **{name: np.nan if paired else int(name in nodule.classes) for name in IMAGE_CLASSES},
    }
    report = report_row(f"{name}-report", patient, nodule, random, held_out=True, language=language)
    return row, report if paired else None
