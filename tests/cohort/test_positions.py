import json

import highdicom
import numpy as np
import pandas as pd
import pydicom
import pytest
import SimpleITK as sitk
from pydicom.sr.codedict import codes

from experiments.dicom_writer import write_series
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.mark import chosen_places
from nodule_pl.interchange.marks.masks import read_mask
from tests.helpers import ball

# The voxel (10, 12, 5) of the scan below.
CENTRE_LPS = [-15.0, 24.0, 110.0]


def write(path, values, **notes):
    image = sitk.GetImageFromArray(values, isVector=values.ndim == 4)
    for key, note in notes.items():
        image.SetMetaData(key, note)
    image.SetOrigin((-20, 30, 100))
    image.SetSpacing((0.5, 0.5, 2))
    image.SetDirection((1, 0, 0, 0, -1, 0, 0, 0, 1))
    sitk.WriteImage(image, path)


def write_ruler(path, frame, *points):
    line = {
        "type": "Line",
        "coordinateSystem": frame,
        "controlPoints": [{"position": each} for each in points],
    }
    path.write_text(json.dumps({"markups": [line]}))


def write_markups(path):
    """Two rulers and a point list, named as Slicer names them. The second of each is the nodule."""

    def markup(kind, name, *positions):
        points = [{"label": f"{name}-{n}", "position": at} for n, at in enumerate(positions, 1)]
        return {"type": kind, "coordinateSystem": "LPS", "controlPoints": points}

    markups = [
        markup("Line", "L", [-19, 21, 104], [-14, 21, 104]),
        markup("Fiducial", "F", [-19, 21, 104], CENTRE_LPS),
        markup("Line", "L_1", [-17.25, 21, 110], [-12.75, 27, 110]),
    ]
    path.write_text(json.dumps({"markups": markups}))


def write_segmentation(path, nodule):
    """The nodule lies within another segment, and so on a layer of its own with the same value."""
    segments = [("lung", 0, 1), ("unused", 0, 2), ("結節 A", 1, 1)]
    notes = {
        f"Segment{at}_{key}": str(value)
        for at, segment in enumerate(segments)
        for key, value in zip(["ID", "Name", "Layer", "LabelValue"], [at, *segment], strict=True)
    }
    write(path, np.stack([np.ones_like(nodule), nodule], axis=-1), **notes)


@pytest.fixture
def locate(tmp_path):
    write(tmp_path / "ct.nrrd", ball((11, 25, 21), diameter=8)[:10, :24])
    mask = np.zeros((10, 24, 24), np.uint8)
    mask[2:9, 12, 10] = mask[5, 12, 3:18] = mask[5, 10:15, 10] = 1  # Longest of all along z.
    write(tmp_path / "mask.nii.gz", mask)
    write_segmentation(tmp_path / "layers.seg.nrrd", mask)
    labels = 7 * mask
    labels[5, 11, 3:9] = 3  # It touches the nodule.
    write(tmp_path / "labels.nrrd", labels)
    write_markups(tmp_path / "many.mrk.json")
    mask[0, 0, 0] = 1
    write(tmp_path / "two.nii.gz", mask)
    write(tmp_path / "empty.nii.gz", mask * 0)
    write_ruler(tmp_path / "lps.mrk.json", "LPS", [-17.25, 21, 110], [-12.75, 27, 110])
    write_ruler(tmp_path / "ras.mrk.json", "RAS", [17.25, -21, 110], [12.75, -27, 110])
    write_ruler(tmp_path / "point.mrk.json", "LPS", CENTRE_LPS)

    def run(*rows):
        table = pd.DataFrame(rows).assign(
            nodule_id=range(len(rows)), patient_id="p", image="ct.nrrd"
        )
        table.to_csv(tmp_path / "nodules.csv", index=False)
        return load_cohort(tmp_path, tmp_path).rows[["x_lps", "y_lps", "z_lps", "diameter_mm"]]

    return run


