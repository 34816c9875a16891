import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.errors import InputError
from tests.helpers import (
    SHARED_DATA,
    ball,
    needs_shared_data,
    whole_volume,
    write_image,
    write_nodules,
)


def chest():
    """Air, a wall of fat, muscle and bone, and lung with a nodule."""
    radius = np.hypot(*(np.indices((81, 81)) - 40))
    rings = np.array([0, 750, 890, 1400, -150])[np.digitize(radius, [22, 25, 30, 32])]
    return ball((9, 81, 81)) + rings


def padded(hu, value):
    outside = np.hypot(*(np.indices(hu.shape[1:]) - hu.shape[1] // 2)) > hu.shape[1] / 2
    return np.where(outside, value, hu)


WRONG = {
    "shifted": lambda hu: hu + 1024,
    "a little low": lambda hu: hu - 300,
    "doubled": lambda hu: hu * 2,
    "rescaled twice": lambda hu: hu - 1024,
    "shifted, padded with -1024": lambda hu: padded(hu + 1024, -1024),
    "shifted, padded with -2000": lambda hu: padded(hu + 1024, -2000),
    "soft-tissue window": lambda hu: hu.clip(-200, 300),
    "padded soft-tissue window": lambda hu: padded(hu.clip(-160, 240), -2048),
    "floor at -600": lambda hu: hu.clip(-600, 3000),
    "lung window": lambda hu: hu.clip(-1350, 150),
    "eight bits": lambda hu: (hu.clip(-1000, 400) + 1000) // 6,
}
RIGHT = {
    "as it is": lambda hu: hu,
    "padded": lambda hu: padded(hu, -3024),
    "padded, and lossy": lambda hu: padded(hu, -2048) + np.indices(hu.shape)[2] % 19,
    "wide window": lambda hu: hu.clip(-1000, 400),
}


def read(tmp_path, hu):
    write_image(tmp_path / "a.nii", hu.astype(np.int16))
    middle = dict(zip(["z_lps", "y_lps", "x_lps"], np.array(hu.shape) // 2, strict=True))
    load_cohort(write_nodules(tmp_path, {"image": "a.nii", **middle}), tmp_path)
    return whole_volume(tmp_path / "a.nii").hu


@pytest.fixture(scope="module", params=["drawn", pytest.param("real", marks=needs_shared_data)])
def hu(request):
    if request.param == "drawn":
        return chest()
    return whole_volume(SHARED_DATA / "scans/images/LIDC-IDRI-0007.nii.gz").hu[34:42].copy()


@pytest.mark.parametrize("change", WRONG)
def test_values_that_are_not_hounsfield_units_are_refused(tmp_path, hu, change):
    with pytest.raises(InputError, match="Hounsfield"):
        read(tmp_path, WRONG[change](hu))


@pytest.mark.parametrize("change", RIGHT)
def test_padding_and_a_wide_window_are_accepted(tmp_path, hu, change):
    np.testing.assert_array_equal(read(tmp_path, RIGHT[change](hu)), RIGHT[change](hu))


@pytest.mark.parametrize("inside", [-500, 30, 900])
def test_a_drawn_shape_is_not_taken_for_a_window(tmp_path, inside):
    flat = np.where(ball() > -400, inside, -800.0)
    for hu in (flat, gaussian_filter(flat, 1.5), np.where(ball() > -400, inside, ball())):
        assert read(tmp_path, hu).max() == pytest.approx(inside, abs=30)
