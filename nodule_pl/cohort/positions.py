"""The ways in which a table can say where a nodule is. The column names declare the way."""

import json
from pathlib import Path

import numpy as np
from scipy.ndimage import binary_erosion, label
from scipy.spatial.distance import pdist

from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Array, Geometry, box_corners
from nodule_pl.scans.image_files import open_file
from nodule_pl.scans.nodule import CENTRE_COLUMNS, Nodule
from nodule_pl.scans.volumes import Row, Scan

COORDINATES = {
    "lps": CENTRE_COLUMNS,
    "ras": ["x_ras", "y_ras", "z_ras"],
    "index": ["x_index", "y_index", "z_index"],
}
FILES = {"mask": ["mask"], "ruler": ["ruler"]}
WAYS = COORDINATES | FILES
TO_LPS = {"lps": np.array([1, 1, 1]), "ras": np.array([-1, -1, 1])}
MIN_DIAMETER_MM, MAX_DIAMETER_MM = 1, 300
BAD_DIAMETER = (
    f"diameter_mm is outside {MIN_DIAMETER_MM} to {MAX_DIAMETER_MM}. Give it in millimetres."
)


def locate(row: Row, scan: Scan) -> Nodule:
    centre_lps_mm, diameter_mm = position_of(row, scan.geometry)
    if np.isnan(diameter_mm):
        # Imported only now, so that a cohort with all its diameters opens without torch.
        from nodule_pl.scans.outlining import measure_at

        check_position(centre_lps_mm, MIN_DIAMETER_MM, scan)
        centre_lps_mm, diameter_mm = measure_at(scan, centre_lps_mm)
    check_position(centre_lps_mm, diameter_mm, scan)
    return Nodule(row["index"], centre_lps_mm, diameter_mm)


def check_position(centre_lps_mm: Array, diameter_mm: float, scan: Scan) -> None:
    geometry = scan.geometry
    if not MIN_DIAMETER_MM <= diameter_mm <= MAX_DIAMETER_MM:
        raise InputError(BAD_DIAMETER)
    if not geometry.holds(centre_lps_mm):
        raise InputError(
            f"the centre is outside {scan.name}, which spans {geometry.describe_extent()} in LPS. "
            "Check the position, and that its columns name the right frame."
        )
    layers = geometry.to_index(box_corners(centre_lps_mm, np.full(3, diameter_mm / 2)))[:, 2]
    if flaw := scan.flaw_between(layers.min(), layers.max()):
        raise InputError(f"{scan.name} has {flaw}")


def position_of(row: Row, geometry: Geometry) -> tuple[Array, float]:
    """The centre in LPS and the diameter. The row's own `diameter_mm` wins over a measured one."""
    way = row["position_from"]
    if way in FILES:
        path = Path(row[way])
        if not path.is_file():
            raise InputError(
                f"the {way} {path} does not exist. Give its path relative to the table."
            )
        centre_lps_mm, measured_mm = _from_mask(path) if way == "mask" else _from_ruler(path)
        given = not np.isnan(row["diameter_mm"])
        return centre_lps_mm, row["diameter_mm"] if given else round(measured_mm, 2)
    point = np.array([row[name] for name in COORDINATES[way]], dtype=float)
    return geometry.to_lps_mm(point) if way == "index" else point * TO_LPS[way], row["diameter_mm"]


def box_centre(points_lps_mm: Array) -> Array:
    return np.asarray((points_lps_mm.min(axis=0) + points_lps_mm.max(axis=0)) / 2)


def _from_ruler(path: Path) -> tuple[Array, float]:
    try:
        (markup,) = json.loads(path.read_bytes())["markups"]
        start, end = (np.array(point["position"], dtype=float) for point in markup["controlPoints"])
        to_lps = TO_LPS[markup["coordinateSystem"].lower()]
        if markup["type"] != "Line" or markup.get("coordinateUnits", "mm") != "mm":
            raise ValueError
        return (start + end) / 2 * to_lps, float(np.linalg.norm(end - start))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is not one line in millimetres from 3D Slicer. Save each ruler as its own "
            ".mrk.json."
        ) from error


def _from_mask(path: Path) -> tuple[Array, float]:
    """The mask has its own geometry, which need not be the scan's."""
    mask = open_file(path)
    geometry = mask.geometry
    values = np.stack([plane for _, plane in sorted(mask.read({*range(geometry.size[2])}).items())])
    voxels = np.argwhere(values)
    marked = np.zeros(np.ptp(voxels, axis=0) + 1 if len(voxels) else (1, 1, 1), dtype=bool)
    corner = voxels.min(axis=0) if len(voxels) else 0
    marked[tuple((voxels - corner).T)] = True
    regions = label(marked, structure=np.ones((3, 3, 3)))[1]
    if regions != 1 or len(np.unique(values[values != 0])) != 1:
        raise InputError(
            f"the mask {path} must hold one region with one value. Save one per nodule."
        )

    surface = np.argwhere(marked & ~binary_erosion(marked)) + corner
    points = geometry.to_lps_mm(surface[:, ::-1].astype(float))
    steps = np.column_stack([geometry.plane_steps_lps_mm, geometry.lone_step_lps_mm])
    axial_axis = int(np.argmax(np.abs(steps[2]) / np.linalg.norm(steps, axis=0)))
    layers = surface[:, 2 - axial_axis]
    longest_mm = max(pdist(points[layers == layer]).max(initial=0) for layer in np.unique(layers))
    # From the first voxel's outer edge to the last one's.
    pixel_mm = np.delete(np.linalg.norm(steps, axis=0), axial_axis).min()
    return box_centre(points), float(longest_mm + pixel_mm)
