import html
import os
import shutil
import sys
import tarfile
from collections import Counter

import highdicom
import numpy as np
import pandas as pd
import pydicom
import pytest
import SimpleITK as sitk

import nodule_pl
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.detection.unet import Outliner
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.scans import dicom
from nodule_pl.sources.synthetic.chest import PIXEL_MM, SLICE_MM, render_chest
from tests.helpers import (
    SHARED_DATA,
    STORED_MODEL,
    ball,
    needs_shared_data,
    refusal,
    run_here,
    write_image,
)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    root = tmp_path_factory.mktemp("scans") / "例 (1)"
    run_here("task=example_export", f"output={root}", "example.studies=2")
    return root


@pytest.fixture
def predicting(tmp_path, cache_dir):
    def arguments(scans, output="scores.csv", cache_dir=cache_dir):
        files = [f"input={scans}", f"output={tmp_path / output}", f"cache_dir={cache_dir}"]
        return ["task=predict", f"model={STORED_MODEL}", *files, "threads=1"]

    return arguments


def distances_mm(truth, found):
    offsets = truth[CENTRE_COLUMNS].to_numpy()[:, None] - found[CENTRE_COLUMNS].to_numpy()
    return np.linalg.norm(offsets, axis=-1)


def write_healthy_chest(path):
    image = sitk.GetImageFromArray(render_chest([], np.random.default_rng(0)).hu)
    image.SetSpacing((PIXEL_MM, PIXEL_MM, SLICE_MM))
    sitk.WriteImage(image, path)


def test_a_folder_of_studies_is_scored_from_one_reading_and_its_scores_are_valid_input(
    example, predicting, tmp_path, monkeypatch
):
    decoded, decode = Counter(), dicom.pixel_array

    def counting(dataset, index):
        decoded[dataset.SOPInstanceUID] += 1
        return decode(dataset, index=index)

    monkeypatch.setattr(dicom, "pixel_array", counting)
    run_here(*predicting(example / "dicom", cache_dir=tmp_path / "cache"), "export=[dicom,slicer]")
    assert {*decoded.values()} == {1}
    assert {file.suffix for file in (tmp_path / "cache").rglob("*.*")} <= {
        *[".json", ".sqlite", ".lock"]
    }
    found, truth = pd.read_csv(tmp_path / "scores.csv"), pd.read_csv(example / "truth.csv")
    assert [*found] == [
        *["nodule_id", *IMAGE_CLASSES, "patient_id", "image", "series", *CENTRE_COLUMNS],
        *["diameter_mm", "chance", "status"],
    ]
    away_mm = distances_mm(truth, found)
    assert away_mm.min(axis=1).max() < 4
    assert found["patient_id"][away_mm.argmin(axis=1)].tolist() == [101, 101, 102, 102]
    assert found["image"].str.endswith("SE3").all()
    report = highdicom.sr.srread(tmp_path / "scores_export" / "0000102_20240105.sr.dcm")
    points = [group.roi.value[0] for group in report.content.get_planar_roi_measurement_groups()]
    np.testing.assert_allclose(points, found.query("patient_id == 102")[CENTRE_COLUMNS], atol=1e-3)

    run_here(*predicting(tmp_path / "scores.csv", "again.csv"))
    again = pd.read_csv(tmp_path / "again.csv")
    pd.testing.assert_frame_equal(again, found[[*again]], atol=1e-5)


def test_bad_scans_are_reported_and_lose_nothing_else(example, predicting, tmp_path, capsys):
    folder = shutil.copytree(example / "dicom", tmp_path / "in")
    for file in folder.glob("0000101/*/*/IM0020"):
        file.write_bytes(file.read_bytes()[:-5000])
    write_healthy_chest(folder / "healthy.nrrd")
    write_image(folder / "crop.nii.gz", ball())
    write_image(folder / "flat.nii", ball()[:1])
    write_image(folder / "outlines.seg.nrrd", ball())
    (folder / "empty.nii").touch()
    message = refusal(capsys, *predicting(folder))
    assert "Could not search 4 of 6 scans" in message
    scans = pd.read_csv(tmp_path / "scores.scans.csv", index_col="scan")
    reasons = {"0000101_20240104": "damaged", "crop": "no lungs", "empty": "cannot be read"}
    for name, reason in (reasons | {"flat": "41 × 41 × 1 mm", "healthy": "ok"}).items():
        assert reason in scans.at[name, "status"]
    found = pd.read_csv(tmp_path / "scores.csv").query("patient_id == 102")
    assert found["solid"].notna().sum() == scans.at["0000102_20240105", "nodules"] >= 2


