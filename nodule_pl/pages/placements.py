"""The page that shows each reported lesion beside the nodule that was chosen for it."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from nodule_pl import REVISION
from nodule_pl.detection.nodule import Nodule
from nodule_pl.errors import InputError
from nodule_pl.image.views import PLANES, in_lung_window, plane_points
from nodule_pl.locating.placing import Placement
from nodule_pl.pages.html import write_page
from nodule_pl.pages.outlines import OUTLINE, with_outline
from nodule_pl.pages.pictures import picture
from nodule_pl.parallel import map_in_threads
from nodule_pl.scans.fingerprint import files_state
from nodule_pl.scans.sampling import sample_hu
from nodule_pl.scans.series import Series
from nodule_pl.scans.volumes import Volume, read_volumes
from nodule_pl.storage import cached

PIXELS, CHEST_MM = 160, 340


def write_placements(
    path: Path, placements: list[Placement], shares: pd.DataFrame, cache_dir: Path, count: int
) -> None:
    """The placed ones come first, least certain first, since they are what will be trained on."""
    by_confidence = sorted(placements, key=lambda placement: placement.choice.confidence)
    placed = [placement for placement in by_confidence if not placement.reason]
    near_misses = [each for each in reversed(by_confidence) if each.reason and each.choice.ranked]
    shown = [*placed[:count], *near_misses[: count // 2]]
    cards = map_in_threads(partial(_card, cache_dir=cache_dir), shown, "Drawing nodules")
    write_page(
        path,
        "placements.html.jinja",
        placed=cards[: len(placed[:count])],
        unplaced=cards[len(placed[:count]) :],
        total=len(placements),
        total_placed=len(placed),
        shares=shares,
    )


def _card(placement: Placement, cache_dir: Path) -> dict[str, Any]:
    (best, confidence), series, drawn = placement.choice.ranked[0], placement.series, ""
    assert series is not None
    with suppress(InputError, OSError):  # A scan that has gone since its search loses its picture.
        scan = [files_state(series.files), series.name]
        nodule = [*best.centre_lps_mm, best.diameter_mm, best.outline and best.outline.packed]
        key = [REVISION, scan, nodule]
        drawn = cached(cache_dir / "pictures", key, lambda: picture(_views(series, best)))
    return {"placement": placement, "best": best, "confidence": confidence, "picture": drawn}


def _views(series: Series, nodule: Nodule) -> NDArray[np.uint8]:
    """The whole axial slice, and then three planes with the outline."""
    scan, centre, width_mm = series.open(), nodule.centre_lps_mm, 1.6 * nodule.diameter_mm + 30
    (volume,) = read_volumes(scan, [scan.geometry.slices_round(centre, np.full(3, width_mm / 2))])
    views = [_whole_slice(volume, nodule)]
    for plane in PLANES:
        points = plane_points(centre, np.linspace(-0.5, 0.5, PIXELS) * width_mm, plane)
        grey = in_lung_window(sample_hu(volume, points, pad=True))
        views.append(view := with_outline(grey, points, nodule.outline))
        view[:, :2] = 255
    return np.hstack(views)


def _whole_slice(volume: Volume, nodule: Nodule) -> NDArray[np.uint8]:
    x, y, z = nodule.centre_lps_mm
    middle = volume.geometry.to_lps_mm((np.array(volume.geometry.size) - 1) / 2)
    steps_mm = np.linspace(-0.5, 0.5, PIXELS) * CHEST_MM
    points = plane_points(np.array([*middle[:2], z]), steps_mm, "axial")
    image = Image.fromarray(in_lung_window(sample_hu(volume, points, pad=True))).convert("RGB")
    at = (np.array([x, y]) - middle[:2]) / CHEST_MM * PIXELS + PIXELS / 2
    ImageDraw.Draw(image).circle(
        tuple(at), nodule.diameter_mm / 2 / CHEST_MM * PIXELS + 6, outline=OUTLINE
    )
    return np.asarray(image)
