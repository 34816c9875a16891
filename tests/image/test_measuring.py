import numpy as np
import pytest
import SimpleITK as sitk
from hypothesis import given, settings
from hypothesis import strategies as st

from nodule_pl.detection.nodule import Nodule
from nodule_pl.image.features import measure
from nodule_pl.image.recentring import recentred
from nodule_pl.image.shells import shell_statistics
from tests import helpers
from tests.helpers import whole_volume

SPACING, MIDDLE = np.array([0.5, 0.8, 1.0]), np.array([15.0, 16.0, 15.0])
POINTS = np.stack(np.indices((31, 41, 61))[::-1], axis=-1) * SPACING
ROW = dict(zip(["x_lps", "y_lps", "z_lps"], MIDDLE, strict=True)) | {"diameter_mm": 10}


def volume_of(hu, folder):
    image = sitk.GetImageFromArray(hu.astype(np.float32))
    image.SetSpacing(SPACING.tolist())
    sitk.WriteImage(image, folder / "volume.nii")
    return whole_volume(folder / "volume.nii")


def ball(diameter_mm, hu=30):
    depth_mm = diameter_mm / 2 - np.linalg.norm(POINTS - MIDDLE, axis=-1)
    return -850 + (hu + 850) * (depth_mm + 0.5).clip(0, 1)


@settings(max_examples=20)
@given(st.tuples(*[st.floats(-0.7, 0.7)] * 3), st.floats(5, 10), st.sampled_from([-600, 30]))
def test_a_careless_centre_moves_to_the_middle_of_the_ball(tmp_path_factory, error, diameter, hu):
    volume = volume_of(ball(diameter, hu), tmp_path_factory.getbasetemp())
    assert np.linalg.norm(recentred(volume, MIDDLE + error, diameter, 2) - MIDDLE) < 0.3


def test_a_centre_stays_with_nothing_to_find_and_never_moves_past_its_limit(tmp_path):
    empty = volume_of(np.full(POINTS.shape[:3], -850), tmp_path)
    np.testing.assert_allclose(recentred(empty, MIDDLE, 8, 2), MIDDLE, atol=1e-6)
    far = MIDDLE + np.array([3, 3, 0])
    assert 1 < np.linalg.norm(recentred(volume_of(ball(8), tmp_path), far, 8, 2) - far) <= 2


def test_each_shell_measures_its_own_voxels(tmp_path):
    shells = np.digitize(np.linalg.norm(POINTS - MIDDLE, axis=-1), [1.75, 3.5, 5.75, 8.75])
    diameter, *rest = measure(Nodule.of(ROW), volume_of(-200 * shells, tmp_path))
    assert (diameter, len(rest)) == (10, 36)
    assert np.reshape(rest, (4, 9))[:, 2].tolist() == [0, -200, -400, -600]


def test_the_gradient_is_in_plane_and_per_millimetre(tmp_path):
    features = measure(Nodule.of(ROW), volume_of(POINTS @ [3, 4, 10] - 900, tmp_path))
    assert np.reshape(features[1:], (4, 9))[:, 7:] == pytest.approx(5, abs=0.01)


def test_a_mass_is_measured_from_a_share_of_its_voxels(tmp_path):
    helpers.write_image(tmp_path / "mass.nii", helpers.ball((141, 141, 141), diameter=100))
    shells = shell_statistics(whole_volume(tmp_path / "mass.nii"), np.full(3, 70.0), 100)
    # Its noise has a deviation of 25 HU, and a central difference of that has 25 / √2 in each axis.
    assert shells[0, [2, 6]] == pytest.approx([30, 25], abs=1.5)
    assert shells[0, 7] == pytest.approx(25 / 2**0.5 * (np.pi / 2) ** 0.5, rel=0.05)
    assert shells[3, 2] == pytest.approx(-850, abs=2)
