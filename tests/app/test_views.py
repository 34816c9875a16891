import io

import numpy as np
import pytest
from PIL import Image

from nodule_pl.app.open_scan import Click, OpenScan, View
from tests.helpers import write_ball_series


@pytest.fixture(scope="module")
def scan(tmp_path_factory):
    """A 10 mm ball at (30, 0, 0)."""
    write_ball_series(folder := tmp_path_factory.mktemp("series"), x=30)
    return OpenScan.of(str(folder), "")


@pytest.mark.parametrize(
    ("plane", "z", "right_mm", "down_mm"),
    [
        ("axial", 2, 3, -1),
        ("axial", 2.5, 3, -1),
        ("coronal", 2, 3, 2),
        ("sagittal", 2, -1, 2),
    ],
)
def test_each_plane_is_seen_as_a_radiologist_views_it(scan, plane, z, right_mm, down_mm):
    view = View(plane=plane, x=27, y=1, z=z, width_mm=32, low_hu=-1200, high_hu=300)
    grey = np.asarray(Image.open(io.BytesIO(scan.png(view))))
    offset_mm = ((np.argwhere(grey > 135).mean(axis=0) + 0.5) / len(grey) - 0.5) * 32
    assert offset_mm == pytest.approx([down_mm, right_mm], abs=0.15)


def test_slices_run_from_the_head_with_their_own_numbers(scan):
    extent = scan.extent()
    assert extent["heights"] == [*range(10, -11, -1)]
    assert extent["numbers"] == [one.number for one in reversed(scan.scan.slices)]


def test_a_rough_click_is_centred_and_measured(scan):
    found = scan.measure(Click(x=32, y=-2, z=1))
    assert found["centre"] == pytest.approx([30, 0, 0], abs=1)
    assert found["diameter_mm"] == pytest.approx(11, abs=2)
    assert found["side"] == "left"
    assert scan.measure(Click(x=300, y=0, z=0)) is None
    assert scan.measure(Click(x=10, y=15, z=0)) is None
