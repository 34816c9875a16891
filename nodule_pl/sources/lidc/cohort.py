"""Writing LIDC's nodules as a cohort."""

from math import ceil
from pathlib import Path
from random import Random

import pandas as pd

from nodule_pl.cohort.splits import in_stable_order, split_by_patient
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.errors import InputError
from nodule_pl.labels.lung import IMAGE_CLASSES, LUNG_NODULE
from nodule_pl.outputs import Outputs
from nodule_pl.sources.lidc.download import Found, find_nodules
from nodule_pl.sources.lidc.ratings import classes_from, generated_report
from nodule_pl.sources.lidc.settings import LidcSettings
from nodule_pl.storage import exclusive, write_record
from nodule_pl.tables.reading import find_table
from nodule_pl.tables.writing import write_table

MARK, SKIPPED = "import.json", "skipped.csv"
OUTPUTS = Outputs("import_lidc")


def import_lidc(
    download: Path, root: Path, settings: LidcSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Write the cohort, which points at the download's DICOM. Returns its nodules and the skips."""
    if not download.is_dir():
        raise InputError(f"{download} is not a folder. Unpack the download, and name its folder.")
    if root.resolve().is_relative_to(download.resolve()):
        raise InputError(f"output={root} lies inside the download. Name a folder outside it.")
    with exclusive(root):
        tables = [find_table(root, stem) for stem in ("nodules", "reports")]
        OUTPUTS.refuse_if_taken(*filter(None, tables))
        found = find_nodules(download, root / ".import")
        nodules = _nodule_table(found, settings)
        skipped = pd.DataFrame(found.skipped, columns=["what", "why"])
        _write(root / SKIPPED, skipped)
        if nodules.empty:
            raise InputError(
                f"{download} gave no nodule. It must hold DICOM and LIDC's XML files; "
                f"{root / SKIPPED} has details."
            )
        nodules.insert(2, "split", split_by_patient(nodules, LUNG_NODULE))
        reports = (
            _swap_labels_for_reports(nodules, settings.report_share) if settings.reports else None
        )

        OUTPUTS.remove([root / "nodules.csv", root / "reports.csv"])
        if reports is not None and len(reports):
            _write(root / "reports.csv", reports)
        _write(root / "nodules.csv", nodules.drop(columns="ratings"))
        with OUTPUTS.writing(root / MARK) as mark:
            write_record(mark.draft, {"settings": settings.model_dump()})
    return nodules, skipped


def _write(path: Path, table: pd.DataFrame) -> None:
    with OUTPUTS.writing(path) as output:
        write_table(output.draft, table)


def _nodule_table(found: Found, settings: LidcSettings) -> pd.DataFrame:
    rows, numbers = [], dict[str, int]()
    for nodule in sorted(
        found.nodules, key=lambda row: (row["patient_id"], row["series"], row["centre_lps_mm"])
    ):
        patient, readers = nodule["patient_id"], len(nodule["ratings"])
        numbers[patient] = numbers.get(patient, -1) + 1
        name = f"{patient}-{numbers[patient]}"
        if nodule["diameter_mm"] <= settings.min_diameter_mm:
            found.skipped.append((name, f"it is not over {settings.min_diameter_mm:g} mm"))
        elif readers < settings.min_readers:
            found.skipped.append((name, f"fewer than {settings.min_readers} readers marked it"))
        else:
            rows.append(
                {
                    "nodule_id": name,
                    **{key: nodule[key] for key in ("patient_id", "image", "series")},
                    **dict(zip(CENTRE_COLUMNS, nodule["centre_lps_mm"], strict=True)),
                    "diameter_mm": nodule["diameter_mm"],
                    "readers": readers,
                    "report_id": "",
                    **dict.fromkeys(IMAGE_CLASSES, float("nan")) | classes_from(nodule["ratings"]),
                    "ratings": nodule["ratings"],
                }
            )
    return pd.DataFrame(rows)


def _swap_labels_for_reports(nodules: pd.DataFrame, share: float) -> pd.DataFrame:
    """That share of the `train` patients get generated reports in place of their image labels."""
    patients = in_stable_order(nodules.loc[nodules["split"] == "train", "patient_id"], salt=1)
    paired = nodules["patient_id"].isin(patients[: ceil(share * len(patients))])
    nodules.loc[paired, "report_id"] = "generated-" + nodules.loc[paired, "nodule_id"]
    nodules[IMAGE_CLASSES] = nodules[IMAGE_CLASSES].mask(paired, axis="index")
    return pd.DataFrame(
        {
            "report_id": row.report_id,
            "patient_id": row.patient_id,
            **generated_report(row.ratings, row.diameter_mm, Random(row.nodule_id)),
        }
        for row in nodules[paired].itertuples()
    )