def zipped(study):
    shutil.make_archive(study, "zip", study)
    shutil.rmtree(study)


def overwritten(study):
    for file in study.rglob("IM*"):
        file.write_bytes(file.read_bytes()[:132] + b"\xff" * 2000)


def without_positions(study):
    for file in study.rglob("IM*"):
        image = pydicom.dcmread(file)
        image.pop("ImagePositionPatient", None)
        image.save_as(file)


@pytest.mark.parametrize("spoil", [zipped, overwritten, without_positions])
def test_a_study_that_cannot_be_read_is_listed_and_the_others_are_scored(
    example, predicting, tmp_path, capsys, spoil
):
    folder = shutil.copytree(example / "dicom" / "0000101", tmp_path / "in" / "lost").parent
    (folder / "whole").symlink_to(example / "dicom" / "0000102")
    spoil(folder / "lost")
    message = refusal(capsys, *predicting(folder))
    scans = pd.read_csv(tmp_path / "scores.scans.csv")
    is_lost = scans["image"].str.startswith(str(folder / "lost"))
    assert is_lost.any()
    assert (scans["status"] != "ok").tolist() == scans["nodules"].isna().tolist() == [*is_lost]
    page = html.unescape((tmp_path / "scores.review.html").read_text(encoding="utf-8"))
    for status in scans.loc[is_lost, "status"]:
        assert status in message
        assert status in page
    assert pd.read_csv(tmp_path / "scores.csv")["solid"].notna().sum() >= 2


@pytest.mark.parametrize("kept", [slice(0), slice(300), slice(-5000)], ids=str)
@pytest.mark.parametrize("where", [slice(12), slice(45, 57)], ids=["at an end", "within"])
def test_a_study_with_unreadable_thin_slices_is_scored_but_never_ok(
    example, predicting, tmp_path, capsys, where, kept
):
    study = shutil.copytree(next((example / "dicom").glob("0000101/*")), tmp_path / "study")
    for file in sorted((study / "SE3").iterdir())[where]:
        file.write_bytes(file.read_bytes()[kept])
    message = refusal(capsys, *predicting(study))
    (scan,) = pd.read_csv(tmp_path / "scores.scans.csv").to_dict("records")
    assert "SE3" in scan["status"]
    assert scan["status"] in message
    page = html.unescape((tmp_path / "scores.review.html").read_text(encoding="utf-8"))
    assert scan["status"] in page
    assert pd.read_csv(tmp_path / "scores.csv")["solid"].notna().sum() == scan["nodules"] > 0


def test_the_exports_have_the_outlines_of_the_search(example, predicting, tmp_path, monkeypatch):
    run_here(*predicting(example / "dicom" / "0000101"))
    monkeypatch.setattr(Outliner, "forward", None)
    run_here(*predicting(example / "dicom" / "0000101"), "export=[dicom]")
    found = pd.read_csv(tmp_path / "scores.csv").dropna(subset="solid")
    seg = highdicom.seg.segread(next(tmp_path.glob("scores_export/*.seg.dcm")))
    assert seg.number_of_segments == len(found) >= 2
    for number, centre in enumerate(found[CENTRE_COLUMNS].to_numpy(), start=1):
        volume = seg.get_volume(segment_numbers=[number], combine_segments=True)
        points = volume.map_indices_to_reference(np.argwhere(volume.array))
        assert (points.min(axis=0) + points.max(axis=0)) / 2 == pytest.approx(centre, abs=2)


