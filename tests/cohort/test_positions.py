import json

import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.errors import InputError
from tests.helpers import ball

# The voxel (10, 12, 5) of the scan below.
CENTRE_LPS = [-15.0, 24.0, 110.0]


def write(path, values):
    image = sitk.GetImageFromArray(values)
    image.SetOrigin((-20, 30, 100))
    image.SetSpacing((0.5, 0.5, 2))
    image.SetDirection((1, 0, 0, 0, -1, 0, 0, 0, 1))
    sitk.WriteImage(image, path)


def write_ruler(path, frame, *points):
    line = {
        "type": "Line",
        "coordinateSystem": frame,
        "controlPoints": [{"position": each} for each in points],
    }
    path.write_text(json.dumps({"markups": [line]}))


@pytest.fixture
def locate(tmp_path):
    write(tmp_path / "ct.nrrd", ball((11, 25, 21), diameter=8)[:10, :24])
    mask = np.zeros((10, 24, 24), np.uint8)
    mask[2:9, 12, 10] = mask[5, 12, 3:18] = mask[5, 10:15, 10] = 1  # Longest of all along z.
    write(tmp_path / "mask.nii.gz", mask)
    mask[0, 0, 0] = 1
    write(tmp_path / "two.nii.gz", mask)
    write(tmp_path / "empty.nii.gz", mask * 0)
    write_ruler(tmp_path / "lps.mrk.json", "LPS", [-17.25, 21, 110], [-12.75, 27, 110])
    write_ruler(tmp_path / "ras.mrk.json", "RAS", [17.25, -21, 110], [12.75, -27, 110])
    write_ruler(tmp_path / "point.mrk.json", "LPS", CENTRE_LPS)

    def run(*rows):
        table = pd.DataFrame(rows).assign(
            nodule_id=range(len(rows)), patient_id="p", image="ct.nrrd"
        )
        table.to_csv(tmp_path / "nodules.csv", index=False)
        return load_cohort(tmp_path, tmp_path).rows[["x_lps", "y_lps", "z_lps", "diameter_mm"]]

    return run


def test_every_way_of_giving_a_position_finds_the_same_nodule(locate):
    found = locate(
        {"x_lps": -15, "y_lps": 24, "z_lps": 110, "diameter_mm": 7.5},
        {"x_ras": 15, "y_ras": -24, "z_ras": 110, "diameter_mm": 7.5},
        {"x_index": 10, "y_index": 12, "z_index": 5, "diameter_mm": 7.5},
        {"mask": "mask.nii.gz"},
        {"ruler": "lps.mrk.json"},
        {"ruler": "ras.mrk.json"},
    )
    np.testing.assert_allclose(found, [[*CENTRE_LPS, 7.5]] * 6, atol=1e-6)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"x": 1, "y": 2, "z": 3}, "gives no position"),
        (
            {"x_lps": 15, "y_lps": -24, "z_lps": 110, "diameter_mm": 8},
            "row 2: the centre is outside",
        ),
        ({"x_ras": 15, "y_ras": -24, "z_ras": 110}, "diameter_mm is empty"),
        ({"mask": "mask.nii.gz", "ruler": "lps.mrk.json"}, "several ways"),
        ({"mask": "two.nii.gz"}, "one region"),
        ({"mask": "empty.nii.gz"}, "one region"),
        ({"ruler": "point.mrk.json"}, "not one line"),
        ({"ruler": "gone.mrk.json"}, "does not exist"),
    ],
)
def test_nothing_is_guessed(locate, row, message):
    with pytest.raises(InputError, match=message):
        locate(row)
