"""Recognising a scan's pixels in another file.

A mark is a hash of a plane's values, and survives a new origin. A fingerprint is a small patch from
a fixed place in the patient, and survives any crop, order of axes, or rounding of the values.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nodule_pl.scans.geometry import Array, Geometry
from nodule_pl.scans.hounsfield import is_noisy
from nodule_pl.scans.sampling import lattice_lps_mm
from nodule_pl.scans.volumes import Scan, Volume

# Exports differ in their padding and their ceiling, and agree between these.
LOW_HU, HIGH_HU = -1000, 300
MIN_DISTINCT_VALUES = 12

# Off round numbers, so that no point lies half way between two voxels.
PATCH_MM = lattice_lps_mm([np.zeros(1), *[np.linspace(-6, 6, 7)] * 2])[0] + 0.137
SCAN_LATTICE_MM, NODULE_LATTICE_MM = np.array([80, 80, 80]), np.array([8, 8, 4])
MAX_FINGERPRINTS = 1000
SHADE_HU, TOLERANCE_SHADES = 6, 2
# Two fingerprints as rough as this agree throughout only if they have the same noise.
MIN_ROUGHNESS_HU = 30

Fingerprints = dict[str, str]  # by place, the shades in hexadecimal
ReadSlices = Callable[[set[int]], Mapping[int, NDArray[Any]]]


def pixel_marks(planes: Iterable[NDArray[Any]]) -> list[str]:
    """A name for each plane, however it is flipped. A drawn or empty one is nobody's own."""
    marks = []
    for plane in planes:
        hu = _comparable(plane).round().astype(np.int64)
        histogram = np.bincount(hu.ravel())
        if np.count_nonzero(histogram) >= MIN_DISTINCT_VALUES and is_noisy(hu):
            marks.append(hashlib.sha256(histogram.tobytes()).hexdigest()[:20])
    return marks


def scan_fingerprints(scan: Scan) -> Fingerprints:
    low_mm, high_mm = scan.geometry.bounds_lps_mm()
    first, last = np.ceil(low_mm / SCAN_LATTICE_MM), np.floor(high_mm / SCAN_LATTICE_MM)
    if np.prod(last - first + 1) > MAX_FINGERPRINTS:  # No patient is so large.
        return {}
    nodes = product(*map(np.arange, first, last + 1))
    return _fingerprints([SCAN_LATTICE_MM * node for node in nodes], scan.geometry, scan.read)


def nodule_fingerprints(volume: Volume, centre_lps_mm: Array) -> Fingerprints:
    nodes = np.floor(centre_lps_mm / NODULE_LATTICE_MM) + list(product((0, 1), repeat=3))
    return _fingerprints(
        nodes * NODULE_LATTICE_MM,
        volume.geometry,
        lambda numbers: {number: volume.hu[number] for number in numbers},
    )


def matching_fingerprints(by_row: Iterable[Fingerprints]) -> Iterator[tuple[int, int]]:
    """The positions of each two rows that have nearly the same shades at some place."""
    by_place: dict[str, dict[str, int]] = defaultdict(dict)
    for row, fingerprints in enumerate(by_row):
        for place, shades in fingerprints.items():
            if (first := by_place[place].setdefault(shades, row)) != row:
                yield first, row
    for owners in by_place.values():
        if len(owners) > 1:
            rows = [*owners.values()]
            for first, other in _near_pairs([*map(bytes.fromhex, owners)]):
                yield rows[first], rows[other]


def _near_pairs(fingerprints: list[bytes]) -> Iterator[tuple[int, int]]:
    """The positions of each two that are within the tolerance at every point.

    Every whole chest has one at the same places, and in so many dimensions a k-d tree compares
    nearly all pairs. Here a set of them is the bits of one number, and a few points empty it.
    """
    by_point = np.frombuffer(b"".join(fingerprints), np.uint8).reshape(len(fingerprints), -1).T

    @cache
    def near(point: int, shade: int) -> int:
        is_near = np.abs(by_point[point].astype(np.int16) - shade) <= TOLERANCE_SHADES
        return int.from_bytes(np.packbits(is_near, bitorder="little").tobytes(), "little")

    for position, shades in enumerate(fingerprints):
        earlier = (1 << position) - 1
        for point, shade in enumerate(shades):
            if not (earlier := earlier & near(point, shade)):
                break
        while earlier:
            yield (last := earlier.bit_length() - 1), position
            earlier ^= 1 << last


def _fingerprints(places_mm: Iterable[Array], geometry: Geometry, read: ReadSlices) -> Fingerprints:
    places = np.reshape([*places_mm], (-1, 3))
    index = geometry.to_index(places[:, None, None] + PATCH_MM).round().astype(int)
    is_inside = geometry.holds_index(index).all(axis=(1, 2))
    if not is_inside.any():
        return {}
    columns, rows, layers = np.moveaxis(index[is_inside], -1, 0)
    hu = np.empty(layers.shape, np.float32)
    for number, plane in read({*layers.ravel().tolist()}).items():
        here = layers == number
        hu[here] = plane[rows[here], columns[here]]
    hu = _comparable(hu)
    is_rough = np.median(np.abs(np.diff(hu, 2)), axis=(1, 2)) >= MIN_ROUGHNESS_HU
    shades = (hu[is_rough] / SHADE_HU).round().astype(np.uint8)
    return {
        " ".join(map(str, place)): fingerprint.tobytes().hex()
        for place, fingerprint in zip(places[is_inside][is_rough].astype(int), shades, strict=True)
    }


def _comparable(hu: NDArray[Any]) -> NDArray[np.float32]:
    return np.asarray(np.nan_to_num(hu.astype(np.float32)).clip(LOW_HU, HIGH_HU) - LOW_HU)
