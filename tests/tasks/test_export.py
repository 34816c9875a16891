"""Exports of synthetic nodules whose places are known, from series of every awkward kind."""

import errno
import html
import json
import shutil
import socket
import subprocess
import time
from http.client import HTTPConnection
from importlib.util import find_spec
from unittest.mock import Mock

import highdicom
import numpy as np
import pandas as pd
import pydicom
import pytest
import SimpleITK as sitk
import torch
from pydicom.sr.codedict import codes
from scipy import ndimage
from scipy.spatial.transform import Rotation

import nodule_pl
from experiments.dicom_writer import write_series
from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.decisions import Placing
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.interchange.marks.masks import read_mask
from tests.helpers import (
    STORED_MODEL,
    ball,
    refusal,
    run_here,
    write_ball_series,
    write_image,
    write_nodules,
)

CENTRE, DIAMETER = np.array([-61.0, 23.0, -118.0]), 14
EVEN = np.arange(-21.0, 22, 1.5)
# In JIS, 本 holds the byte of a backslash, which parts values in DICOM.
NAME = "Yamamoto^Tarou=山本^太郎=やまもと^たろう"
JAPANESE = {"SpecificCharacterSet": ["", "ISO 2022 IR 87"], "PatientName": NAME}
SERIES = {
    "plain": {},
    "head_first": {"heights": EVEN[::-1], **JAPANESE, "StudyDescription": "胸部本検査"},
    "upside_down": {"turn": ("y", 180), "FrameOfReferenceUID": None},
    "tilted": {"turn": ("x", 15), "SliceThickness": 1.5, "kind": "jpeg2000"},
    "uneven": {"heights": np.r_[-21:0:1.0, 0:22:3.0]},
    "enhanced": {"kind": "enhanced", "heights": EVEN[::-1]},
    "undeclared": {"PatientName": "十河^太郎".encode("cp932"), "PatientSex": "unknown"},
    "名前": {"SpecificCharacterSet": ["ISO 2022 IR 13", "ISO 2022 IR 87"]}
    | {"PatientName": "ﾔﾏﾓﾄ^ﾀﾛｳ=山本^太郎"},
    "tilted_back": {"turn": ("x", -25), "heights": np.r_[-21:-2:3.0, -1:22:1.25]},
}
IRREGULAR = ["tilted", "uneven", "tilted_back"]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pydicom")


def write_scan(folder, number, heights=EVEN, turn=("x", 0), centres=(CENTRE,), **tags):
    """A ball at each centre, away from the middle of pixels that are not square."""
    cosines, spacing = Rotation.from_euler(*turn, degrees=True).as_matrix().T[:2], (0.7, 0.9)
    steps = cosines * np.reshape(spacing, (2, 1))
    origins = CENTRE - [30, 31] @ steps + np.outer(heights, [0, 0, 1])
    plane = np.moveaxis(np.indices((57, 75))[::-1], 0, -1) @ steps
    voxels = origins[:, None, None] + plane
    away_mm = np.min([np.linalg.norm(voxels - centre, axis=-1) for centre in centres], axis=0)
    hu = np.interp(away_mm - DIAMETER / 2, [-0.5, 0.5], [30, -850])
    hu += np.random.default_rng(number).normal(0, 25, hu.shape)
    usual = {"PatientID": f"P{number}", "StudyInstanceUID": f"1.2.4.{number}"}
    tags = usual | {"FrameOfReferenceUID": f"1.2.5.{number}", "StudyDate": "20240105"} | tags
    write_series(
        folder, hu, origins, cosines=cosines, spacing=spacing, uid=f"1.2.3.{number}", **tags
    )


def row_at(image, centre=CENTRE, **more):
    place = dict(zip(CENTRE_COLUMNS, centre, strict=True))
    return {"nodule_id": image, "image": image, **place, "diameter_mm": DIAMETER} | more


def predicting(folder, export="[dicom,slicer]", table="nodules.csv", output="scores.csv"):
    files = [f"input={folder / table}", f"output={folder / output}", f"model={STORED_MODEL}"]
    return ["task=predict", *files, f"export={export}", "review.nodules=0", "threads=1"]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("exports")
    for number, (name, how) in enumerate(SERIES.items()):
        write_scan(root / name, number, **how)
    # The same nodule again, so that two segments overlap.
    again = row_at("plain", CENTRE + 1, nodule_id="x" * 70 + "\\a\tb")
    write_nodules(root, *map(row_at, SERIES), again)
    run_here(*predicting(root))
    return root


