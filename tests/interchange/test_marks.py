"""Marks as other programs write them.

The files in `ohif/` were written by OHIF 3.13's own code (@cornerstonejs/adapters 5.6.8), from
the synthetic labels of `test_each_region_of_a_dicom_seg_is_placed`.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pydicom
import pytest
from pydicom import Dataset, FileMetaDataset
from pydicom.encaps import encapsulate
from pydicom.pixels import get_encoder
from pydicom.uid import ImplicitVRLittleEndian, RLELossless, RTStructureSetStorage
from scipy.spatial.transform import Rotation

from experiments.dicom_writer import write_series
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.cohort.positions import read_marks
from nodule_pl.errors import InputError
from nodule_pl.interchange.marks.mark import chosen_places
from tests.helpers import write_ball_series

OHIF = Path(__file__).parent / "ohif"
DRAWN = {"a": [7, 8, 4, 5], "b#1": [10, 18, 6, 7], "b#2": [9, 18, 29, 3]}
OURS = {"StudyInstanceUID": "1.2", "FrameOfReferenceUID": "1.3"}


def places(file, mark="", way="mask"):
    found = chosen_places(read_marks(way, file), mark, file)
    return {name: [*centre, size] for name, (centre, size) in found.items()}


def placed_in_cohort(folder, mask, mark):
    row = {"nodule_id": "n", "patient_id": "p", "image": "ct", "mask": mask, "mark": mark}
    pd.DataFrame([row]).to_csv(folder / "nodules.csv", index=False)
    return load_cohort(folder, folder).rows[["x_lps", "y_lps", "z_lps", "diameter_mm"]].values[0]


@pytest.mark.parametrize("name", ["labelmap_plain", "labelmap_rle", "binary_plain", "binary_rle"])
def test_ohifs_segs_are_read(name):
    assert places(OHIF / f"{name}.dcm") == DRAWN


def test_one_bit_rle_may_hold_a_byte_for_each_pixel(tmp_path):
    seg = pydicom.dcmread(OHIF / "binary_plain.dcm")
    packed = np.frombuffer(seg.PixelData, np.uint8).reshape(seg.NumberOfFrames, -1)
    frames = np.unpackbits(packed, axis=1, count=99, bitorder="little").reshape(-1, 9, 11)
    layout = {"rows": 9, "columns": 11, "number_of_frames": len(frames), "samples_per_pixel": 1}
    layout |= {"bits_allocated": 8, "bits_stored": 8, "pixel_representation": 0}
    layout |= {"photometric_interpretation": "MONOCHROME2"}
    encoded = get_encoder(RLELossless).iter_encode(frames, encoding_plugin="pydicom", **layout)
    seg.PixelData, seg.file_meta.TransferSyntaxUID = encapsulate([*encoded]), RLELossless
    seg["PixelData"].VR = "OB"
    seg.save_as(tmp_path / "seg")
    assert places(tmp_path / "seg") == DRAWN


def test_a_seg_whose_frames_lie_away_from_the_images_that_they_name_is_refused(tmp_path):
    """OHIF mirrors the positions of a binary SEG, if it shows the slices from the feet."""
    hu = np.random.default_rng(0).normal(-800, 50, (20, 9, 11))
    hu[1:4, :3, :5] = 30
    write_series(tmp_path / "ct", hu, [(5, 6, 2 * z) for z in range(20)], spacing=(1, 2), **OURS)
    for file in (tmp_path / "ct").iterdir():
        image = pydicom.dcmread(file)
        image.SOPInstanceUID = f"1.2.3.{image.InstanceNumber}"
        image.save_as(file)
    assert [*placed_in_cohort(tmp_path, OHIF / "binary_rle.dcm", "a")] == DRAWN["a"]
    with pytest.raises(InputError, match="away from the images"):
        placed_in_cohort(tmp_path, OHIF / "binary_feet_first.dcm", "a")


def dataset(**tags):
    made = Dataset()
    made.update(tags)
    return made


def circle(x, y, z, diameter):
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]) * diameter / 2 + [x, y, z]


def sphere(x, y, z, diameter, step=2):
    reach = step * ((diameter / 2 - 0.1) // step)
    heights = np.arange(-reach, reach + 0.1, step)
    return [circle(x, y, z + up, np.sqrt(diameter**2 - 4 * up**2)) for up in heights]


def write_rtstruct(file, rois, *, preamble=True, study="1.2", frame="1.3", **tags):
    """`rois` has the contours of each name. They are numbered 3, 6 and so on."""
    numbers = {name: 3 * at for at, name in enumerate(rois, start=1)}

    def contour(points):
        kind = "POINT" if len(points) == 1 else "CLOSED_PLANAR"
        return dataset(ContourGeometricType=kind, ContourData=np.round(points, 2).ravel().tolist())

    made = dataset(
        SOPClassUID=RTStructureSetStorage,
        SOPInstanceUID="1.9",
        StudyInstanceUID=study,
        StructureSetROISequence=[
            dataset(ROINumber=number, ROIName=name, ReferencedFrameOfReferenceUID=frame)
            for name, number in numbers.items()
        ],
        ROIContourSequence=[
            dataset(ReferencedROINumber=numbers[name], ContourSequence=[*map(contour, contours)])
            for name, contours in reversed(rois.items())
            if contours
        ],
        **tags,
    )
    made.file_meta = FileMetaDataset()
    if preamble:
        made.file_meta.TransferSyntaxUID = ImplicitVRLittleEndian
    made.save_as(file, implicit_vr=True, enforce_file_format=preamble)
    return file


@pytest.mark.parametrize("preamble", [True, False])
def test_each_region_of_an_rtstruct_is_placed(tmp_path, preamble):
    # The ring is the widest of its ROI, but its hole leaves it the smallest.
    ring = [circle(-60, 5, z, diameter) for z in (10, 12, 14) for diameter in (20, 19)]
    rois = {
        "GTV-1": sphere(-40, 20, -100, 23),
        "unused": [],
        "several": [*ring, *sphere(70, 5, 12, 14), *sphere(70, 5, 50, 10)][::-1],
        "thick": sphere(0, 0, 0, 40, step=8),
        "one slice": [circle(1, 2, 3, 4)],
        "point": [[(4, 5, 6)]],
    }
    file = write_rtstruct(tmp_path / "rs.dcm", rois, preamble=preamble)
    expected = {
        "GTV-1": [-40, 20, -100, 23],
        "several#1": [70, 5, 12, 14],
        "several#2": [70, 5, 50, 10],
        "several#3": [-60, 5, 12, 20],
        "thick": [0, 0, 0, 40],
        "one slice": [1, 2, 3, 4],
        "point": [4, 5, 6, np.nan],
    }
    found = places(file)
    assert [*found] == [*expected]
    np.testing.assert_allclose([*found.values()], [*expected.values()], atol=0.35)
    assert [*places(file, "gtv-1"), *places(file, "9#2")] == ["GTV-1", "several#2"]
    with pytest.raises(InputError, match="nothing is marked as 'unused'"):
        places(file, "unused")


@pytest.mark.parametrize("turn", [("x", 20), ("y", 90), ("x", 90)])
def test_contours_need_not_be_axial(tmp_path, turn):
    turned = Rotation.from_euler(*turn, degrees=True).apply
    contours = [turned(points) for points in [*sphere(9, 8, 6, 16, 1), *sphere(90, 8, 6, 9, 1)]]
    found = places(write_rtstruct(tmp_path / "rs", {"a": contours}))
    expected = [[*turned([9, 8, 6]), 16], [*turned([90, 8, 6]), 9]]
    np.testing.assert_allclose([*found.values()], expected, atol=0.4)


def test_an_rtstruct_must_be_of_the_scans_study_and_frame(tmp_path):
    def placed(name, **tags):
        write_rtstruct(tmp_path / name, {"GTV": sphere(0, 0, 0, 10)}, **tags)
        return placed_in_cohort(tmp_path, name, "GTV")

    write_ball_series(tmp_path / "ct", **OURS)
    assert placed("own") == pytest.approx([0, 0, 0, 10], abs=0.1)
    source = dataset(RTReferencedStudySequence=[dataset(ReferencedSOPInstanceUID="1.2")])
    planned = placed("planned", study="1.7", ReferencedFrameOfReferenceSequence=[source])
    assert planned == pytest.approx([0, 0, 0, 10], abs=0.1)
    with pytest.raises(InputError, match="another study"):
        placed("study", study="1.7")
    with pytest.raises(InputError, match="another frame of reference"):
        placed("frame", frame="1.7")


def test_other_dicom_and_a_cut_rtstruct_are_refused(tmp_path):
    image = next(write_ball_series(tmp_path / "ct").iterdir())
    with pytest.raises(InputError, match="neither a DICOM SEG nor an RTSTRUCT"):
        places(image)
    file = write_rtstruct(tmp_path / "rs", {"a": sphere(0, 0, 0, 10)})
    whole = file.read_bytes()
    for length in range(400, len(whole) - 1, 97):
        file.write_bytes(whole[:length])
        with pytest.raises(InputError):
            places(file)


def write_markup(file, kind, *points):
    file.write_text(json.dumps({"markups": [{"type": kind, "controlPoints": points}]}))
    return file


@pytest.mark.parametrize(
    "unplaced",
    [
        {"position": "", "orientation": "", "positionStatus": "undefined"},
        {"position": "", "positionStatus": "missing"},
        {"position": [0, 0, 0], "positionStatus": "preview"},
        {"position": [np.nan] * 3, "positionStatus": "undefined"},
        {"position": []},
        {},
    ],
)
def test_an_unplaced_point_is_skipped_and_keeps_its_number(tmp_path, unplaced):
    points = {"label": "F-1", **unplaced}, {"label": "F-2", "position": [1, 2, 3]}
    file = write_markup(tmp_path / "F.mrk.json", "Fiducial", *points)
    for mark in ("", "2"):
        np.testing.assert_equal(places(file, mark, "point_list"), {"F-2": [1, 2, 3, np.nan]})
    with pytest.raises(InputError, match="nothing is marked as 'F-1'"):
        places(file, "F-1", "point_list")


def test_a_renamed_ruler_answers_to_the_name_of_its_file(tmp_path):
    ends = {"label": "L-1", "position": [0, 0, 0]}, {"label": "L-2", "position": [6, 8, 0]}
    file = write_markup(tmp_path / "RUL 1.5.mrk.json", "Line", *ends)
    for mark in ("rul 1.5", "L", "1"):
        assert [*places(file, mark, "ruler").values()] == [[3, 4, 0, 10]]
    with pytest.raises(InputError, match="no mark 'LLL'"):
        places(file, "LLL", "ruler")
