"""Writing LIDC's nodules as a cohort."""

from collections import Counter
from math import ceil
from pathlib import Path
from random import Random

import pandas as pd

from nodule_pl.cohort.splits import in_stable_order, split_by_patient
from nodule_pl.errors import InputError
from nodule_pl.labels.lung import IMAGE_CLASSES, LUNG_NODULE
from nodule_pl.outputs import Files, Outputs
from nodule_pl.sources.lidc.download import Skip, find_nodules
from nodule_pl.sources.lidc.ratings import classes_from, generated_report
from nodule_pl.sources.lidc.settings import LidcSettings
from nodule_pl.storage import write_record
from nodule_pl.tables.problems import Row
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
    OUTPUTS.refuse_if_taken(
        *filter(None, [find_table(root, "nodules"), find_table(root, "reports")])
    )
    found, skips = find_nodules(download.absolute(), root / ".import")
    nodules = _nodule_table(found, skips, settings)
    skipped = pd.DataFrame(skips, columns=["what", "why"])
    with OUTPUTS.together(root) as files:
        write_table(files.draft(root / SKIPPED), skipped)
        if not nodules.empty:
            _write_cohort(files, root, nodules, settings)
    if nodules.empty:
        raise InputError(
            f"{download} gave no nodule. It must hold DICOM and LIDC's XML files; "
            f"{root / SKIPPED} has details."
        )
    return nodules, skipped


def _write_cohort(files: Files, root: Path, nodules: pd.DataFrame, settings: LidcSettings) -> None:
    nodules.insert(2, "split", split_by_patient(nodules, LUNG_NODULE))
    files.remove([root / "reports.csv"])
    if settings.reports and len(
        reports := _swap_labels_for_reports(nodules, settings.report_share)
    ):
        write_table(files.draft(root / "reports.csv"), reports)
    write_table(files.draft(root / "nodules.csv"), nodules.drop(columns="ratings"))
    write_record(files.draft(root / MARK), {"settings": settings.model_dump()})


def _nodule_table(found: list[Row], skips: list[Skip], settings: LidcSettings) -> pd.DataFrame:
    """Those that the settings leave out keep their numbers, and are added to `skips`."""
    rows, counts = [], Counter[str]()
    for nodule in found:
        patient, readers = nodule["patient_id"], len(nodule["ratings"])
        name = f"{patient}-{counts[patient]}"
        counts[patient] += 1
        if nodule["diameter_mm"] <= settings.min_diameter_mm:
            skips.append((name, f"it is not over {settings.min_diameter_mm:g} mm"))
        elif readers < settings.min_readers:
            skips.append((name, f"fewer than {settings.min_readers} readers marked it"))
        else:
            classes = dict.fromkeys(IMAGE_CLASSES, float("nan")) | classes_from(nodule["ratings"])
            rows.append(
                {"nodule_id": name, **nodule, "readers": readers, "report_id": "", **classes}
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
