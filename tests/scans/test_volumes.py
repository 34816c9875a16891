import shutil
import tarfile
import tracemalloc

import numpy as np
import pydicom
import pytest
import SimpleITK as sitk
from hypothesis import given, settings
from hypothesis import strategies as st
from pydicom.data import get_testdata_file
from scipy.spatial.transform import Rotation

from experiments.dicom_writer import write_series
from nodule_pl.detection.nodule import Nodule, check_position
from nodule_pl.errors import InputError
from nodule_pl.image.patch_cache import patch_reach_mm
from nodule_pl.image.settings import FixedPatch
from nodule_pl.image.transforms.sample_patch import cut_patch
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.volumes import open_scan, read_volumes
from tests.helpers import SHARED_DATA, ball, needs_shared_data, whole_volume, write_image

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
        scan, [scan.geometry.slices_round(CENTRE, patch_reach_mm(Nodule(CENTRE, 8), PATCH))]
    )
    patch = cut_patch(Nodule(CENTRE, 8), volume, PATCH).hu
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


def test_a_series_exported_twice_is_read_once_but_two_phases_are_refused(tmp_path):
    for export in "ab":
        stack(tmp_path / export, range(4))
    assert len(whole_volume(tmp_path).hu) == 4
    stack(tmp_path / "b", range(4), offset=30)
    with pytest.raises(InputError, match="several slices at one position"):
        check_position(np.array([3, 3, 2.0]), 2, open_scan(tmp_path))


def test_a_slice_repeated_with_other_pixels_matters_only_in_the_nodule(tmp_path):
    stack(tmp_path / "all", range(30))
    stack(tmp_path / "again", [29], offset=5, InstanceNumber=31)
    assert whole_volume(tmp_path).hu[:, 0, 0].tolist() == list(range(-1000, -970))
    check_position(np.array([3, 3, 10.0]), 6, scan := open_scan(tmp_path))
    with pytest.raises(InputError, match="several slices at one position"):
        check_position(np.array([3, 3, 27.0]), 6, scan)


def renumber(folder, first):
    for file in folder.iterdir():
        dataset = pydicom.dcmread(file)
        dataset.InstanceNumber = None if first is None else dataset.InstanceNumber + first
        dataset.save_as(file)


@pytest.mark.parametrize(
    ("tag", "first", "shift"),
    [
        ("AcquisitionNumber", None, 1),
        ("AcquisitionNumber", None, 0),
        ("TemporalPositionIdentifier", None, 1),
        ("ConvolutionKernel", None, 0),
        ("SeriesDescription", 0, 1),  # Only the instance numbers tell: they start again,
        ("SeriesDescription", 8, 1),  # or they go on while the table turns back.
    ],
)
def test_two_acquisitions_in_one_series_are_told_apart(tmp_path, tag, first, shift):
    stack(tmp_path / "a", range(0, 16, 2), SeriesNumber=4, **{tag: "1"})
    stack(tmp_path / "b", range(shift, 16, 2), offset=100, SeriesNumber=4, **{tag: "2"})
    renumber(tmp_path / "b", first)
    with pytest.raises(InputError, match=r"2 CT volumes.*1.2.3#1 .*8 slices.*1.2.3#2 "):
        open_scan(tmp_path)
    assert whole_volume(tmp_path, "1.2.3#1").hu[:, 0, 0].tolist() == list(range(-1000, -984, 2))
    assert whole_volume(tmp_path, "4#2").hu[:, 0, 0].tolist() == list(range(shift - 900, -884, 2))


def test_acquisitions_that_follow_one_another_are_one_volume(tmp_path):
    for step in range(6):
        stack(tmp_path / str(step), range(4 * step, 4 * step + 4), AcquisitionNumber=step)
    assert whole_volume(tmp_path).hu[:, 0, 0].tolist() == list(range(-1000, -976))


def test_the_list_of_volumes_agrees_with_its_count_and_tells_them_apart(tmp_path):
    stack(tmp_path, range(3), uid="1.2.3", StudyDate="20240105", AccessionNumber="A1")
    stack(tmp_path, range(3), uid="1.2.4", StudyDate="20250607", AccessionNumber="A2")
    stack(tmp_path, [0], uid="1.2.5")
    with pytest.raises(InputError, match=r"2 CT volumes.*20240105.*A1.*20250607.*A2") as failure:
        open_scan(tmp_path)
    assert "1.2.5" not in str(failure.value)


@needs_shared_data
@pytest.mark.parametrize("name", ["dup_one.tar.xz", "htj2k.tar.xz", "sheared.nii.gz"])
def test_real_exports_give_the_plain_ones_volume(tmp_path, name):
    def volume(file):
        if not tarfile.is_tarfile(path := SHARED_DATA / "failing" / file):
            return whole_volume(path)
        with tarfile.open(path) as archive:
            archive.extractall(tmp_path / file, filter="data")
        return whole_volume(tmp_path / file)

    plain, other = volume("plain.tar.xz"), volume(name)
    np.testing.assert_array_equal(other.hu, plain.hu)
    np.testing.assert_allclose(
        other.geometry.slice_origins_lps_mm, plain.geometry.slice_origins_lps_mm, atol=0.1
    )


def test_twelve_bit_jpeg_is_decoded(tmp_path):
    """pydicom's sample is a nuclear-medicine image, which its own tests find to reach 244 here."""
    dataset = pydicom.dcmread(get_testdata_file("JPGExtended.dcm", download=False))
    assert dataset.BitsStored == 12
    dataset.update({"Modality": "CT", "RescaleIntercept": -1000, "RescaleSlope": 1})
    dataset.update(
        {"ImagePositionPatient": [0, 0, 0], "ImageOrientationPatient": [1, 0, 0, 0, 1, 0]}
    )
    dataset.save_as(tmp_path / "slice")
    assert open_scan(tmp_path).read({0})[0][420, 140] == pytest.approx(244 - 1000, abs=1)


def test_memory_does_not_grow_with_the_nodules_of_one_scan(tmp_path):
    write_image(tmp_path / "a.nii", ball((40, 100, 100)))
    scan = open_scan(tmp_path / "a.nii")
    tracemalloc.start()
    volumes = read_volumes(scan, [range(start % 10, 30) for start in range(200)])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * volumes[0].hu.nbytes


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


def test_two_slabs_that_repeat_a_few_positions_are_one_volume(tmp_path):
    stack(tmp_path / "a", range(20), AcquisitionNumber=1)
    stack(tmp_path / "b", range(17, 40), offset=3, AcquisitionNumber=2)
    check_position(np.array([3, 3, 30.0]), 6, scan := open_scan(tmp_path))
    assert scan.geometry.size[2] == 40


def test_two_patients_slices_are_never_one_volume(tmp_path):
    stack(tmp_path / "a", range(5), PatientID="a")
    stack(tmp_path / "b", range(5, 10), PatientID="b")
    with pytest.raises(InputError, match="2 CT volumes"):
        open_scan(tmp_path)
