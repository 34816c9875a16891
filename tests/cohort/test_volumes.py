import tarfile

import numpy as np
import pytest
import SimpleITK as sitk

from nodule_pl.cohort.volumes import read_geometry, read_volume
from nodule_pl.errors import InputError
from tests.helpers import SHARED_DATA, needs_shared_data


def write_series(folder, z_positions_mm):
    """Slices whose value is -1000 + z, with file names that run against their order."""
    folder.mkdir()
    writer = sitk.ImageFileWriter()
    writer.KeepOriginalImageUIDOn()
    for number, z in enumerate(z_positions_mm):
        image = sitk.GetImageFromArray(np.full((4, 6), -1000 + z, np.int16))
        image.SetSpacing((0.5, 0.5))
        tags = {
            "0008|0060": "CT",
            "0020|000e": "1.2.3",
            "0020|0032": f"10\\20\\{z}",
            "0020|0037": "1\\0\\0\\0\\1\\0",
        }
        for tag, value in tags.items():
            image.SetMetaData(tag, value)
        writer.SetFileName(str(folder / f"{99 - number}.dcm"))
        writer.Execute(image)
    return folder


def test_dicom_slices_are_ordered_by_position(tmp_path):
    volume = read_volume(write_series(tmp_path / "series", [4, 0, 6, 2]))
    assert volume.hu[:, 0, 0].tolist() == [-1000, -998, -996, -994]
    assert volume.geometry.to_index(np.array([11.0, 20.5, 4])).tolist() == [2, 1, 2]


def test_a_missing_dicom_slice_is_refused(tmp_path):
    with pytest.raises(InputError, match="missing, repeated or unevenly spaced"):
        read_geometry(write_series(tmp_path / "series", [0, 2, 6, 8]))


def test_windowed_pixels_are_refused(tmp_path):
    sitk.WriteImage(sitk.GetImageFromArray(np.full((4, 4, 4), 200, np.uint8)), tmp_path / "a.nrrd")
    with pytest.raises(InputError, match="Hounsfield"):
        read_volume(tmp_path / "a.nrrd")


@pytest.mark.parametrize("name", ["a.nii", "a.nii.gz", "a.nrrd", "a.mha"])
def test_a_truncated_file_is_refused(tmp_path, name):
    hu = np.random.default_rng(0).integers(-1000, 0, (20, 20, 20), dtype=np.int16)
    sitk.WriteImage(sitk.GetImageFromArray(hu), tmp_path / name)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:8000])
    with pytest.raises(InputError, match="Export it again"):
        read_volume(tmp_path / name)


@needs_shared_data
def test_a_real_nodule_lies_at_its_stated_centre(tmp_path):
    with tarfile.open(SHARED_DATA / "lidc_dicom.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    volume = read_volume(next(tmp_path.rglob("*.dcm")).parent)
    column, row, layer = volume.geometry.to_index(np.array([57.6, 85.3, -115])).round().astype(int)
    assert -100 < volume.hu[layer, row, column] < 150