def exported(root, name, suffix):
    return root / "scores_export" / f"P{[*SERIES].index(name)}_20240105{suffix}"


def sources(root, name):
    return [*map(pydicom.dcmread, sorted((root / name).iterdir()))]


def segment_frames(seg, number):
    for at, frame in enumerate(seg.PerFrameFunctionalGroupsSequence):
        groups = frame if "SegmentIdentificationSequence" in frame else seg[0x52009229][0]
        if groups.SegmentIdentificationSequence[0].ReferencedSegmentNumber == number:
            yield at + 1, frame


@pytest.mark.parametrize("name", [name for name in SERIES if name not in IRREGULAR])
def test_a_segment_is_the_ball_and_lies_on_the_frames_that_it_names(root, name):
    seg = highdicom.seg.segread(exported(root, name, ".seg.dcm"))
    images = {image.SOPInstanceUID: image for image in sources(root, name)}
    points, stored = [], []
    for number, frame in segment_frames(seg, 1):
        pixels = np.argwhere(seg.get_stored_frame(number))
        to_lps = highdicom.spatial.PixelToReferenceTransformer.for_image(seg, frame_number=number)
        points += [*to_lps(pixels[:, ::-1])]
        reference = frame.DerivationImageSequence[0].SourceImageSequence[0]
        image = images[reference.ReferencedSOPInstanceUID]
        assert reference.ReferencedSOPClassUID == image.SOPClassUID
        plane, place = image.pixel_array, image
        if name == "enhanced":
            at = reference.ReferencedFrameNumber - 1
            plane, place = plane[at], image[0x52009230][at].PlanePositionSequence[0]
        assert frame.PlanePositionSequence[0].ImagePositionPatient == pytest.approx(
            place.ImagePositionPatient
        )
        stored += [*plane[tuple(pixels.T)]]
    assert (np.min(points, 0) + np.max(points, 0)) / 2 == pytest.approx(CENTRE, abs=1.1)
    assert np.ptp(points, axis=0) == pytest.approx([DIAMETER - 1] * 3, abs=3)
    assert np.median(stored) > 900  # Tissue, before the rescale.


def assert_is_the_ball(image, centre=CENTRE):
    mask = sitk.GetArrayFromImage(image) > 0
    voxels = np.argwhere(mask)[:, ::-1].tolist()
    points = np.array([*map(image.TransformIndexToPhysicalPoint, voxels)])
    assert ndimage.label(mask)[1] == 1
    assert points.mean(axis=0) == pytest.approx(centre, abs=0.8)
    assert np.linalg.norm(points - centre, axis=1).max() < DIAMETER / 2 + 1.5
    volume_mm3 = mask.sum() * np.prod(image.GetSpacing())
    assert volume_mm3 == pytest.approx(np.pi / 6 * DIAMETER**3, rel=0.2)


def as_volume(file, number):
    """highdicom makes a volume only of frames that are evenly spaced along their normal."""
    volume = highdicom.seg.segread(file).get_volume(segment_numbers=[number])
    image = sitk.GetImageFromArray(volume.array[..., 0].T.astype(np.uint8))
    image.SetOrigin(volume.position)
    image.SetSpacing(volume.spacing)
    image.SetDirection(volume.direction.ravel().tolist())
    return image


@pytest.mark.parametrize("name", SERIES)
def test_a_segment_is_whole_on_a_regular_grid(root, name):
    assert_is_the_ball(as_volume(exported(root, name, ".seg.dcm"), 1))


@pytest.mark.skipif(not shutil.which("segimage2itkimage"), reason="no dcmqi")
@pytest.mark.parametrize("name", SERIES)
def test_dcmqi_loads_a_segment_whole(root, name, tmp_path):
    files = ["--inputDICOM", exported(root, name, ".seg.dcm"), "--outputDirectory", tmp_path]
    subprocess.run(["segimage2itkimage", *files], check=True)
    assert_is_the_ball(sitk.ReadImage(tmp_path / "1.nrrd"))


