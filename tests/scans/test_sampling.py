import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import map_coordinates

from nodule_pl.scans.geometry import Geometry
from nodule_pl.scans.sampling import PADDING_HU, lattice_lps_mm, sample_lattice
from nodule_pl.scans.volumes import Volume


@given(st.integers(0, 10**6), st.booleans(), st.booleans())
def test_a_lattice_is_scipys_linear_interpolation(seed, pad, is_tilted):
    random = np.random.default_rng(seed)
    hu = random.integers(-1000, 1000, random.integers(1, 9, 3)).astype(np.int16)
    steps = np.diag(random.uniform(0.5, 3, 3) * random.choice([-1, 1], 3))
    steps[1, 2] = 0.3 * is_tilted
    origin = random.normal(0, 50, 3)
    origins = origin + np.arange(len(hu))[:, None] * steps[:, 2]
    geometry = Geometry(hu.shape[:0:-1], steps[:, :2], origins, steps[:, 2])
    assert (geometry.voxels_per_mm is None) == is_tilted
    centre = origin + random.normal(0, 4, 3)
    axes_mm = [np.linspace(-5, 5, count) for count in (4, 5, 6)]

    index = (centre + lattice_lps_mm(axes_mm) - origin) @ np.linalg.inv(steps).T
    expected = map_coordinates(hu, np.moveaxis(index, -1, 0)[::-1], float, 1, "nearest")
    if pad:
        expected[((index < -0.501) | (index > np.array(geometry.size) - 0.499)).any(-1)] = (
            PADDING_HU
        )
    found = sample_lattice(Volume(hu, geometry), centre, axes_mm, pad=pad)
    np.testing.assert_allclose(found, expected, atol=1e-3)
