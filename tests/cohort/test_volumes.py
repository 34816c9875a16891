import shutil

import numpy as np
import pydicom
import pytest
import SimpleITK as sitk
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from experiments.dicom_writer import write_series
from nodule_pl.cohort.dicom import DicomScan
from nodule_pl.cohort.nodules import check_position
from nodule_pl.cohort.volumes import open_scan, read_volumes
from nodule_pl.errors import InputError
from nodule_pl.image.patch_cache import patch_reach_mm
from nodule_pl.image.settings import FixedPatch
from nodule_pl.image.transforms.sample_patch import SamplePatch
from tests.helpers import whole_volume

CENTRE = np.array([40.0, -25.0, -130.0])
PATCH = FixedPatch(shape=(8, 8, 8), spacing_mm=1, margin_mm=0)
# Linear interpolation of the phantom below, from voxels of up to 1.5 mm, errs by less than this.
TOLERANCE_HU = 15


def phantom(points_lps_mm):
    """A soft blob off the centre, on a slope that differs along every axis."""
    offsets = points_lps_mm - CENTRE
    blob = 600 * np.exp(-((offsets - [2, -1, 3]) ** 2).sum(axis=-1) / 72)
    return -700 + blob + offsets @ [9, -5, 2]


@settings(max_examples=70)
@given(
    kind=st.sampled_from(["plain", "jpeg", "jpeg2000", "enhanced", ".nii.gz", ".nrrd", ".mha"]),
    seed=st.integers(0, 10**6),
    tilt=st.sampled_from([0, 0.3, -0.5]),
    uneven=st.booleans(),
    order=st.sampled_from([1, -1]),
)
def test_one_phantom_gives_one_patch_however_it_is_stored(
    tmp_path_factory, kind, seed, tilt, uneven, order
):
    random, folder, is_file = (
        np.random.default_rng(seed),
        tmp_path_factory.mktemp("scan"),
        kind[0] == ".",
    )
    across, down, normal = Rotation.random(rng=random).as_matrix().T
    spacing, interval = random.uniform(0.9, 1.5, 2), random.uniform(1, 1.2)
    depths = (
        np.cumsum(random.uniform(0.8, 1.25, 30) if uneven and not is_file else np.ones(30))
        * interval
    )
    stacking = order * normal + (0 if is_file else tilt) * down
    corner = CENTRE - 17 * (spacing[0] * across + spacing[1] * down)
    origins = corner + (depths - depths.mean())[:, None] * stacking
    row, column = np.mgrid[:36, :34, :1][:2]
    hu = phantom(origins[:, None, None] + column * spacing[0] * across + row * spacing[1] * down)

    if is_file:
        image = sitk.GetImageFromArray(hu.round().astype(np.int16))
        image.SetOrigin(origins[0])
        image.SetSpacing([*spacing, interval])
        image.SetDirection(np.column_stack([across, down, stacking]).ravel())
        sitk.WriteImage(image, path := folder / f"scan{kind}")
    else:
        path = write_series(folder, hu, origins, cosines=[across, down], spacing=spacing, kind=kind)
    scan = open_scan(path)
    check_position(CENTRE, 8, scan)
    (volume,) = read_volumes(
        scan, [scan.geometry.slices_round(CENTRE, patch_reach_mm({"diameter_mm": 8}, PATCH))]
    )
    patch = SamplePatch(PATCH)({"volume": volume, "centre_lps_mm": CENTRE, "diameter_mm": 8})
    expected = phantom(CENTRE + np.moveaxis(np.indices(patch.shape)[::-1], 0, -1) - 5.5)
    np.testing.assert_allclose(patch, expected, atol=TOLERANCE_HU)


def stack(folder, depths, *, offset=0, **options):
    """Axial slices whose value is -1000 plus their depth."""
    hu = np.full((len(depths), 8, 8), -1000 + offset) + np.reshape(depths, (-1, 1, 1))
    return write_series(folder, hu, [(0, 0, depth) for depth in depths], **options)


