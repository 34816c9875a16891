"""A synthetic PACS export and RIS workbook, with the untidiness of real ones."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import pandas as pd

from nodule_pl.cohort.cohort import SYNTHETIC_MARK
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.interchange.dicom_writing import uid_of, write_axial_series
from nodule_pl.parallel import map_in_threads
from nodule_pl.sources.synthetic.chest import PIXEL_MM, SLICE_MM, Chest, render_chest
from nodule_pl.sources.synthetic.findings import Nodule, draw_nodule, draw_place
from nodule_pl.storage import write_record
from nodule_pl.tables.writing import table_writer, write_table

THICK_SERIES, THIN_SERIES, THICKENING = 2, 3, 3
WORDS = {
    "solid": ("充実性", "solid"),
    "part_solid": ("部分充実型", "part-solid"),
    "ground_glass": ("すりガラス", "ground-glass"),
    "spiculated": ("スピキュラを伴います。", "It is spiculated. "),
    "lobulated": ("分葉状です。", "It is lobulated. "),
}
LOBES = {"上葉": "upper lobe", "中葉": "middle lobe", "舌区": "lingula", "下葉": "lower lobe"}
Row = dict[str, Any]


def write_export(root: Path, studies: int, language: str) -> None:
    """`dicom/`, `ris.xlsx`, and `truth.csv` with where each nodule is."""
    written = map_in_threads(
        lambda number: _write_study(root / "dicom", number, language),
        range(studies),
        "Making synthetic CT",
    )
    # The last study has no report, and one report has no study.
    reports = [report for report, _ in written[:-1]]
    reports.append(
        reports[0] | {"patient_id": 999, "accession_number": "", "study_date": "2024/12/24"}
    )
    with table_writer(root / "ris.xlsx", ".xlsx") as write:
        write(pd.DataFrame(reports))
    write_table(root / "truth.csv", pd.DataFrame([row for _, rows in written for row in rows]))
    write_record(root / "dicom" / SYNTHETIC_MARK, {"studies": studies})


def _write_study(folder: Path, number: int, language: str) -> tuple[Row, list[Row]]:
    random = Random(f"export-{number}")
    nodules = [replace(draw_nodule(random), place=draw_place(random, side)) for side in "右左"]
    chest = render_chest(nodules, np.random.default_rng(number))
    patient, day = 101 + number - (number % 8 == 7), date(2024, 1, 9) + timedelta(11 * number)
    accession = f"{4200 + number:08}"
    tags = {
        "PatientID": f"{patient:07}",
        "PatientName": "SYNTHETIC",
        "AccessionNumber": accession,
        "StudyDate": day.strftime("%Y%m%d"),
        "StudyInstanceUID": uid_of(number, "study"),
        "FrameOfReferenceUID": uid_of(number, "frame"),
    }
    study = folder / tags["PatientID"] / tags["StudyDate"]
    _write_series(study, THIN_SERIES, 1, chest, tags)
    _write_series(study, THICK_SERIES, THICKENING, chest, tags)
    sentences = [
        _sentence(nodule, centre[2], chest, random, language)
        for nodule, centre in zip(nodules, chest.centres_lps_mm, strict=True)
    ]
    # Excel has dropped the zeros, and half of the reports have only their date.
    report = {
        "patient_id": patient,
        "accession_number": int(accession) if number % 2 else "",
        "study_date": f"令和{day.year - 2018}年{day.month}月{day.day}日"
        if language == "ja"
        else day.isoformat(),
        "text": "\n".join(
            [*sentences, "胸水はありません。" if language == "ja" else "No effusion."]
        ),
    }
    truth = [
        {
            "accession_number": accession,
            **dict(zip(CENTRE_COLUMNS, centre.round(1), strict=True)),
            "diameter_mm": nodule.diameter_mm,
        }
        for nodule, centre in zip(nodules, chest.centres_lps_mm, strict=True)
    ]
    return report, truth


def _sentence(nodule: Nodule, z_mm: float, chest: Chest, random: Random, language: str) -> str:
    """Its image number is of the thick series, which radiologists page through."""
    opacity, *shapes = (
        words[language == "en"] for name, words in WORDS.items() if name in nodule.classes
    )
    image = int((_top_mm(chest) + SLICE_MM / 2 - z_mm) // (THICKENING * SLICE_MM)) + 1
    seen_on = f" (Se{THICK_SERIES} Im{image})" if random.random() < 0.5 else ""
    size, place = f"{nodule.diameter_mm * random.uniform(0.9, 1.1):.0f}", nodule.place
    if language == "ja":
        found = f"{place.side}{place.lobe}に{size}mmの{opacity}結節があります{seen_on}。"
        return found + "".join(shapes)
    where = f"{'left' if place.side == '左' else 'right'} {LOBES[place.lobe]}"
    return (
        f"There is a {size} mm {opacity} nodule in the {where}{seen_on}. {''.join(shapes)}".strip()
    )


def _top_mm(chest: Chest) -> float:
    return float(chest.first_lps_mm[2] + SLICE_MM * (len(chest.hu) - 1))


def _write_series(study: Path, number: int, slices: int, chest: Chest, tags: Row) -> None:
    """Each of its images is the mean of that many of the chest's `slices`."""
    count, thickness_mm = len(chest.hu) // slices, slices * SLICE_MM
    hu = chest.hu[::-1][: count * slices].reshape(count, slices, *chest.hu.shape[1:]).mean(axis=1)
    first = np.array([*chest.first_lps_mm[:2], _top_mm(chest) - (thickness_mm - SLICE_MM) / 2])
    own = {
        "SeriesNumber": number,
        "SeriesInstanceUID": uid_of(tags["StudyInstanceUID"], number),
        "SeriesDescription": f"Synthetic chest {thickness_mm:g} mm",
        "SliceThickness": thickness_mm,
    }
    write_axial_series(
        study / f"SE{number}", hu.round().astype(np.int16), first, PIXEL_MM, tags | own
    )
