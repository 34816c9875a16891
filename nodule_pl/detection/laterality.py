"""Which lung a place lies in, by the image and by the table."""

import unicodedata

import numpy as np
import pandas as pd

from nodule_pl.places import find_place
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.geometry import Array
from nodule_pl.scans.volumes import Scan, Volume
from nodule_pl.tables.problems import Problems

BODY_HU, WHOLE_CHEST_MM = -500, 250
# Each lung may cross the middle of the body by this much.
MIDLINE_MM = 25


def side_of(centre_lps_mm: Array, volume: Volume, scan: Scan) -> str:
    """left, right, or nothing near the midline and in a crop whose origin may be arbitrary."""
    step = np.maximum(np.array(volume.hu.shape) // [4, 64, 64], 1)
    body = np.argwhere(volume.hu[:: step[0], :: step[1], :: step[2]] > BODY_HU) * step
    x_mm = volume.geometry.to_lps_mm(body[:, ::-1].astype(float))[:, 0]
    if len(x_mm) and np.ptp(x_mm) >= WHOLE_CHEST_MM:
        midline_mm = x_mm.mean()
    elif isinstance(scan, DicomScan):
        midline_mm = 0
    else:
        return ""
    leftward_mm = centre_lps_mm[0] - midline_mm
    return "" if abs(leftward_mm) <= MIDLINE_MM else "left" if leftward_mm > 0 else "right"


def check_sides(nodules: pd.DataFrame, problems: Problems) -> None:
    for row in nodules[nodules["seen_side"].isin(["left", "right"])].to_dict("records"):
        stated = find_place(unicodedata.normalize("NFKC", row["location"]).lower()).side
        if stated and stated != row["seen_side"]:
            problems.add_for(
                row,
                f"location names the {stated} side, but the position is on the patient's "
                f"{row['seen_side']}. Correct one, and check that RAS is not given as LPS.",
            )