def test_scouts_copies_and_other_files_are_passed_over(tmp_path):
    japanese = {
        "SpecificCharacterSet": ["", "ISO 2022 IR 87"],
        "SeriesDescription": "肺野",
        "PatientName": "架空^例",
    }
    stack(tmp_path / "検査 1" / "a", [4, 0, 6, 2], **japanese)
    shutil.copytree(tmp_path / "検査 1" / "a", tmp_path / "copy")
    stack(tmp_path, [0, 1, 2], uid="1.2.4", ImageType=["ORIGINAL", "PRIMARY", "LOCALIZER"])
    stack(tmp_path, [0, 1, 2], uid="1.2.5", Modality="PT")
    stack(tmp_path, [0], uid="1.2.6")
    (tmp_path / "DICOMDIR").write_bytes(bytes(128) + b"DICM")
    (tmp_path / "notes.txt").write_text("not an image")
    assert whole_volume(tmp_path).hu[:, 0, 0].tolist() == [-1000, -998, -996, -994]
    assert "肺野" in open_scan(tmp_path).name


def test_several_series_are_listed_until_the_table_names_one(tmp_path):
    stack(tmp_path, [0, 1, 2], uid="1.2.3", SeriesNumber=2)
    stack(tmp_path, [0, 5, 10, 15], uid="1.2.4", SeriesNumber=3)
    with pytest.raises(InputError, match=r"2 CT volumes.*1.2.3 \(number 2, 3 slices\); 1.2.4"):
        open_scan(tmp_path)
    assert [len(whole_volume(tmp_path, name).hu) for name in ("1.2.3", "3")] == [3, 4]


def test_a_gap_is_refused_only_where_it_cuts_the_nodule(tmp_path):
    scan = open_scan(stack(tmp_path, [*range(20), *range(21, 30), *range(30, 70, 5)]))
    with pytest.raises(InputError, match=r"series 1.2.3 .* gap of 2.0 mm through the nodule"):
        check_position(np.array([3, 3, 18.0]), 6, scan)
    for depth, spacing_mm in [(8.0, 1), (31.0, 5)]:
        check_position(centre := np.array([3, 3, depth]), 6, scan)
        assert scan.geometry.slice_spacing_mm(centre) == spacing_mm


def test_only_the_needed_slices_are_read_and_each_once(tmp_path, monkeypatch):
    asked, read = [], DicomScan.read
    monkeypatch.setattr(
        DicomScan, "read", lambda scan, wanted: asked.append(wanted) or read(scan, wanted)
    )
    scan = open_scan(stack(tmp_path, range(60)))
    read_volumes(
        scan, [scan.geometry.slices_round(np.array([3, 3, z]), np.full(3, 2)) for z in (10, 12, 50)]
    )
    assert asked == [{*range(7, 16), *range(47, 54)}]


@pytest.mark.parametrize("offset", [1024, -1024], ids=["rescale skipped", "rescale applied twice"])
def test_values_that_cannot_be_hounsfield_units_are_refused(tmp_path, offset):
    with pytest.raises(InputError, match=r"series 1.2.3 .* Hounsfield"):
        whole_volume(stack(tmp_path, range(9), offset=offset))


def test_padding_outside_the_field_of_view_is_accepted(tmp_path):
    hu = np.full((4, 8, 8), -800)
    hu[:, :4] = -2048
    assert whole_volume(write_series(tmp_path, hu, [(0, 0, z) for z in range(4)])).hu.min() == -2048


def test_a_series_exported_twice_is_read_once_but_two_phases_are_refused(tmp_path):
    for export in "ab":
        stack(tmp_path / export, range(4))
    assert len(whole_volume(tmp_path).hu) == 4
    stack(tmp_path / "b", range(4), offset=30)
    with pytest.raises(InputError, match="several slices at one position"):
        open_scan(tmp_path)


def test_a_truncated_dicom_slice_is_refused(tmp_path):
    file = next(stack(tmp_path, range(4)).iterdir())
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(InputError, match="are damaged"):
        whole_volume(tmp_path)


@pytest.mark.parametrize("name", ["a.nii", "a.nii.gz", "a.nrrd", "a.mha"])
def test_a_truncated_file_is_refused(tmp_path, name):
    hu = np.random.default_rng(0).integers(-1000, 0, (20, 20, 20), dtype=np.int16)
    sitk.WriteImage(sitk.GetImageFromArray(hu), tmp_path / name)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:8000])
    with pytest.raises(InputError, match="Export it again"):
        whole_volume(tmp_path / name)


def test_a_volume_past_the_limit_is_refused_from_its_headers(tmp_path):
    for file in stack(tmp_path, range(3)).iterdir():
        dataset = pydicom.dcmread(file)
        dataset.Rows = dataset.Columns = 30_000
        dataset.save_as(file)
    with pytest.raises(InputError, match="more than the limit"):
        open_scan(tmp_path)
