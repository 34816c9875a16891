"""The page that shows each reported lesion beside the nodule that was chosen for it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from nodule_pl import REVISION
from nodule_pl.detection.candidates import Candidate
from nodule_pl.detection.outlining import outline
from nodule_pl.errors import InputError
from nodule_pl.image.views import PLANES, in_lung_window, plane_points
from nodule_pl.locating.placing import Placement
from nodule_pl.pages.html import write_page
from nodule_pl.pages.outlines import OUTLINE, with_outline
from nodule_pl.pages.pictures import picture
from nodule_pl.parallel import map_in_threads
from nodule_pl.scans.fingerprint import files_state
from nodule_pl.scans.isotropic import isotropic
from nodule_pl.scans.sampling import sample_hu
from nodule_pl.scans.series import Series
from nodule_pl.scans.volumes import Volume, read_volumes
from nodule_pl.storage import digest, write_text

PIXELS, CHEST_MM = 160, 340


def write_placements(
    path: Path, placements: list[Placement], shares: pd.DataFrame, cache_dir: Path, count: int
) -> None:
    """The placed ones come first, least certain first, since they are what will be trained on."""
    placed = sorted(
        (one for one in placements if not one.reason), key=lambda one: one.choice.confidence
    )
    near_misses = sorted(
        (one for one in placements if one.reason and one.choice.ranked),
        key=lambda one: -one.choice.confidence,
    )
    shown = [*placed[:count], *near_misses[: count // 2]]
    cards = map_in_threads(lambda one: _card(one, cache_dir), shown, "Drawing nodules")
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
    (best, confidence), source, drawn = placement.choice.ranked[0], placement.series, ""
    assert source is not None
    with suppress(InputError, OSError):  # A scan that has gone since its search loses its picture.
        key = digest(
            REVISION,
            files_state(source.files),
            source.name,
            best.centre_lps_mm,
            best.diameter_mm,
        )
        if not (saved := cache_dir / "candidates" / f"{key[:24]}.txt").exists():
            write_text(saved, picture(_views(source, best)))
        drawn = saved.read_text()
    return {"placement": placement, "best": best, "confidence": confidence, "picture": drawn}


def _views(source: Series, candidate: Candidate) -> NDArray[np.uint8]:
    """The whole axial slice, and then three planes with the outline."""
    scan, centre = source.open(), np.array(candidate.centre_lps_mm)
    width_mm = 1.6 * candidate.diameter_mm + 30
    slices = scan.geometry.slices_round(
        centre, np.full(3, max(width_mm / 2, 1.2 * candidate.diameter_mm))
    )
    (volume,) = read_volumes(scan, [slices])
    (found,) = outline(isotropic(scan, slices), [centre], [candidate.diameter_mm], patient=True)
    views = [_whole_slice(volume, candidate)]
    for plane in PLANES:
        points = plane_points(centre, np.linspace(-0.5, 0.5, PIXELS) * width_mm, plane)
        grey = in_lung_window(sample_hu(volume, points, pad=True))
        views.append(view := with_outline(grey, points, found))
        view[:, :2] = 255
    return np.hstack(views)


def _whole_slice(volume: Volume, candidate: Candidate) -> NDArray[np.uint8]:
    x, y, z = candidate.centre_lps_mm
    middle = volume.geometry.to_lps_mm((np.array(volume.geometry.size) - 1) / 2)
    steps_mm = np.linspace(-0.5, 0.5, PIXELS) * CHEST_MM
    points = plane_points(np.array([*middle[:2], z]), steps_mm, "axial")
    image = Image.fromarray(in_lung_window(sample_hu(volume, points, pad=True))).convert("RGB")
    at = (np.array([x, y]) - middle[:2]) / CHEST_MM * PIXELS + PIXELS / 2
    ImageDraw.Draw(image).circle(
        tuple(at), candidate.diameter_mm / 2 / CHEST_MM * PIXELS + 6, outline=OUTLINE
    )
    return np.asarray(image)
