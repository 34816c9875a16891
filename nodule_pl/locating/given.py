"""A user's table of candidates, in place of our finder's."""

import os
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pandas as pd

from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.errors import InputError
from nodule_pl.locating.cases import Case
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.format import AS_FOUND
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table


def with_given_candidates(cases: list[Case], path: Path) -> list[Case]:
    """A row names its scan by the UID in `series`, or else by its `image`."""
    given = _read(path)
    changed = []
    for case in cases:
        # Each series of a study that shares a frame of reference shows the same nodules.
        names = [(source.series.partition("#")[0], str(source.image)) for source in case.sources]
        by_frame: dict[str, list[dict[str, float]]] = defaultdict(list)
        for frame, name in dict.fromkeys(
            (frame, name) for frame, pair in zip(case.frames, names, strict=True) for name in pair
        ):
            by_frame[frame] += given.get(name, [])
        own = zip(case.sources, case.frames, strict=True)
        changed.append(
            replace(case, sources=[replace(one, given=(*by_frame[frame],)) for one, frame in own])
        )
    sources = [source for case in changed for source in case.sources]
    if sources and not any(source.given for source in sources):
        raise InputError(f"{path} names none of the reports' scans. Check its series or image.")
    return changed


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