@pytest.mark.parametrize("tilt", [0, 25, -25])
def test_nodules_far_apart_keep_their_places(tmp_path, tilt):
    """A tilt moves one nearly a whole image from the other. The positions are rounded."""
    heights, above = np.arange(-15, 115, 0.625).round(2), np.add(CENTRE, [0, 0, 100])
    write_scan(tmp_path / "ct", 0, heights, ("x", tilt), centres=[CENTRE, above])
    write_nodules(tmp_path, row_at("ct"), row_at("ct", above, nodule_id="above"))
    run_here(*predicting(tmp_path))
    (file,) = tmp_path.glob("scores_export/*.seg.dcm")
    for number, centre in enumerate([CENTRE, above], start=1):
        assert_is_the_ball(as_volume(file, number), centre)


def test_a_frame_names_an_image_only_if_it_can_be_painted_on_it(root):
    """OHIF paints a frame on the image that it names, wherever the frame says that it lies."""
    tilted = pydicom.dcmread(exported(root, "tilted", ".seg.dcm"))
    assert "SourceImageSequence" not in tilted
    assert not any(frame.get("DerivationImageSequence") for _, frame in segment_frames(tilted, 1))
    uneven = highdicom.seg.segread(exported(root, "uneven", ".seg.dcm"))
    images = {image.SOPInstanceUID: image for image in sources(root, "uneven")}
    for number, frame in segment_frames(uneven, 1):
        (reference,) = frame.DerivationImageSequence[0].SourceImageSequence
        pixels = images[reference.ReferencedSOPInstanceUID].pixel_array
        assert np.median(pixels[uneven.get_stored_frame(number) > 0]) > 400  # Lung is under 200.


@pytest.mark.parametrize("name", SERIES)
def test_a_report_has_the_position_diameter_and_scores(root, name):
    report = highdicom.sr.srread(exported(root, name, ".sr.dcm"))
    seg = pydicom.dcmread(exported(root, name, ".seg.dcm"))
    centre = report.content.get_planar_roi_measurement_groups()[0]
    assert (report.ContentTemplateSequence[0].TemplateIdentifier, centre.tracking_identifier) == (
        "1500",
        name,
    )
    assert centre.roi.value[0] == pytest.approx(CENTRE, abs=1e-3)
    assert centre.roi.frame_of_reference_uid == seg.FrameOfReferenceUID
    values = {one.name.meaning: one.value for one in centre.get_measurements()}
    row = pd.read_csv(root / "scores.csv", index_col=0).loc[name]
    scores = row.loc[:"pleural_indentation"].dropna().add_suffix(" score")
    assert values == pytest.approx({"Diameter": DIAMETER, **scores})
    called = pd.read_csv(root / "scores.calls.csv", index_col=0).loc[name].dropna()
    assert {
        one.name.meaning: one.value == codes.SCT.Present
        for one in centre.get_qualitative_evaluations()
        if one.name.scheme_designator != "DCM"
    } == called.astype(bool).to_dict()

    outline = report.content.get_volumetric_roi_measurement_groups(centre.tracking_uid)[0]
    assert outline.referenced_segment.referenced_sop_instance_uid == seg.SOPInstanceUID
    assert seg.SegmentSequence[0].TrackingUID == centre.tracking_uid
    assert outline.get_measurements()[0].value == pytest.approx(np.pi / 6 * DIAMETER**3, rel=0.3)


@pytest.fixture(scope="module")
def doubtful(tmp_path_factory):
    """The SR of a nodule with a caution, and the caution."""
    folder = tmp_path_factory.mktemp("doubtful")
    write_scan(folder / "thick", 0, heights=np.arange(-20.0, 21, 5))
    write_nodules(folder, row_at("thick"))
    run_here(*predicting(folder))
    caution = pd.read_csv(folder / "scores.csv")["status"].item()
    assert caution.startswith("far from training")
    return next(folder.glob("scores_export/*.sr.dcm")), caution


