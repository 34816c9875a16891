import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation
from scipy.special import expit

from nodule_pl.detection.lungs import find_lungs
from nodule_pl.detection.outlining import edge_points, longest_axial, measure_at
from nodule_pl.errors import InputError
from nodule_pl.scans.geometry import Geometry
from nodule_pl.scans.image_files import FileScan
from nodule_pl.scans.isotropic import Grid, isotropic

SLOPE = np.array([3.0, -2.0, 5.0])


def scan_of(values, steps, size, origin=(10, -20, 30)):
    """`values` gives the HU at points in the patient."""
    origins = origin + np.arange(size[2])[:, None] * steps[:, 2]
    geometry = Geometry(size[:2], steps[:, :2], origins, steps[:, 2])
    hu = values(geometry.to_lps_mm(np.moveaxis(np.indices(size[::-1])[::-1], 0, -1).astype(float)))
    return FileScan("scan", geometry, lambda first, stop: hu[first:stop])


@settings(max_examples=30)
@given(
    st.tuples(*[st.sampled_from([-2.5, -0.7, 0.6, 1, 5])] * 3),
    st.sampled_from([(0, 0, 0), (0, 0, 90), (15, 0, 0), (90, 0, 0)]),
)
def test_each_voxel_of_the_grid_has_the_value_of_its_place_in_the_patient(spacing, angles):
    steps = Rotation.from_euler("xyz", angles, degrees=True).as_matrix() * spacing
    scan = scan_of(lambda points: points @ SLOPE, steps, (24, 26, 28))
    grid, middle = isotropic(scan), scan.geometry.to_lps_mm(np.array([11.0, 12, 13]))
    assert grid.crop(middle, np.eye(3), 3)[1, 1, 1] == pytest.approx(middle @ SLOPE, abs=0.1)
    assert grid.crop(middle, np.eye(3), 3)[2, 1, 0] == pytest.approx(
        (middle + np.array([-1, 0, 1])) @ SLOPE, abs=0.1
    )


@given(st.floats(3, 10), st.floats(0.5, 1), st.floats(0, 1))
def test_the_longest_axial_diameter_of_an_ellipsoid(radius, roundness, shift):
    z, y, x = np.indices((32, 32, 32)) - 16.0
    along, across = (x + y - shift) / np.sqrt(2), (x - y) / np.sqrt(2)
    probabilities = expit(radius - np.sqrt(along**2 + (across / roundness) ** 2 + (z / 1.4) ** 2))
    assert longest_axial(edge_points(probabilities, probabilities > 0.5)) == pytest.approx(
        2 * radius, abs=0.5
    )


@pytest.mark.parametrize(
    ("diameter_mm", "hu", "slice_mm"), [(7, 30, 1), (16, -500, 2.5), (24, 30, 5), (60, 30, 2.5)]
)
def test_a_rough_point_gives_the_centre_and_diameter(diameter_mm, hu, slice_mm):
    centre, random = np.array([70.0, 40, 90]), np.random.default_rng(0)

    def ball(points):
        depth = diameter_mm / 2 - np.linalg.norm(points - centre, axis=-1)
        return -860 + (hu + 860) * expit(2 * depth) + random.normal(0, 20, depth.shape)

    scan = scan_of(ball, np.diag([0.8, 0.8, slice_mm]), (150, 150, int(120 / slice_mm)))
    found = measure_at(scan, centre + np.array([0.2, -0.1, 0.1]) * diameter_mm)
    assert np.linalg.norm(found.centre_lps_mm - centre) < 1 + 0.05 * diameter_mm
    # Radiologists measure from about a millimetre outside the edge.
    assert found.diameter_mm == pytest.approx(diameter_mm + 1, abs=1 + 0.1 * diameter_mm)


def chest(*, left_lung=True):
    """A body whose midline is at x = 150, with a table under it and gas in the stomach."""
    z, y, x = np.ogrid[:260, :240, :300]
    hu = np.full((260, 240, 300), -1000, np.float32)
    hu[:, ((x - 150) / 140)[0] ** 4 + ((y - 110) / 95)[0] ** 4 < 1] = 30
    hu[:, 220:226] = 100
    for middle in (85, 215)[: 1 + left_lung]:
        hu[((x - middle) / 50) ** 2 + ((y - 110) / 70) ** 2 + ((z - 150) / 95) ** 2 < 1] = -850
    hu[(x - 200) ** 2 + (y - 80) ** 2 + (z - 25) ** 2 < 20**2] = -1000
    return Grid(torch.from_numpy(hu), np.zeros(3))


def test_the_lungs_are_found_without_the_stomach_or_the_gap_above_the_table():
    lungs = find_lungs(chest(), "chest")
    assert lungs.low_lps_mm == pytest.approx([35, 40, 55], abs=7)
    assert lungs.high_lps_mm == pytest.approx([265, 180, 245], abs=7)
    assert (lungs.midline_mm, lungs.is_cut_off) == (pytest.approx(150, abs=3), False)


def test_with_one_lung_gone_the_other_keeps_its_side():
    assert (
        find_lungs(chest(left_lung=False), "chest").position(np.array([120, 110, 150]))["left"]
        < 0.05
    )


def test_a_scan_of_half_the_lungs_is_known_to_be_cut_off_and_one_of_none_is_refused():
    whole = chest()
    assert find_lungs(whole.within(np.zeros(3), np.array([300, 240, 140])), "chest").is_cut_off
    with pytest.raises(InputError, match="shows no lungs"):
        find_lungs(whole.within(np.zeros(3), np.array([300, 240, 50])), "belly")
