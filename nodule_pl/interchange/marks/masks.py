"""The labels or segments of a mask, which has its own geometry and need not share the scan's."""

from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.dicom_masks import is_dicom_mask, read_dicom_mask
from nodule_pl.interchange.marks.mark import Mark, Place
from nodule_pl.interchange.marks.regions import MAX_REGIONS, region_places
from nodule_pl.scans.geometry import Geometry
from nodule_pl.scans.image_files import read_layers


def read_mask(path: Path) -> list[Mark]:
    if is_dicom_mask(path):
        return read_dicom_mask(path)
    layers, geometry, notes = read_layers(path)
    places = partial(_places, layers, geometry, path)
    if "Segment0_ID" in notes:
        return [
            Mark(name, number, partial(places, layer, value))
            for number, (name, layer, value) in enumerate(_slicer_segments(notes), 1)
        ]
    values = [value for value in np.unique_values(layers).tolist() if value]
    are_labels = len(values) <= MAX_REGIONS and all(value % 1 == 0 for value in values)
    if len(layers) > 1 or not (are_labels or len(values) == 1):
        raise InputError(
            f"{path} is not a mask. Save one volume, with a whole number for each label."
        )
    return [Mark("", round(value), partial(places, 0, value)) for value in sorted(values)]


def _places(
    layers: NDArray[Any], geometry: Geometry, path: Path, layer: int, value: float
) -> list[Place]:
    return region_places(layers[layer] == value, geometry, path) if layer < len(layers) else []


def _slicer_segments(notes: dict[str, str]) -> list[tuple[str, int, int]]:
    """The name, layer and value of each. Before Slicer 4.11, each had a layer to itself."""
    return [
        (
            notes.get(f"Segment{at}_Name", ""),
            int(notes.get(f"Segment{at}_Layer", at)),
            int(notes.get(f"Segment{at}_LabelValue", 1)),
        )
        for at in takewhile(lambda at: f"Segment{at}_ID" in notes, count())
    ]