def test_the_size_and_caution_are_in_each_kind_of_item_that_a_viewer_shows(doubtful):
    file, caution = doubtful
    (group,) = highdicom.sr.srread(file).content.get_planar_roi_measurement_groups()
    # OHIF lists five numbers. It then places the first, and labels it with the first comment.
    diameter, *others = group.get_measurements()[:5]
    assert (diameter.name.meaning, diameter.value) == ("Diameter", DIAMETER)
    assert any(caution[:40] in number.name.meaning for number in others)
    np.testing.assert_array_equal(diameter.referenced_coordinates[0].value, group.roi.value)
    comment = next(item for item in group[0].ContentSequence if item.name == codes.DCM.Comment)
    for words in ("14.0 mm", caution, "solid 0.", "research only", "synthetic data"):
        assert words in comment.value
    coded = " ".join(item.value.meaning for item in group.get_qualitative_evaluations())
    assert "14.0 mm" in coded
    assert caution[:40] in coded


@pytest.mark.skipif(not shutil.which("tid1500reader"), reason="no dcmqi")
def test_dcmqi_reads_the_size_scores_caution_and_site(root, doubtful, tmp_path):
    def groups(file):
        output = tmp_path / "sr.json"
        subprocess.run(["tid1500reader", "--inputDICOM", file, "--outputMetadata", output])
        return json.loads(output.read_text())["Measurements"]

    assert doubtful[1] in json.dumps(groups(doubtful[0]))
    centre, outline = groups(exported(root, "plain", ".sr.dcm"))[:2]
    for group, other in ((centre, "solid score"), (outline, "Volume")):
        values = {item["quantity"]["CodeMeaning"]: item for item in group["measurementItems"]}
        assert float(values["Diameter"]["value"]) == DIAMETER
        assert other in values
        assert group["FindingSite"]["CodeMeaning"] == "Lung"


@pytest.mark.parametrize(
    ("declared", "name"),
    [
        (None, "十河^太郎".encode("cp932")),
        (None, "山田^太郎".encode("iso2022_jp")),
        (None, "山田^太郎".encode()),
        ("ISO_IR 100", "홍^길동".encode("euc_kr")),
        ("ISO_IR 100", "Müller^René".encode("latin-1")),
        ("ISO_IR 192", "山田^太郎".encode("cp932")),
        (["", "ISO 2022 IR 87"], "ﾔﾏﾀﾞ^ﾀﾛｳ".encode("cp932")),
    ],
    ids=["sjis", "jis", "utf8", "korean_as_latin", "latin", "sjis_as_utf8", "katakana_as_jis"],
)
def test_a_name_keeps_its_bytes_beside_an_id_and_a_class_outside_ascii(tmp_path, declared, name):
    nodule = "右上葉の充実性結節 lésion"
    tags = {"SpecificCharacterSet": declared} if declared else {}
    write_scan(tmp_path / "ct", 0, PatientName=name, **tags)
    model = torch.load(STORED_MODEL / "model.pt")
    for key in ("label_set", "learned_classes"):
        model[key] = json.loads(json.dumps(model[key]).replace("calcification", "石灰化"))
    torch.save(model, tmp_path / "model.pt")
    write_nodules(tmp_path, row_at("ct", nodule_id=nodule))
    run_here(*predicting(tmp_path), f"model={tmp_path}")
    seg, report = sorted(tmp_path.glob("scores_export/*.dcm"))
    for ours in map(pydicom.dcmread, (seg, report)):
        assert ours.get_item("PatientName").value.rstrip() == name
        assert ours.get("SpecificCharacterSet") == declared
    assert "石灰化 score" in html.unescape(str(pydicom.dcmread(report)))
    assert [mark.name for mark in read_mask(seg)] == [nodule]


@pytest.mark.parametrize("suffix", [".seg.dcm", ".sr.dcm"])
@pytest.mark.parametrize("name", SERIES)
def test_the_patient_and_study_are_the_sources_and_the_result_is_research(root, name, suffix):
    ours, source = pydicom.dcmread(exported(root, name, suffix)), sources(root, name)[0]
    if name != "名前" and "PatientName" in source:
        assert ours.get_item("PatientName").value == source.get_item("PatientName").value
        assert ours.get("SpecificCharacterSet") == source.get("SpecificCharacterSet")
    for tag in ("PatientName", "PatientID", "StudyInstanceUID", "StudyDate", "StudyDescription"):
        assert str(ours.get(tag, "")) == str(source.get(tag, ""))
    assert ours.SeriesInstanceUID != source.SeriesInstanceUID
    assert "RESEARCH" in ours.SeriesDescription
    holder = ours if suffix == ".seg.dcm" else ours.CurrentRequestedProcedureEvidenceSequence[0]
    series = holder.ReferencedSeriesSequence[0]
    assert series.SeriesInstanceUID == source.SeriesInstanceUID
    assert {
        (one.ReferencedSOPClassUID, one.ReferencedSOPInstanceUID)
        for one in series.get("ReferencedInstanceSequence") or series.ReferencedSOPSequence
    } == {(image.SOPClassUID, image.SOPInstanceUID) for image in sources(root, name)}


