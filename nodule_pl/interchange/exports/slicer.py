"""Nodules as markups for 3D Slicer: a list of their centres, and a ruler across each."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from nodule_pl.detection.nodule import Nodule
from nodule_pl.interchange.exports.description import describe
from nodule_pl.interchange.marks.markups import POINT_LIST, RULER
from nodule_pl.scans.geometry import Array
from nodule_pl.storage import write_text

# Slicer knows the format by this name. Nothing is fetched from it.
SCHEMA = (
    "https://raw.githubusercontent.com/slicer/slicer/master/Modules/Loadable/Markups/Resources/"
    "Schema/markups-schema-v1.0.3.json#"
)
LEFTWARD = np.array([1.0, 0, 0])


def write_markups(path: Path, nodules: list[Nodule], notes: list[str]) -> None:
    centres = [
        _point(nodule.name, nodule.centre_lps_mm) | {"description": describe(nodule, notes)}
        for nodule in nodules
    ]
    markups = [_markup(POINT_LIST, "Nodules (research only)", centres), *map(_ruler, nodules)]
    contents = {"@schema": SCHEMA, "markups": markups}
    write_text(path, json.dumps(contents, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def _ruler(nodule: Nodule) -> dict[str, Any]:
    axis = nodule.outline.long_axis_lps if nodule.outline else LEFTWARD
    ends = [
        _point(f"{nodule.name}-{number}", nodule.centre_lps_mm + way * nodule.diameter_mm * axis)
        for number, way in ((1, -0.5), (2, 0.5))
    ]
    return _markup(RULER, nodule.name, ends)


def _markup(kind: str, name: str, points: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "type": kind,
        "name": name,
        "coordinateSystem": "LPS",
        "coordinateUnits": "mm",
        "controlPoints": [{"id": str(at), **point} for at, point in enumerate(points, start=1)],
    }


def _point(label: str, position_lps_mm: Array) -> dict[str, Any]:
    position = position_lps_mm.round(4).tolist()
    return {"label": label, "position": position, "positionStatus": "defined"}
