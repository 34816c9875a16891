"""Telling Hounsfield units from values that were shifted, windowed or rescaled twice."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nodule_pl.errors import InputError

Values = NDArray[Any]

SAMPLED_SLICES, SAMPLED_ROWS = 16, 32
# Any view of a lung holds something darker than this.
LUNG_CEILING_HU = -200
# Only noise, and what pads the field of view, is darker than this. Padding lies below the second.
AIR_FLOOR_HU, PADDING_CEILING_HU, MAX_SHARE_BELOW_AIR = -1150, -1400, 0.1
# A field of view wide enough to have padding shows this much of both wall, and lung or air.
WALL_FLOOR_HU, AERATED_HU, MIN_TISSUE_SHARE = -150, -600, 0.15
# A window must be at least this wide to keep ground glass and calcium.
NARROWEST_WINDOW_HU = (-850, 280)
CLIPPED_SHARE, MIN_SHADES = 0.005, 16
# In noise, values turn from rising to falling at this share of their changes, several times a row.
TURNING_SHARE, TURNS_PER_ROW = 0.15, 2


def check_hounsfield(slices: Sequence[Values], name: str) -> None:
    low, high = np.min([plane.min() for plane in slices]), np.max([plane.max() for plane in slices])
    rows = np.concatenate(
        [
            plane[:: max(1, len(plane) // SAMPLED_ROWS)]
            for plane in slices[:: max(1, len(slices) // SAMPLED_SLICES)]
        ],
        dtype=np.float32,
    )
    if not np.isfinite([low, high]).all() or low > LUNG_CEILING_HU or _too_dark(rows):
        reason = f"holds values from {low:g} to {high:g}"
    elif _shifted_but_padded(rows):
        reason = "holds values about 1,000 too high, but for its padding"
    elif window := _window_of(rows):
        reason = "is shifted or clipped to the values from {:g} to {:g}".format(*window)
    else:
        return
    raise InputError(
        f"{name} {reason}, which cannot be a lung in Hounsfield units. "
        "Export the CT with no windowing, and with its rescale applied once."
    )


def is_noisy(rows: Values) -> bool:
    """Whether values waver along the rows as a scanner's do, and a drawn shape's do not."""
    steps = np.sign(np.diff(rows.astype(np.float32)))
    row, _ = changes = np.nonzero(steps)
    turns = ((np.diff(steps[changes]) != 0) & (np.diff(row) == 0)).sum()
    return bool(turns > max(TURNING_SHARE * len(row), TURNS_PER_ROW * len(np.unique(row))))


def _too_dark(rows: Values) -> bool:
    """Lossy compression and resampling spread padding over many values, and spare the chest."""
    padded = rows < PADDING_CEILING_HU
    dark = len(_without_commonest(rows[padded])) + (rows[~padded] < AIR_FLOOR_HU).sum()
    wall, aerated = rows > WALL_FLOOR_HU, (rows >= AIR_FLOOR_HU) & (rows < AERATED_HU)
    is_chest = min(wall.sum(), aerated.sum()) > MIN_TISSUE_SHARE * (~padded).sum()
    return bool(dark > MAX_SHARE_BELOW_AIR * rows.size and not is_chest)


def _shifted_but_padded(rows: Values) -> bool:
    """Padding is all that is dark, and much of the rest is as bright as bone."""
    dark, bright = _without_commonest(rows[rows <= LUNG_CEILING_HU]), rows[rows > LUNG_CEILING_HU]
    if len(np.unique(bright)) < 2:
        return False
    # Resampling blurs the padding's edge into a few other dark values.
    dark_share = len(dark) / (len(dark) + len(bright))
    upper_quartile, top_tenth = np.percentile(bright, [75, 90])
    return bool(
        (dark_share < 0.1 and upper_quartile > 700) or (dark_share < 0.02 and top_tenth > 300)
    )


def _window_of(rows: Values) -> tuple[float, float] | None:
    """Clipping heaps voxels on one value, with others just short of it. A drawn shape does not."""
    distinct = np.unique(rows)
    padded = len(distinct) > MIN_SHADES and distinct[0] <= -1000 and distinct[1] - distinct[0] > 150
    low, high = float(distinct[1 if padded else 0]), float(distinct[-1])

    def heaped(edge: float) -> bool:
        on_edge, near = (rows == edge).sum(), (np.abs(rows - edge) < 100).sum()
        next_shade = (rows == distinct[np.abs(distinct - edge).argsort()[:2][-1]]).sum()
        return bool(max(CLIPPED_SHARE * rows.size, 2 * next_shade) < on_edge < near / 1.002)

    floor, ceiling = NARROWEST_WINDOW_HU
    no_lung = low > -500 and (rows == low).mean() > CLIPPED_SHARE
    narrow = (low > floor and heaped(low)) or (high < ceiling and heaped(high))
    return (low, high) if (no_lung and len(distinct) > 1) or (narrow and is_noisy(rows)) else None


def _without_commonest(values: Values) -> Values:
    distinct, counts = np.unique(values, return_counts=True)
    return values[values != distinct[counts.argmax()]] if len(values) else values
