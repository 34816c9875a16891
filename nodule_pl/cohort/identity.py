"""Who is one patient: rows whose ids differ only in spelling, or whose images are the same."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet

from nodule_pl.cohort.hounsfield import is_noisy
from nodule_pl.cohort.problems import Problems

# Exports differ in their padding and their ceiling, and agree between these.
COMPARED_HU = (-1000, 300)
MIN_DISTINCT_VALUES = 12
# Shorter UIDs are made up, and need not be unique.
MIN_UID_LENGTH = 20
ANONYMISERS_ID = re.compile(r"(anon(ym[a-z]*)?|unknown|none|null|removed|x+|0|[\W_]*)")


def patient_key(patient_id: str) -> str:
    """The same for ids that differ in case, width, spaces, dashes, leading zeros or a last `.0`."""
    text = unicodedata.normalize("NFKC", patient_id).casefold()
    text = re.sub(r"[\s\u200b-\u200f\u2060\ufeff]", "", re.sub(r"[‐-―−ー]", "-", text))
    return re.sub(r"^0+(?=.)", "", re.sub(r"^(\d+)\.0+$", r"\1", text))


def pixel_marks(planes: Iterable[NDArray[Any]]) -> list[str]:
    """A name for each plane that survives flips and a change of format.

    Only noise makes a plane one scan's own, so a drawn or empty one gets no name.
    """
    low, high = COMPARED_HU
    marks = []
    for plane in planes:
        hu = np.nan_to_num(plane.astype(np.float32)).round().clip(low, high).astype(np.int64)
        histogram = np.bincount(hu.ravel() - low)
        if np.count_nonzero(histogram) >= MIN_DISTINCT_VALUES and is_noisy(hu):
            marks.append(hashlib.sha256(histogram.tobytes()).hexdigest()[:20])
    return marks


def scan_marks(nodules: pd.DataFrame, *, dicom_ids: bool) -> pd.Series:
    """For each surveyed row, names that it shares only with images of the same patient."""
    seen = nodules.dropna(subset="image_digest")
    patients = _dicom_patients(seen) if dicom_ids else {}
    marks = {}
    for name, row in zip(seen.index, seen.to_dict("records"), strict=True):
        marks[name] = {row["image_digest"], *row["seen_marks"]}
        if dicom_ids and len(study := row["seen_facts"].get("study_uid", "")) >= MIN_UID_LENGTH:
            marks[name].add(f"study {study}")
        if name in patients:
            marks[name].add(f"patient {patients[name]}")
    return pd.Series([frozenset(marks.get(name, ())) for name in nodules.index], nodules.index)


def unified_ids(nodules: pd.DataFrame, reports: pd.DataFrame) -> dict[str, str]:
    """For each `patient_id` as it is written, one spelling that stands for the whole patient.

    `nodules` has its `scan_marks` in `seen_scan`.
    """
    spellings = [*sorted({*nodules["patient_id"]}), *sorted({*reports["patient_id"].dropna()})]
    links = [(spelling, ("id", patient_key(spelling))) for spelling in spellings if spelling]
    for spelling, marks in zip(nodules["patient_id"], nodules["seen_scan"], strict=True):
        links += [(spelling, ("scan", mark)) for mark in marks if spelling]
    people = DisjointSet([*spellings, *(clue for _, clue in links)])
    for spelling, clue in links:
        people.merge(spelling, clue)
    first: dict[object, str] = {}
    return {spelling: first.setdefault(people[spelling], spelling) for spelling in spellings}


def check_one_split_each(nodules: pd.DataFrame, ids: dict[str, str], problems: Problems) -> None:
    """`nodules` has each `patient_id` as it is written, and `ids` comes from `unified_ids`."""
    placed = nodules[(nodules["split"].fillna("") != "") & (nodules["patient_id"] != "")]
    people = placed["patient_id"].map(ids)
    straddling = placed[placed["split"].groupby(people).transform("nunique") > 1]
    for _, rows in straddling.groupby(people):
        spellings, splits = rows["patient_id"].unique(), " and ".join(rows["split"].unique())
        who = " and ".join(map(repr, spellings))
        if len(spellings) == 1:
            message = f"patient {who} is in the splits {splits}. Keep each patient in one split."
        elif len({*map(patient_key, spellings)}) == 1:
            message = (
                f"the ids {who} differ only in spelling, and are in the splits {splits}. "
                "Keep them in one split or, if they are two patients, rename one."
            )
        else:
            message = (
                f"the patients {who} have the same scan, and are in the splits {splits}. "
                "Keep them in one split, or correct the image."
            )
        for row in rows.to_dict("records"):
            problems.add_for(row, message)


def check_dicom_ids(nodules: pd.DataFrame, problems: Problems) -> None:
    """The headers' ids are the table's own or, after anonymising, stand for them one to one."""
    seen = nodules[nodules["image_digest"].notna() & (nodules["patient_id"] != "")]
    theirs = pd.Series(_dicom_patients(seen), dtype=str)
    ours = seen.loc[theirs.index, "patient_id"].map(patient_key).astype(str)
    pairs = pd.DataFrame({"ours": ours, "theirs": theirs}).drop_duplicates()
    if (pairs["ours"] == pairs["theirs"]).mean() >= 0.5:
        faults = {"which is not this row's patient": ours != theirs}
    else:
        faults = {
            "as it is for another patient of the table": ours.groupby(theirs).transform("nunique")
            > 1,
            "and another for other scans of this patient": theirs.groupby(ours).transform("nunique")
            > 1,
        }
    for fault, rows in faults.items():
        for row in seen.loc[rows.index[rows]].to_dict("records"):
            problems.add_for(
                row,
                f"the DICOM's PatientID is {row['seen_facts']['dicom_patient_id']!r}, {fault}. "
                "Correct patient_id or image. If the headers are wrong, set data.dicom_ids=false.",
            )


def _dicom_patients(seen: pd.DataFrame) -> dict[Any, str]:
    """By row, the key of the header's id, unless an anonymiser gave that id to everyone."""
    keys = seen["seen_facts"].map(lambda facts: patient_key(facts.get("dicom_patient_id", "")))
    keys = keys[[not ANONYMISERS_ID.fullmatch(key) for key in keys]]
    patients = {*seen.loc[keys.index, "patient_id"].map(patient_key)}
    if keys.nunique() == 1 and len(patients) > 2 and keys.iloc[0] not in patients:
        return {}
    return dict(keys.items())
