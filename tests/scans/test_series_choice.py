from dataclasses import replace
from pathlib import Path

import numpy as np
import pydicom
import pytest
from pydicom import Dataset

from experiments.dicom_writer import write_series
from nodule_pl.scans.catalogue import catalogues
from nodule_pl.scans.series import Series
from nodule_pl.scans.series_choice import best_first

ORIGINAL, DERIVED = r"ORIGINAL\PRIMARY\AXIAL", r"DERIVED\SECONDARY\AXIAL"
THIN = Series(
    Path(),
    "1",
    image_type=ORIGINAL,
    count=300,
    length_mm=299,
    thickness_mm=1,
    width_mm=350,
    top_mm=0,
)
THICK = replace(THIN, uid="9", count=50, thickness_mm=6, description="Chest", body_part="CHEST")


@pytest.mark.parametrize(
    "rival",
    [
        {"count": 60, "thickness_mm": 5},
        {"description": "Abdomen", "top_mm": -220},
        {"count": 100, "length_mm": 60},
        {"width_mm": 180},
        {"upright": 0},
        {"description": "Lung MIP"},
        {"description": "Lung VNC"},
        {"description": "呼気"},
        {"count": 150, "thickness_mm": 2, "description": "Lung", "image_type": DERIVED},
    ],
)
def test_the_thin_axial_series_of_the_whole_chest_is_chosen(rival):
    usual = replace(THIN, count=150, thickness_mm=2, uid="9")
    assert best_first([replace(THIN, **rival), usual])[0] == usual


@pytest.mark.parametrize("image_type", [ORIGINAL, DERIVED, r"DERIVED\PRIMARY\AXIAL\MPR", ""])
@pytest.mark.parametrize(
    "description",
    [
        *["Lung 2.0 FC52 AIDR 3D", "THINS FOR 3D", "Thins for MIP/VR", "MIP用 1mm", "CT FUSION"],
        *["Iodine 300 CE", "Maximum inspiration", "Filtered back projection", ""],
    ],
)
def test_no_word_drops_a_thin_axial_series(description, image_type):
    thin = replace(THIN, description=description, image_type=image_type)
    assert best_first([THICK, thin]) == [thin, THICK]


@pytest.mark.parametrize(
    ("description", "making"),
    [
        *[
            (text, "")
            for text in ("AX LUNG MIPS", "10x10MIPS", "AxMIP", "Lung MinIP", "Lung MAX-IP")
        ],
        *[(text, "") for text in ("Lung VNC", "VUE", "Virtual non-contrast", "仮想単純")],
        *[(text, "") for text in ("Calcium Suppression 75 Index[HU*]", "IODINE(WATER)", "Z eff")],
        *[("Lung", text) for text in ("MAXIMUM", "CT_SOM5 MIP", "MIN_IP", "HU_MOD", "MAT_REMOVED")],
        *[("Lung", text) for text in ("MAT_SPECIFIC", "MGML", "VNC")],
    ],
)
def test_an_altered_series_never_wins_over_the_original(description, making):
    altered = replace(THIN, description=description, image_type=f"{DERIVED}\\{making}")
    assert best_first([altered, THICK])[0] == THICK
    is_still_anatomy = any(word in description + making for word in ("VNC", "HU_MOD", "Calcium"))
    if is_still_anatomy or "MIP" in description + making:
        assert bool(best_first([altered])) == is_still_anatomy


@pytest.mark.parametrize(
    ("thin", "thick", "is_chosen"),
    [
        ({}, {}, True),
        ({"description": "ABD THIN"}, {"description": "", "body_part": ""}, True),
        ({}, {"length_mm": 650, "count": 110, "description": "Chest Abd Pelvis"}, True),
        ({"length_mm": 650, "count": 650, "top_mm": 10}, {}, True),
        ({"top_mm": -200}, {}, False),
        ({"top_mm": -250}, {"length_mm": 650, "count": 110, "description": "CAP"}, False),
        ({"top_mm": -250, "body_part": "CHEST", "description": "Body 1.0"}, {}, False),
        ({"top_mm": 220, "body_part": "NECK"}, {}, False),
        ({"top_mm": 900, "body_part": "", "frame": "1.2"}, {"frame": "1.3"}, True),
    ],
)
def test_what_a_series_covers_decides_before_its_body_part(thin, thick, is_chosen):
    thin, thick = replace(THIN, **{"body_part": "ABDOMEN"} | thin), replace(THICK, **thick)
    assert (best_first([thick, thin])[0] == thin) == is_chosen


def test_positions_and_frame_types_reach_the_choice_from_the_files(tmp_path):
    def write(uid, depths, **tags):
        hu, origins = np.zeros((len(depths), 4, 4)), np.outer(depths, [0, 0, 1])
        return write_series(tmp_path / "in" / uid, hu, origins, spacing=(90, 90), uid=uid, **tags)

    write("1", range(0, 240, 8), BodyPartExamined="CHEST")
    write("2", range(0, 240, 6), BodyPartExamined="ABDOMEN", cosines=[[1, 0, 0], [0, -1, 0]])
    write("3", range(-200, 40, 4), BodyPartExamined="ABDOMEN")
    write("4", range(0, 240, 4), RescaleType="HU_MOD")
    enhanced = pydicom.dcmread(write("5", range(0, 240, 2), kind="enhanced") / "volume")
    (frame := Dataset()).FrameType = ["DERIVED", "PRIMARY", "VOLUME", "MAXIMUM"]
    enhanced.SharedFunctionalGroupsSequence[0].CTImageFrameTypeSequence = [frame]
    enhanced.save_as(enhanced.filename)
    ((exam,),) = [found.exams for found in catalogues([tmp_path / "in"], tmp_path).values()]
    assert [series.uid for series in exam.series] == ["2", "1", "4", "3"]