def test_overlapping_nodules_keep_their_whole_outlines(root):
    seg = highdicom.seg.segread(exported(root, "plain", ".seg.dcm"))
    uids = [image.SOPInstanceUID for image in sources(root, "plain")]
    masks = seg.get_pixels_by_source_instance(uids, assert_missing_frames_are_empty=True)
    assert seg.SegmentsOverlap == "YES"
    assert masks.all(axis=-1).sum() > 0.8 * masks.any(axis=-1).sum()


@pytest.mark.parametrize(
    ("way", "suffix", "within_mm"),
    [("ruler", ".mrk.json", 0.01), ("point_list", ".mrk.json", 0.01), ("mask", ".seg.dcm", 1.5)],
)
def test_our_exports_read_back_as_positions(root, way, suffix, within_mm):
    table = pd.DataFrame(
        {"nodule_id": name, "image": root / name, way: exported(root, name, suffix), "mark": name}
        for name in SERIES
    )
    if way == "point_list":
        table["diameter_mm"] = DIAMETER
    found = nodule_pl.load_model(STORED_MODEL).predict(table, threads=1)
    np.testing.assert_allclose(
        found[[*CENTRE_COLUMNS, "diameter_mm"]], [[*CENTRE, DIAMETER]] * len(SERIES), atol=within_mm
    )


def test_a_seg_of_another_study_is_no_position(root):
    own, other = [*SERIES][:2]
    row = {
        "nodule_id": "n",
        "image": root / other,
        "mask": exported(root, own, ".seg.dcm"),
        "mark": own,
    }
    found = nodule_pl.load_model(STORED_MODEL).predict(pd.DataFrame([row]), threads=1)
    assert "another study" in found["status"].item()


def dciodvfy(file):
    done = subprocess.run(["dciodvfy", file], capture_output=True)
    return {*done.stderr.decode(errors="replace").splitlines()}


@pytest.mark.skipif(not shutil.which("dciodvfy"), reason="no dciodvfy, from dicom3tools")
@pytest.mark.parametrize("name", SERIES)
def test_dciodvfy_finds_no_error_of_our_making(root, name):
    """Two sources have values that it objects to, and that we must copy."""
    inherited = set()
    if name in ("head_first", "undeclared"):
        of_source = dciodvfy(next((root / name).iterdir()))
        inherited = {line for line in of_source if "Missing" not in line}
    for suffix, kind in ((".seg.dcm", "Segmentation"), (".sr.dcm", "Comprehensive3DSR")):
        lines = dciodvfy(exported(root, name, suffix))
        assert kind in lines
        assert [line for line in lines - inherited if "Error" in line] == []


@pytest.fixture
def orthanc(tmp_path):
    """Calls the REST API of a server of its own, which answers only this machine."""
    if not (program := shutil.which("Orthanc") or shutil.which("Orthanc", path="/usr/sbin")):
        pytest.skip("no Orthanc")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {"HttpPort": port, "RemoteAccessAllowed": False, "DicomServerEnabled": False}
    settings |= dict.fromkeys(["StorageDirectory", "IndexDirectory"], str(tmp_path / "db"))
    (tmp_path / "orthanc.json").write_text(json.dumps(settings))

    def call(path, body=None):
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        try:
            connection.request("POST" if body else "GET", path, body)
            return json.load(connection.getresponse())
        finally:
            connection.close()

    with subprocess.Popen([program, tmp_path / "orthanc.json"]) as server:
        try:
            for _ in range(300):
                try:
                    call("/system")
                    break
                except ConnectionError:
                    time.sleep(0.1)
            yield call
        finally:
            server.terminate()


