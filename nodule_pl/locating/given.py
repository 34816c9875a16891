"""A user's table of candidates, in place of our finder's."""

import os
from collections import defaultdict
from pathlib import Path

import pandas as pd

from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.detection.search import Given
from nodule_pl.errors import InputError
from nodule_pl.scans.exam import Exam
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.format import AS_FOUND
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table


def listed_candidates(exams: list[Exam], path: Path) -> list[Given]:
    """For each exam. A row names its scan by the UID in `series`, or else by its `image`."""
    rows, by_exam = _read(path), []
    for exam in exams:
        # Each series of a study that shares a frame of reference shows the same nodules.
        names = [
            (series.frame, name)
            for series in exam.series
            for name in (series.uid, str(series.image), str(exam.image))
        ]
        by_frame: dict[str, list[dict[str, float]]] = defaultdict(list)
        for frame, name in dict.fromkeys(names):
            by_frame[frame] += rows.get(name, [])
        by_exam.append(by_frame)
    if exams and not any(any(by_frame.values()) for by_frame in by_exam):
        raise InputError(f"{path} names none of the reports' scans. Check its series or image.")
    return [*by_exam]


def _read(path: Path) -> dict[str, list[dict[str, float]]]:
    problems = Problems()
    columns = Columns(read_table(path, CENTRE_COLUMNS, AS_FOUND), path, problems)
    series, images = columns.text("series"), columns.text("image")
    every = pd.Series(True, series.index)
    values = pd.DataFrame(
        {
            name: columns.numbers(name, needed=every & (name in CENTRE_COLUMNS))
            for name in [*CENTRE_COLUMNS, "diameter_mm", "score"]
        }
    )
    columns.complain((series == "") & (images == ""), "it names no scan. Give its series or image.")
    columns.complain(
        (values["score"] < 0) | (values["score"] > 1),
        "score is outside 0 to 1. Give a probability.",
    )
    columns.complain(values["diameter_mm"] < 1, "diameter_mm is under 1. Give it in millimetres.")
    problems.raise_if_any()
    given = defaultdict(list)
    for uid, image, row in zip(series, images, values.to_dict("records"), strict=True):
        # A series' number means nothing without its folder.
        name = (
            uid
            if "." in uid or not image
            else os.path.realpath(path.parent / image.replace("\\", "/"))
        )
        given[name].append({key: value for key, value in row.items() if pd.notna(value)})
    return given
