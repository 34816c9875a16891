"""Who is one patient: rows whose ids differ only in spelling, or whose images are the same."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from nodule_pl.scans.pixel_fingerprints import matching_fingerprints
from nodule_pl.tables.problems import Problems

# Separators matter in ids with fewer digits than this: 1-23 is not 12-3.
LONG_NUMBER = 7
# As a spreadsheet may show a number.
THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")
# Shorter UIDs are made up, and need not be unique.
MIN_UID_LENGTH = 20
ANONYMISERS_ID = re.compile(r"(anon(ym[a-z]*)?|unknown|none|null|removed|x+|<>|[\W_]*)")
# Begins the one mark of a scan that is only a hospital's own name for the patient.
HEADERS_ID = "patient "
SCAN_COLUMNS = ["seen_scan", "seen_swatches"]


@lru_cache(maxsize=2**16)
def patient_key(patient_id: str) -> str:
    """The same for ids that differ in case, width, separators, leading zeros or a last `.0`."""
    text = _folded(patient_id)
    parts = re.findall(r"\d+|[^\W\d_ー]+", text)
    if _digits_in(text) >= LONG_NUMBER:
        parts = re.findall(r"\d+|\D+", "".join(parts))
    numbered = (f"<{part.lstrip('0')}>" if part.isdecimal() else part for part in parts)
    return "".join(numbered) or text


def same_patient(first: str, second: str) -> bool:
    """Whether two ids may be one patient's: `1234567` may be `123-4567`, but `12-34567` is not.

    Such ids share a `patient_key`, which errs the other way, to keep a patient in one split.
    """
    if patient_key(first) != patient_key(second):
        return False
    places = _separator_places(first), _separator_places(second)
    return places[0] == places[1] or not all(places)


def _folded(patient_id: str) -> str:
    return re.sub(r"^(\d+)\.0+$", r"\1", unicodedata.normalize("NFKC", patient_id).casefold())


def _separator_places(patient_id: str) -> list[int]:
    """How many digits follow each separator within a long number, after its leading zeros."""
    text = _folded(patient_id)
    if _digits_in(text) < LONG_NUMBER or THOUSANDS.fullmatch(text):
        return []
    separators = re.finditer(r"(?<=\d)[\W_ー]+(?=\d)", re.sub(r"^[0\W_ー]+", "", text))
    return [_digits_in(found.string[found.end() :]) for found in separators]


def _digits_in(text: str) -> int:
    return sum(map(str.isdecimal, text))


def patients_of(nodules: pd.DataFrame) -> pd.Series:
    """For rows that need not have a `patient_id`: that, however it is spelt, or else their scan."""
    scans = nodules["image"] + " " + nodules["series"]
    ids = nodules.get("patient_id", pd.Series("", nodules.index))
    return ids.map(patient_key).where(ids != "", scans)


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
            marks[name].add(HEADERS_ID + patients[name])
    return pd.Series([frozenset(marks.get(name, ())) for name in nodules.index], nodules.index)


def same_scans(rows: pd.DataFrame) -> Iterator[tuple[int, int]]:
    """Positions of rows whose images are one patient's. `seen_scan` holds their `scan_marks`."""
    first: dict[str, int] = {}
    for row, marks in enumerate(rows["seen_scan"]):
        yield from ((first.setdefault(mark, row), row) for mark in marks)
    yield from matching_fingerprints(
        own if isinstance(own, dict) else {} for own in rows["seen_swatches"]
    )


def in_scans_of(rows: pd.DataFrame, others: pd.DataFrame) -> pd.Series:
    """For each of `rows`, whether its image is of the same patient as one of `others`."""
    shared, first_row = [False] * len(rows), len(others)
    for pair in same_scans(pd.concat([others[SCAN_COLUMNS], rows[SCAN_COLUMNS]])):
        if min(pair) < first_row <= max(pair):
            shared[max(pair) - first_row] = True
    return pd.Series(shared, rows.index, bool)


def unified_ids(nodules: pd.DataFrame, other_ids: Iterable[str] = ()) -> dict[str, str]:
    """For each `patient_id` as it is written, one spelling that stands for the whole patient."""
    of_rows = nodules["patient_id"].tolist()
    spellings = [*sorted({*of_rows}), *sorted({*other_ids})]
    people, by_key = DisjointSet(spellings), dict[str, str]()
    for spelling in spellings:
        people.merge(spelling, by_key.setdefault(patient_key(spelling), spelling))
    for row, other in same_scans(nodules):
        if of_rows[row] and of_rows[other]:
            people.merge(of_rows[row], of_rows[other])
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
    if (seen := seen.loc[[*_dicom_patients(seen)]]).empty:
        return
    ours = _one_spelling_each(seen["patient_id"])
    theirs = _one_spelling_each(seen["seen_facts"].str.get("dicom_patient_id"))
    agree = pd.Series([*map(same_patient, ours, theirs)], seen.index, bool)
    pairs = pd.DataFrame({"ours": ours, "theirs": theirs}).drop_duplicates()
    if agree[pairs.index].mean() >= 0.5:
        faults = {"which is not this row's patient": ~agree}
    else:
        shared = ours.groupby(theirs).transform("nunique") > 1
        several = theirs.groupby(ours).transform("nunique") > 1
        faults = {
            "as it is for another patient of the table": shared,
            "and another for other scans of this patient": several,
        }
    for fault, rows in faults.items():
        for row in seen.loc[rows.index[rows]].to_dict("records"):
            problems.add_for(
                row,
                f"the DICOM's PatientID is {row['seen_facts']['dicom_patient_id']!r}, {fault}. "
                "Correct patient_id or image. If the headers are wrong, set data.dicom_ids=false.",
            )


def _one_spelling_each(ids: pd.Series) -> pd.Series:
    """Each id as the fullest spelling of the `same_patient`."""
    alike: dict[str, list[str]] = {}
    for spelling in sorted({*ids}, key=lambda own: (not _separator_places(own), own)):
        alike.setdefault(patient_key(spelling), []).append(spelling)
    return ids.map(
        lambda own: next(other for other in alike[patient_key(own)] if same_patient(own, other))
    )


def _dicom_patients(seen: pd.DataFrame) -> dict[Any, str]:
    """By row, the key of the header's id, unless an anonymiser gave that id to everyone."""
    keys = seen["seen_facts"].map(lambda facts: patient_key(facts.get("dicom_patient_id", "")))
    keys = keys[[not ANONYMISERS_ID.fullmatch(key) for key in keys]]
    patients = {*seen.loc[keys.index, "patient_id"].map(patient_key)}
    if keys.nunique() == 1 and len(patients) > 2 and keys.iloc[0] not in patients:
        return {}
    return dict(keys.items())