def test_orthanc_files_them_under_the_source_study(root, orthanc):
    for name in SERIES:
        source = orthanc("/instances", next((root / name).iterdir()).read_bytes())
        for suffix in (".seg.dcm", ".sr.dcm"):
            ours = orthanc("/instances", exported(root, name, suffix).read_bytes())
            assert (ours["Status"], ours["ParentStudy"]) == ("Success", source["ParentStudy"])
        series = orthanc(f"/studies/{source['ParentStudy']}/series")
        assert sorted(one["MainDicomTags"]["Modality"] for one in series) == ["CT", "SEG", "SR"]
    assert len(orthanc("/patients")) == len(SERIES)


@pytest.mark.skipif(not find_spec("slicer_core"), reason="no slicer-core")
def test_slicers_own_reader_loads_the_markups(root):
    import slicer

    scene, storage = slicer.vtkMRMLScene(), slicer.vtkMRMLMarkupsJsonStorageNode()
    scene.RegisterNodeClass(slicer.vtkMRMLMarkupsFiducialNode())
    scene.RegisterNodeClass(slicer.vtkMRMLMarkupsLineNode())
    scene.AddNode(storage)
    file = str(exported(root, "名前", ".mrk.json"))
    points, ruler = (storage.AddNewMarkupsNodeFromFile(file, None, at) for at in (0, 1))
    assert points.GetNthControlPointLabel(0) == ruler.GetName() == "名前"
    assert [*points.GetNthControlPointPosition(0)] == pytest.approx(CENTRE * [-1, -1, 1])
    assert ruler.GetLineLengthWorld() == pytest.approx(DIAMETER, abs=1e-3)


def test_a_repeat_leaves_no_stale_file_and_keeps_an_edited_one(root, tmp_path, capsys):
    folder = shutil.copytree(root / "scores_export", tmp_path / "scores_export")
    (edited := exported(tmp_path, "tilted", ".mrk.json")).write_text("mine")
    write_nodules(tmp_path, row_at(root / "tilted", nodule_id="tilted"))
    run_here(*predicting(tmp_path))
    assert {file.name for file in folder.glob("P*")} == {
        edited.name,
        *(f"P3_20240105_2{suffix}" for suffix in (".mrk.json", ".seg.dcm", ".sr.dcm")),
    }
    assert "not of this run" in capsys.readouterr().out
    before = pydicom.dcmread(exported(root, "tilted", ".seg.dcm"))
    assert pydicom.dcmread(next(folder.glob("*.seg.dcm"))).SOPInstanceUID == before.SOPInstanceUID

    write_nodules(tmp_path, row_at(root / "tilted", nodule_id="tilted", diameter_mm=15))
    run_here(*predicting(tmp_path, "[dicom]"))
    assert pydicom.dcmread(next(folder.glob("*.seg.dcm"))).SOPInstanceUID != before.SOPInstanceUID
    assert edited.read_text() == "mine"


def contents(folder):
    files = [file for file in folder.rglob("*") if file.is_file() and file.suffix != ".lock"]
    return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.mark.parametrize(("export", "kept"), [("[]", "*.*"), ("[slicer]", "*.dcm")])
def test_earlier_exports_stay_unless_new_ones_replace_them(root, tmp_path, capsys, export, kept):
    run_here(*predicting(write_nodules(tmp_path, row_at(root / "plain"))))
    folder = tmp_path / "scores_export"
    before = {file: file.read_bytes() for file in folder.glob(f"P0{kept}")}
    assert "not of this run" not in capsys.readouterr().out
    run_here(*predicting(write_nodules(tmp_path, row_at(root / "tilted")), export))
    assert {file: file.read_bytes() for file in folder.glob("P0*")} == before
    page = (tmp_path / "scores.review.html").read_text(encoding="utf-8")
    for text in (capsys.readouterr().out, page):
        assert "not of this run" in text
        assert all(file.name in text for file in before)


@pytest.mark.parametrize("failing", ["pydicom.Dataset.save_as", "jinja2.Template.render"])
def test_a_failure_while_writing_leaves_every_earlier_file(
    root, tmp_path, capsys, monkeypatch, failing
):
    run_here(*predicting(write_nodules(tmp_path, row_at(root / "plain"))))
    before = contents(write_nodules(tmp_path, row_at(root / "tilted")))
    monkeypatch.setattr(failing, Mock(side_effect=OSError(errno.ENOSPC, "No space is left")))
    assert "No space" in refusal(capsys, *predicting(tmp_path))
    assert contents(tmp_path) == before


