"""A synthetic PACS export and RIS workbook, for two months, with the untidiness of real ones."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd

from nodule_pl.cohort.cohort import SYNTHETIC_MARK
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.interchange.dicom_writing import uid_of, write_axial_series
from nodule_pl.parallel import map_in_threads
from nodule_pl.scans.geometry import Array
from nodule_pl.sources.synthetic.chest import PIXEL_MM, SLICE_MM, Chest, render_chest
from nodule_pl.sources.synthetic.findings import Nodule, draw_nodule, draw_place
from nodule_pl.storage import write_record
from nodule_pl.tables.problems import Row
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
PHRASES = {
    "rest": ("胸水はありません。", "No effusion."),
    "addendum": ("【追記】主治医に電話で連絡しました。", "Addendum: discussed by telephone."),
    "correction": ("【訂正報告】", "Corrected report."),
    "radiograph": ("胸部単純写真。右上葉に15mmの結節影。", "Radiograph. A 15 mm RUL nodule."),
}
FIRST_DAY, NEXT_MONTH = date(2024, 1, 4), "next_month"


@dataclass(frozen=True)
class Study:
    """`sentences` describe its nodules, and `truth` says where each is and what is said of it."""

    patient: int
    accession: str
    day: date
    sentences: list[str]
    truth: list[Row]


def write_export(root: Path, studies: int, language: str) -> None:
    """`dicom/`, `ris.xlsx` and `truth.csv`, and the same for a few studies in `next_month/`."""
    later = root / NEXT_MONTH
    made = map_in_threads(
        lambda number: write_study(
            (root if number < studies else later) / "dicom",
            number,
            FIRST_DAY + timedelta(number + max(28 - studies, 0) * (number >= studies)),
            language,
            # The RIS has begun its numbers again.
            accession=f"{4200 + (number if number < studies else number - studies + 1):08}",
        ),
        range(studies + max(studies // 4, 2)),
        "Making synthetic CT",
    )
    first, second = made[:studies], made[studies:]
    for folder, own, rows in zip(
        (root, later), (first, second), _sheets(first, second, language), strict=True
    ):
        with table_writer(folder / "ris.xlsx", ".xlsx") as write:
            write(pd.DataFrame(rows))
        write_table(folder / "truth.csv", pd.DataFrame([row for s in own for row in s.truth]))
        write_record(folder / "dicom" / SYNTHETIC_MARK, {"studies": len(own)})


def write_study(folder: Path, number: int, day: date, language: str, accession: str) -> Study:
    """Every third has two nodules in one lobe, and every eighth is of the patient before it."""
    random = Random(f"export-{number}")
    nodules = [replace(draw_nodule(random), place=draw_place(random, side)) for side in "右左"]
    if is_crowded := number % 3 == 2:
        place = replace(nodules[0].place, lobe="上葉")
        nodules = [
            Nodule(frozenset({opacity, "well_defined"}), diameter_mm, place)
            for opacity, diameter_mm in zip(
                random.sample(["solid", "ground_glass"], 2), (17, 13), strict=True
            )
        ]
    chest = render_chest(nodules, np.random.default_rng(number))
    patient = 101 + number - (number % 8 == 7)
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
    sentences, truth = [], []
    for nodule, centre in zip(nodules, chest.centres_lps_mm, strict=True):
        is_shown = is_crowded or random.random() < 0.5
        sentences.append(_sentence(nodule, _image(centre, chest) * is_shown, random, language))
        truth.append(
            {"patient_id": patient, "accession_number": accession, "study_date": day.isoformat()}
            | dict(zip(CENTRE_COLUMNS, centre.round(1), strict=True))
            | {"diameter_mm": nodule.diameter_mm}
            | {name: int(name in nodule.classes) for name in WORDS}
        )
    return Study(patient, accession, day, sentences, truth)


def _sheets(first: list[Study], second: list[Study], language: str) -> tuple[list[Row], list[Row]]:
    said = {name: words[language == "en"] for name, words in PHRASES.items()}

    def row(study: Study, *sentences: str) -> Row:
        day = study.day
        # Excel has dropped the zeros, and half of the reports have only their date.
        return {
            "patient_id": study.patient,
            "accession_number": int(study.accession) if int(study.accession) % 2 else "",
            "study_date": f"令和{day.year - 2018}年{day.month}月{day.day}日"
            if language == "ja"
            else day.isoformat(),
            "text": "\n".join(sentences or [*study.sentences, said["rest"]]),
        }

    *reported, late = first
    rows = [row(study) for study in reported]
    later = [*map(row, second), row(replace(late, day=late.day + timedelta(3)))]
    rows.append(row(reported[0], said["addendum"]))
    for study in reported[1:2]:  # Its first version has each lesion on the wrong side.
        rows[1] = row(study, *(re.sub("右|左|right|left", _other_side, s) for s in study.sentences))
        rows.append(row(study, said["correction"], *study.sentences))
    for study in reported[2:3]:  # Its first version overlooks the main lesion.
        rows[2] = row(study, study.sentences[1])
        later.append(row(study, said["correction"], *study.sentences))
    # These describe no CT of the export: a radiograph of the same day, and a reused number.
    rows.append(row(replace(reported[0], accession="9001"), said["radiograph"]))
    rows.append(row(replace(first[1], patient=999, day=first[1].day - timedelta(730))))
    return rows, later


def _other_side(side: re.Match[str]) -> str:
    return {"右": "左", "左": "右", "right": "left", "left": "right"}[side[0]]


def _image(centre_lps_mm: Array, chest: Chest) -> int:
    """Its number in the thick series, which radiologists page through."""
    return int((_top_mm(chest) + SLICE_MM / 2 - centre_lps_mm[2]) // (THICKENING * SLICE_MM)) + 1


def _sentence(nodule: Nodule, image: int, random: Random, language: str) -> str:
    opacity, *shapes = (
        words[language == "en"] for name, words in WORDS.items() if name in nodule.classes
    )
    seen_on = f" (Se{THICK_SERIES} Im{image})" if image else ""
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
