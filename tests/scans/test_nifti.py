import nibabel
import numpy as np
import pytest
import SimpleITK as sitk

from nodule_pl.errors import InputError
from tests.helpers import ball, whole_volume

HU = ball((12, 10, 8), diameter=4)
UPRIGHT = np.array([[-0.7, 0, 0, 10], [0, 0.7, 0, -20], [0, 0, 2.5, -300], [0, 0, 0, 1]])
CORNER = np.array([7, 9, 11.0])


def changed(place, value):
    affine = UPRIGHT.copy()
    affine[place] = value
    return affine


def write(path, sform=None, qform=None, *, code=1, hu=HU.T, units="mm"):
    image = nibabel.Nifti1Image(hu, None)
    image.header.set_zooms((0.7, 0.7, 2.5, 1)[: hu.ndim])
    image.header.set_xyzt_units(units)
    if qform is not None:
        image.header.set_qform(qform, 1)
    if sform is not None:
        image.header.set_sform(sform, code)
    nibabel.save(image, path)
    return path


@pytest.mark.parametrize("name", ["肺 (1).nii.gz", "pair.img"])
@pytest.mark.parametrize(
    ("sform", "qform", "code"),
    [
        (changed((1, 2), 2.5 * np.tan(np.radians(15))), UPRIGHT, 1),
        (changed((0, 3), 50), UPRIGHT, 2),
        (changed((0, 2), 0.001), None, 1),
    ],
    ids=["tilted gantry", "aligned", "sheared a little"],
)
def test_the_sform_places_the_voxels(tmp_path, name, sform, qform, code):
    volume = whole_volume(write(tmp_path / name, sform, qform, code=code))
    expected = (sform @ [*CORNER, 1])[:3] * [-1, -1, 1]
    np.testing.assert_allclose(volume.geometry.to_lps_mm(CORNER), expected, atol=1e-3)
    np.testing.assert_array_equal(volume.hu, HU)


@pytest.mark.parametrize(
    ("sform", "message"),
    [
        (changed((0, 0), 0.7), "mirror images"),
        (changed((2, 2), 1), "different voxel sizes"),
        (changed((2, 2), 0), "no volume"),
    ],
)
def test_forms_that_cannot_be_reconciled_are_refused(tmp_path, sform, message):
    with pytest.raises(InputError, match=message):
        whole_volume(write(tmp_path / "a.nii", sform, UPRIGHT))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"qform": UPRIGHT},
        {"qform": UPRIGHT, "units": "meter"},
        {"sform": UPRIGHT, "hu": HU.T[..., None]},
    ],
    ids=["no form", "qform", "metres", "one time point"],
)
def test_other_files_lie_where_itk_puts_them(tmp_path, options):
    path = write(tmp_path / "a.nii", **options)
    expected = sitk.ReadImage(path).TransformContinuousIndexToPhysicalPoint(CORNER)
    np.testing.assert_allclose(whole_volume(path).geometry.to_lps_mm(CORNER), expected, rtol=1e-5)


def test_itk_never_sees_the_path_of_a_nifti_file(tmp_path, monkeypatch):
    """On Windows it cannot open one that is not ASCII."""
    monkeypatch.delattr(sitk, "ImageFileReader")
    np.testing.assert_array_equal(whole_volume(write(tmp_path / "肺.nii", UPRIGHT)).hu, HU)