def test_finding_nothing_is_a_result_that_replaces_the_last(example, predicting, tmp_path, capsys):
    run_here(*predicting(example / "dicom" / "0000101"), "export=[slicer]")
    assert len([*tmp_path.glob("scores_export/*.mrk.json")]) == 1
    write_healthy_chest(healthy := tmp_path / "healthy.nrrd")
    run_here(*predicting(healthy), "export=[slicer]", "locate.min_chance=1")
    assert "Found 0 possible nodules in 1 scan" in capsys.readouterr().out
    assert pd.read_csv(tmp_path / "scores.csv").shape == (0, 21)
    assert pd.read_csv(tmp_path / "scores.scans.csv")["nodules"].tolist() == [0]
    assert not [*tmp_path.glob("scores_export/*.mrk.json")]


def test_what_a_detector_finds_in_plain_lung_is_listed_but_not_scored(
    predicting, tmp_path, monkeypatch
):
    write_healthy_chest(tmp_path / "a.nrrd")
    (tmp_path / "wishful.py").write_text(
        "def detector():\n"
        "    place = {'x_lps': 200, 'y_lps': 95, 'diameter_mm': 20}\n"
        "    return lambda _: [place | {'z_lps': z, 'score': z / 200} for z in (50, 150)]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    run_here(
        *predicting(tmp_path / "a.nrrd"),
        "locate.detector._target_=wishful.detector",
        "locate.min_chance=0.5",
    )
    (row,) = pd.read_csv(tmp_path / "scores.csv").dropna(axis=1).to_dict("records")
    assert (row["z_lps"], row["chance"], "solid" in row) == (150, 0.75, False)
    assert row["status"] == "no nodule of this size is seen here"


def test_the_api_takes_scans_and_warns_of_a_bad_one(example, tmp_path, cache_dir):
    model = nodule_pl.load_model(STORED_MODEL)
    (tmp_path / "first").symlink_to(example / "dicom" / "0000101")
    (tmp_path / "broken.nii").write_bytes(b"x")
    with pytest.warns(UserWarning, match="broken.nii cannot be read"):
        found = model.predict(tmp_path, cache_dir=cache_dir, threads=1)
    assert distances_mm(pd.read_csv(example / "truth.csv")[:2], found).min(axis=1).max() < 4
    with pytest.raises(nodule_pl.InputError, match="cannot be read"):
        model.predict(tmp_path / "broken.nii", cache_dir=cache_dir)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_name_that_is_not_text_is_reported(predicting, tmp_path, capsys):
    (tmp_path / os.fsdecode("胸部.nrrd".encode("cp932"))).write_bytes(b"x")
    assert "not text" in refusal(capsys, *predicting(tmp_path))


@pytest.mark.parametrize(
    ("scan", "setting", "message"),
    [
        ("gone.nii.gz", "", "There is no scan"),
        ("empty", "", "holds no DICOM CT"),
        ("slice", "", "single DICOM slice"),
        ("a.nii", "", "No scan could be searched"),
        ("a.nii", "export=[dicom]", "is not DICOM"),
        ("a.nii", "data.encoding=cp932", "would have no effect"),
        ("a.csv", "locate.min_chance=0.5", "would have no effect"),
    ],
)
def test_a_refusal_writes_nothing(example, predicting, tmp_path, capsys, scan, setting, message):
    (tmp_path / "empty").mkdir()
    shutil.copy(next(example.rglob("IM0001")), tmp_path / "slice")
    write_image(tmp_path / "a.nii", ball())
    assert message in refusal(capsys, *predicting(tmp_path / scan), *setting.split())
    assert not [*tmp_path.glob("scores*")]


@needs_shared_data
def test_the_nodule_of_45_real_slices_is_found(predicting, tmp_path):
    with tarfile.open(SHARED_DATA / "lidc_dicom.tar.xz") as archive:
        archive.extractall(tmp_path / "in", filter="data")
    run_here(*predicting(tmp_path / "in"))
    first = pd.read_csv(tmp_path / "scores.csv").iloc[0]
    assert first[CENTRE_COLUMNS].tolist() == pytest.approx([57.6, 85.3, -115], abs=3)
    assert pd.read_csv(tmp_path / "scores.scans.csv")["status"].item().startswith("part of a chest")
