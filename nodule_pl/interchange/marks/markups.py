"""The points and rulers of a `.mrk.json` file from 3D Slicer."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, ValidationError, model_validator

from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.mark import Mark, Place
from nodule_pl.scans.geometry import TO_LPS, Array

POINT_LIST, RULER = "Fiducial", "Line"


class _Point(BaseModel):
    label: str = ""
    position: tuple[FiniteFloat, FiniteFloat, FiniteFloat] | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_position_unless_placed(cls, point: Any) -> Any:
        """Slicer gives an unplaced point an empty position, or a stale one."""
        if not isinstance(point, dict):
            return point
        is_placed = point.get("position") and point.get("positionStatus", "defined") == "defined"
        return point if is_placed else point | {"position": None}


class _Markup(BaseModel):
    type: str
    name: str = ""
    frame: Literal["LPS", "RAS"] = Field("LPS", alias="coordinateSystem")
    units: Literal["mm"] | tuple[Literal["mm"], str, str] = Field("mm", alias="coordinateUnits")
    points: list[_Point] = Field([], alias="controlPoints")

    def positions_lps_mm(self, points: list[_Point]) -> list[Array]:
        """Of those that have been placed."""
        return [
            np.array(point.position) * TO_LPS[self.frame.lower()]
            for point in points
            if point.position
        ]


class _File(BaseModel):
    markups: list[_Markup]


def read_points(path: Path) -> list[Mark]:
    points = [
        (point.label, [(position, np.nan) for position in markup.positions_lps_mm([point])])
        for markup in _markups(path, POINT_LIST, "point list. Rulers go in the column ruler")
        for point in markup.points
    ]
    return _numbered(points)


def read_rulers(path: Path) -> list[Mark]:
    lines = _markups(path, RULER, "ruler. Points go in the column point_list")
    rulers = _numbered([(_name_of(line), _middle_and_length(line)) for line in lines])
    if len(rulers) > 1:
        return rulers
    # Renaming a ruler leaves the labels of its ends as they were, but its file is named after it.
    return [replace(rulers[0], alias=path.stem.removesuffix(".mrk"))]


def _numbered(named: list[tuple[str, list[Place]]]) -> list[Mark]:
    return [Mark(name, number, places.copy) for number, (name, places) in enumerate(named, start=1)]


def _markups(path: Path, kind: str, otherwise: str) -> list[_Markup]:
    try:
        markups = _File.model_validate_json(path.read_text(encoding="utf-8-sig")).markups
    except (ValidationError, UnicodeError) as error:
        raise InputError(
            f"{path} is not markups in millimetres from 3D Slicer. Save them as .mrk.json."
        ) from error
    if not (found := [markup for markup in markups if markup.type == kind]):
        raise InputError(f"{path} holds no {otherwise}.")
    return found


def _name_of(line: _Markup) -> str:
    """Slicer saves a ruler's first name in the labels of its ends, as NAME-1 and NAME-2."""
    return line.name or (re.sub(r"-\d+$", "", line.points[0].label) if line.points else "")


def _middle_and_length(line: _Markup) -> list[Place]:
    """Nothing for a ruler that was left unfinished."""
    ends = line.positions_lps_mm(line.points)
    if len(ends) != 2:
        return []
    return [((ends[0] + ends[1]) / 2, float(np.linalg.norm(ends[1] - ends[0])))]
