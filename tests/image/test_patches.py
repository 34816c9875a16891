from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.ndimage import center_of_mass

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.detection.nodule import Nodule
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.image.preprocessing import scoring_pipeline
from nodule_pl.image.settings import FixedPatch, ScaledPatch
from nodule_pl.image.transforms.sample_patch import cut_patch
from nodule_pl.training.batches import Rows, loader
from tests.helpers import config_for, whole_volume

FIXED = FixedPatch(shape=(20, 20, 20), spacing_mm=1, margin_mm=5)
SCALED = ScaledPatch(shape=(20, 20, 20), width_diameters=2, width_extra_mm=0, depth_diameters=2)


def write_spot(path, spacing, direction):
    """Air with a bright spot at one voxel. Returns the place that ITK gives that voxel."""
    z, y, x = np.mgrid[:41, :43, :45]
    offsets_mm = np.stack([x - 19, y - 23, z - 21], axis=-1) * spacing
    hu = -1000 + 1000 * np.exp(-(offsets_mm**2).sum(axis=-1) / 8)
    image = sitk.GetImageFromArray(hu.astype(np.float32))
    image.SetSpacing(spacing)
    image.SetOrigin((-120.0, 35.0, -300.0))
    image.SetDirection(direction.ravel().tolist())
    sitk.WriteImage(image, path)
    return np.array(image.TransformIndexToPhysicalPoint((19, 23, 21)))


@settings(max_examples=25)
@given(
    spacing=st.tuples(*[st.floats(0.5, 2)] * 3),
    flips=st.tuples(*[st.sampled_from([1.0, -1.0])] * 3),
    axes=st.sampled_from(list(permutations(range(3)))),
    suffix=st.sampled_from([".nii", ".nrrd", ".mha"]),
    patch=st.sampled_from([FIXED, SCALED]),
)
def test_a_known_point_lands_at_the_patchs_centre(
    tmp_path_factory, spacing, flips, axes, suffix, patch
):
    path = tmp_path_factory.getbasetemp() / f"spot{suffix}"
    spot_lps_mm = write_spot(path, spacing, np.diag(flips)[:, axes])
    volume = whole_volume(path)

    def offset_of_spot(centre_lps_mm):
        hu = cut_patch(Nodule(centre_lps_mm, 10), volume, patch).hu
        return center_of_mass((hu + 1000.0).clip(0)) - (np.array(hu.shape) - 1) / 2

    np.testing.assert_allclose(offset_of_spot(spot_lps_mm), 0, atol=0.05)
    # Both patches have 1 mm voxels here, ordered z, y, x.
    np.testing.assert_allclose(offset_of_spot(spot_lps_mm - [1, 2, 3]), [3, 2, 1], atol=0.1)


def test_the_papers_patch_is_a_scaled_box_in_zero_padding(tmp_path):
    sitk.WriteImage(
        sitk.GetImageFromArray(np.full((60, 60, 60), -600, np.int16)), tmp_path / "a.nii"
    )
    row = {"image": str(tmp_path / "a.nii"), "series": "", "image_digest": "a", "diameter_mm": 10.0}
    nodules = pd.DataFrame([row]).assign(x_lps=30.0, y_lps=30.0, z_lps=30.0)
    image = config_for("recipe=paper").image
    nodules = with_patches(nodules, image.patch, tmp_path)
    pipeline = scoring_pipeline(image)
    (batch,) = loader(Rows(nodules, pipeline.load), pipeline, batch_size=1)
    expected = np.zeros((96, 128, 128))
    expected[33:63, 49:79, 49:79] = (-600 + 1800) / 2400
    np.testing.assert_array_equal(pipeline.evaluation(batch)["image"][0, 0], expected)


@pytest.mark.parametrize("change", ["nothing", "image", "centre", "settings"])
def test_a_cached_patch_is_reused_only_while_it_is_right(own_cohort, tmp_path, change):
    def first_patch(patch, shift_mm=0):
        nodule = load_cohort(own_cohort, tmp_path).nodules[:1]
        nodule = nodule.assign(x_lps=nodule["x_lps"] + shift_mm)
        file = Path(with_patches(nodule, patch, tmp_path)["patch_file"].iloc[0])
        return np.load(file)["hu"].tolist(), file.stat().st_mtime_ns

    before, written = first_patch(FIXED)
    if change == "image":
        file = own_cohort / "images" / "synthetic-00000.nii"
        sitk.WriteImage(sitk.ReadImage(file) + 50, file)
    after, rewritten = first_patch(
        SCALED if change == "settings" else FIXED, 2 * (change == "centre")
    )
    assert (after == before) == (rewritten == written) == (change == "nothing")


def test_a_full_disk_leaves_no_patch_that_a_later_run_trusts(cohort_root, tmp_path, monkeypatch):
    def fill_the_disk(stream, hu):
        stream.write(b"half")
        raise OSError("No space left on device")

    nodules = load_cohort(cohort_root, tmp_path).nodules[:3]
    with monkeypatch.context() as broken:
        broken.setattr(np, "save", fill_the_disk)
        with pytest.raises(OSError, match="No space"):
            with_patches(nodules, FIXED, tmp_path)
    assert not list(tmp_path.glob("patches/*/*"))
    assert all(np.load(file).size for file in with_patches(nodules, FIXED, tmp_path)["patch_file"])