def test_a_cohorts_nodules_are_scored_and_exported_as_review_left_them(root, tmp_path):
    """The network sees no nodule where the reader placed `faint`."""
    rows = [row_at(root / name, nodule_id=name) for name in ("plain", "tilted")]
    write_nodules(tmp_path, *rows, row_at(root / "uneven", nodule_id="faint"))
    log, faint = DecisionLog(tmp_path), (*CENTRE + np.array([16, 0, 0]),)
    about = {"by": "r", "report_id": "", "lesion": "", "series": "", "seen_at": (*CENTRE,)}
    rejected = {"nodule_id": "plain", "patient_id": "p0", "image": str(root / "plain")}
    moved = {"nodule_id": "faint", "patient_id": "p2", "image": str(root / "uneven")}
    log.add(Placing(**about, **rejected, verdict="not found"))
    log.add(Placing(**about, **moved, verdict="placed", centre_lps_mm=faint, diameter_mm=6))
    run_here(*predicting(tmp_path))
    written = pd.read_csv(tmp_path / "scores.csv")
    for found in (written, nodule_pl.load_model(STORED_MODEL).predict(tmp_path / "nodules.csv")):
        assert found.dropna(subset="solid")["nodule_id"].tolist() == ["tilted", "faint"]
        assert found[CENTRE_COLUMNS].to_numpy().tolist() == [[*CENTRE], [*faint]]
    assert {file.name[:2] for file in tmp_path.glob("scores_export/P*")} == {"P3", "P4"}


def test_exports_that_the_table_reads_are_not_deleted(root, capsys):
    seg = exported(root, "plain", ".seg.dcm")
    (root / "back.csv").write_text(f"nodule_id,image,mask\na,plain,scores_export/{seg.name}\n")
    assert "would empty" in refusal(capsys, *predicting(root, "[dicom]", table="back.csv"))
    assert seg.exists()


def test_a_scan_that_is_not_dicom_is_refused_first_unless_others_are(root, tmp_path, capsys):
    write_image(tmp_path / "a.nii", ball(diameter=DIAMETER))
    write_nodules(tmp_path, file := row_at("a.nii", (20, 20, 10)))
    assert "a.nii is not DICOM" in refusal(capsys, *predicting(tmp_path))
    assert not (tmp_path / "scores.csv").exists()
    write_nodules(tmp_path, file, row_at(root / "plain"))
    run_here(*predicting(tmp_path))
    assert "without a SEG or an SR: a.nii" in capsys.readouterr().out
    assert [file.name for file in tmp_path.glob("scores_export/a.*")] == ["a.mrk.json"]
    assert len([*tmp_path.glob("scores_export/*.dcm")]) == 2


def test_a_lesion_outside_the_lung_is_reported_with_no_outline(root, tmp_path):
    model = torch.load(STORED_MODEL / "model.pt")
    model["label_set"]["organ"] = "liver"
    torch.save(model, tmp_path / "model.pt")
    run_here(*predicting(write_nodules(tmp_path, row_at(root / "plain"))), f"model={tmp_path}")
    (file,) = tmp_path.glob("scores_export/*.dcm")
    (group,) = highdicom.sr.srread(file).content.get_planar_roi_measurement_groups()
    assert group.finding_type.meaning == "Lesion"
    assert group.finding_sites[0].value.meaning == "Body structure"
    assert group.roi.value[0] == pytest.approx(CENTRE, abs=1e-3)


def test_a_series_with_no_study_loses_only_its_own_dicom(root, tmp_path, capsys):
    write_ball_series(tmp_path / "bare")
    write_nodules(tmp_path, row_at("bare", (0, 0, 0), diameter_mm=10), row_at(root / "plain"))
    assert "has no StudyInstanceUID" in refusal(capsys, *predicting(tmp_path))
    assert pd.read_csv(tmp_path / "scores.csv")["solid"].notna().all()
    assert {file.name[:2] for file in tmp_path.glob("scores_export/*.dcm")} == {"P0"}