def test_every_way_of_giving_a_position_finds_the_same_nodule(locate):
    found = locate(
        {"x_lps": -15, "y_lps": 24, "z_lps": 110, "diameter_mm": 7.5},
        {"x_ras": 15, "y_ras": -24, "z_ras": 110, "diameter_mm": 7.5},
        {"x_index": 10, "y_index": 12, "z_index": 5, "diameter_mm": 7.5},
        {"mask": "mask.nii.gz"},
        {"ruler": "lps.mrk.json"},
        {"ruler": "ras.mrk.json"},
        {"ruler": "many.mrk.json", "mark": "L_1"},
        {"ruler": "many.mrk.json", "mark": "2"},
        {"point_list": "many.mrk.json", "mark": "f-2", "diameter_mm": 7.5},
        {"point_list": "many.mrk.json", "mark": "２", "diameter_mm": 7.5},
        {"mask": "labels.nrrd", "mark": "7"},
        {"mask": "two.nii.gz", "mark": "1#1"},
        {"mask": "layers.seg.nrrd", "mark": "結節 A"},
        {"mask": "layers.seg.nrrd", "mark": "3"},
    )
    np.testing.assert_allclose(found, [[*CENTRE_LPS, 7.5]] * 14, atol=1e-6)


def test_naming_another_mark_is_not_answered_from_the_cache(locate):
    lengths = [locate({"ruler": "many.mrk.json", "mark": mark})["diameter_mm"] for mark in "21"]
    assert [length.item() for length in lengths] == [7.5, 5]


@pytest.mark.parametrize("kind", ["BINARY", "FRACTIONAL", "LABELMAP"])
def test_each_region_of_a_dicom_seg_is_placed(tmp_path, kind):
    """The second segment's regions lie one above the other, with the frames between left out."""
    empty = ["PatientID", "PatientName", "PatientBirthDate", "PatientSex", "AccessionNumber"]
    empty += ["StudyID", "StudyDate", "StudyTime"]
    tags = dict.fromkeys(empty, "") | {"StudyInstanceUID": "1.2", "FrameOfReferenceUID": "1.3"}
    origins = [(5, 6, 2 * z) for z in range(20)]
    write_series(tmp_path, np.zeros((20, 9, 11)), origins, spacing=(1, 2), SliceThickness=2, **tags)
    images = sorted(map(pydicom.dcmread, tmp_path.iterdir()), key=lambda one: one.InstanceNumber)
    labels = np.zeros((20, 9, 11), np.uint8)
    labels[1:4, 1, 0:5], labels[2:5, 6, 2:9], labels[14:16, 6, 3:6] = 1, 2, 2
    segments = [
        highdicom.seg.SegmentDescription(at, name, codes.SCT.Tissue, codes.SCT.Nodule, "MANUAL")
        for at, name in enumerate(["a", "b"], start=1)
    ]
    seg = highdicom.seg.Segmentation(images, labels, kind, segments, "1.4", 1, "1.5", 1, *"wxyz")
    seg.save_as(file := tmp_path / "seg")
    places = chosen_places(read_mask(file), "", file)
    assert {name: [*centre, size] for name, (centre, size) in places.items()} == {
        "a": [7, 8, 4, 5],
        "b#1": [10, 18, 6, 7],
        "b#2": [9, 18, 29, 3],
    }
    file.write_bytes(file.read_bytes()[:-40])
    with pytest.raises(InputError, match="whole DICOM SEG"):
        chosen_places(read_mask(file), "", file)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"x": 1, "y": 2, "z": 3}, "gives no position"),
        (
            {"x_lps": 15, "y_lps": -24, "z_lps": 110, "diameter_mm": 8},
            "row 2: the centre is outside",
        ),
        ({"x_ras": 15, "y_ras": -24, "z_ras": "", "diameter_mm": 8}, "z_ras is empty"),
        ({"mask": "mask.nii.gz", "ruler": "lps.mrk.json"}, "several ways"),
        ({"mask": "two.nii.gz"}, "marks 2 places.* one of: 1#1; 1#2"),
        ({"mask": "empty.nii.gz"}, "nothing is marked"),
        ({"mask": "ct.nrrd"}, "is not a mask"),
        ({"mask": "labels.nrrd", "mark": 2}, "no mark '2'.* one of: 3; 7"),
        ({"mask": "two.nii.gz", "mark": "1#3"}, "no mark '1#3'"),
        ({"mask": "layers.seg.nrrd"}, "one of: lung; 結節 A"),
        ({"mask": "layers.seg.nrrd", "mark": "unused"}, "nothing is marked as 'unused'"),
        ({"ruler": "point.mrk.json"}, "nothing is marked"),
        ({"ruler": "many.mrk.json"}, "one of: L; L_1"),
        ({"ruler": "ct.nrrd"}, "not markups"),
        ({"point_list": "lps.mrk.json"}, "holds no point list"),
        ({"ruler": "gone.mrk.json"}, "does not exist"),
    ],
)
def test_nothing_is_guessed(locate, row, message):
    with pytest.raises(InputError, match=message):
        locate(row)
