import inspect
import shutil

import numpy as np
import pandas as pd
import pydicom
import pytest

import nodule_pl
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from tests.helpers import SHARED_DATA, editing, needs_shared_data, refusal, run_here


def misses_mm(nodules, truth):
    offsets = nodules[CENTRE_COLUMNS].to_numpy()[:, None] - truth[CENTRE_COLUMNS].to_numpy()
    return np.linalg.norm(offsets, axis=-1).min(axis=1)


def test_a_series_with_a_gap_gives_way_to_a_whole_one(example, tmp_path, cache_dir, capsys):
    study = shutil.copytree(next((example / "dicom").glob("0000101/*")), tmp_path / "study")
    for file in sorted((study / "SE3").iterdir())[45:55]:
        file.unlink()
    statuses = []
    for number, scans in enumerate([study, study / "SE3"]):
        files = [f"input={scans}", f"output={tmp_path / f'{number}.csv'}"]
        run_here("task=predict", *files, f"cache_dir={cache_dir}")
        statuses += pd.read_csv(tmp_path / f"{number}.scans.csv")["status"].tolist()
    assert statuses[0].startswith("another series was passed over")
    assert statuses[1] == "the series has missing or repeated slices in the lungs"


class Twins:
    """Two like nodules in the right upper lobe, 20 mm apart, about the point that it is given."""

    def __init__(self, centre):
        self.centre = centre

    def __call__(self, volume):
        assert volume.hu.shape == (100, 128, 176)
        x, y, z = self.centre
        return [{"x_lps": x, "y_lps": y, "z_lps": z + up, "diameter_mm": 8} for up in (0, 20)]


@pytest.fixture
def twins(example):
    study = next((example / "dicom").glob("0000101/*"))
    x, y, z = pydicom.dcmread(study / "SE2" / "IM0010").ImagePositionPatient
    return study, [x + 70, y + 95, float(z)]


@pytest.mark.parametrize(
    ("words", "up_mm"),
    [
        ("Se2 Im10", 0),
        ("Se3 Im29", 0),
        ("Se3 Im19", 20),
        ("Im10", 0),
        ("Se7 Im10", None),
        ("初診", None),
    ],
)
def test_an_image_number_is_carried_across_series_by_position(
    twins, tmp_path, cache_dir, words, up_mm
):
    study, centre = twins
    found = pd.DataFrame([centre, np.add(centre, [0, 0, 20])], columns=CENTRE_COLUMNS)
    found.assign(diameter_mm=8, image=study).to_csv(tmp_path / "found.csv", index=False)
    reports = pd.DataFrame(
        {"report_id": ["r"], "text": f"右上葉に8mmの結節 ({words})。", "image": str(study)}
    )
    given = [f"locate.candidates={tmp_path / 'found.csv'}", f"cache_dir={cache_dir}"]
    placed = nodule_pl.locate(reports, *given)
    assert (placed["z_lps"] - centre[2]).round().tolist() == ([] if up_mm is None else [up_mm])
    if up_mm is None:
        unplaced = nodule_pl.locate(reports, *given, unplaced=True).iloc[0]
        assert unplaced["reason"] == "more than one candidate fits"
        assert abs(unplaced["candidate_1_z_lps"] - unplaced["candidate_2_z_lps"]) == pytest.approx(
            20
        )


class InImageTen:
    def read(self, texts):
        lesion = {"labels": [], "side": "right", "size_mm": 8, "series_number": 2}
        return [[lesion | {"image_number": 10}] for _ in texts]


def test_an_external_labellers_lesions_are_placed(twins, tmp_path, cache_dir):
    study, centre = twins
    found = pd.DataFrame([np.add(centre, [0, 0, 20]), centre], columns=CENTRE_COLUMNS)
    found.assign(diameter_mm=8, image=study).to_csv(tmp_path / "found.csv", index=False)
    reports = pd.DataFrame({"report_id": ["r"], "text": "Ein Rundherd.", "image": str(study)})
    given = [f"locate.candidates={tmp_path / 'found.csv'}", f"cache_dir={cache_dir}"]
    placed = nodule_pl.locate(reports, *given, f"labeller._target_={__name__}.InImageTen")
    assert placed["z_lps"].item() == pytest.approx(centre[2], abs=0.5)


def test_a_candidate_on_the_other_side_is_not_placed_however_well_it_fits(
    twins, tmp_path, cache_dir
):
    study, centre = twins
    found = pd.DataFrame([centre], columns=CENTRE_COLUMNS).assign(diameter_mm=30, image=study)
    found.to_csv(tmp_path / "found.csv", index=False)
    reports = pd.DataFrame(
        {"report_id": ["r"], "text": "左肺に30mmの腫瘤 (Se2 Im10)。", "image": str(study)}
    )
    given = [f"locate.candidates={tmp_path / 'found.csv'}", f"cache_dir={cache_dir}"]
    unplaced = nodule_pl.locate(reports, *given, "locate.min_confidence=0.51", unplaced=True)
    assert unplaced["reason"].item() == "the candidate that fits lies on the other side"


def test_a_users_detector_plugs_in_and_its_nodules_keep_their_own_lesions(
    twins, tmp_path, monkeypatch
):
    study, centre = twins
    (tmp_path / "my_detector.py").write_text(inspect.getsource(Twins))
    monkeypatch.syspath_prepend(tmp_path)
    text = "右上葉に8mmの充実性結節 (Se3 Im19)。右上葉に別の8mmのすりガラス結節 (Se3 Im29)。"
    rows = [
        ["r", text, study],
        ["gone", "左上葉に9mmの結節。", "nowhere"],
        ["none", "異常なし。", study],
    ]
    pd.DataFrame(rows, columns=["report_id", "text", "image"]).to_csv(
        tmp_path / "in.csv", index=False
    )
    detector = ["locate.detector._target_=my_detector.Twins", f"locate.detector.centre={centre}"]
    files = [f"input={tmp_path / 'in.csv'}", f"output={tmp_path / 'nodules.csv'}"]
    run_here("task=locate", *files, *detector, f"output_dir={tmp_path}")
    placed = pd.read_csv(tmp_path / "nodules.csv", dtype={"patient_id": str})
    assert placed[["nodule_id", "patient_id", "lesion"]].to_numpy().tolist() == [
        ["r-1", "0000101", 1],
        ["r-2", "0000101", 2],
    ]
    assert (placed["z_lps"] - centre[2]).round().tolist() == [20, 0]
    assert "does not exist" in pd.read_csv(tmp_path / "nodules.unplaced.csv")["reason"].item()


def test_a_folder_of_two_studies_is_never_guessed_between(example, tmp_path, capsys):
    (tmp_path / "in.csv").write_text(
        f"report_id,text,image\nr,A 9 mm RUL nodule.,{example / 'dicom'}\n", encoding="utf-8"
    )
    files = [f"input={tmp_path / 'in.csv'}", f"output={tmp_path / 'nodules.csv'}"]
    assert "holds 6 CT studies" in refusal(
        capsys, "task=locate", "data.language=en", *files, f"output_dir={tmp_path}"
    )


def test_a_cohort_needs_no_diameters(example, truth, tmp_path):
    images = sorted((example / "dicom").glob("*/*/SE3"))
    rows = truth[:4].assign(
        nodule_id=[*"abcd"], patient_id=[101, 101, 102, 102], image=np.repeat(images[:2], 2)
    )
    rough = rows.drop(columns="diameter_mm").assign(x_lps=rows["x_lps"] + 2)
    measured = nodule_pl.load_cohort(rough, output_dir=tmp_path).rows
    assert misses_mm(measured, truth).max() < 2.5
    assert measured["diameter_mm"].to_numpy() == pytest.approx(rows["diameter_mm"], rel=0.3)


@pytest.mark.slow
@needs_shared_data
def test_real_lesions_are_placed_and_a_wrong_report_is_not(cache_dir):
    """The networks trained on these lungs, so this is no measure of them."""
    reports = pd.read_csv(SHARED_DATA / "scans/reports_en.csv").iloc[[0, 1, 5, 7]]
    reports["image"] = [str(SHARED_DATA / "scans" / image) for image in reports["image"]]
    placed = nodule_pl.locate(reports, language="en", cache_dir=cache_dir)
    assert placed["patient_id"].str[-4:].tolist() == ["0001", "0002", "0008", "0008"]
    assert misses_mm(placed, pd.read_csv(SHARED_DATA / "scans/nodules.csv")).max() < 5


RIGHT, LEFT = "右下葉に17mmの部分充実型結節があります。", "左下葉に13mmの充実性結節があります。"


@pytest.fixture
def locate(hospital):
    """For reports of patient 102's study."""
    (study,) = hospital.example.glob("dicom/0000102/*")

    def run(rows, table=hospital.folder / "paired.csv"):
        table.parent.mkdir(exist_ok=True)
        pd.DataFrame(rows).assign(image=study).to_csv(table, index=False)
        files = [f"input={table}", f"output={hospital.root / 'nodules.csv'}"]
        run_here("task=locate", *files, f"cache_dir={hospital.cache_dir}", "review.reports=2")

    return run


@pytest.mark.parametrize("table", ["paired.csv", "cohort/reports.csv"])
def test_the_output_is_a_whole_cohort_whose_decisions_outlast_a_second_run(hospital, locate, table):
    rows = [{"report_id": "r", "text": LEFT}, {"report_id": "clear", "text": "異常なし。"}]
    locate(rows, hospital.folder / table)
    assert "data:image/jpeg" in (hospital.root / "nodules.review.html").read_text("utf-8")
    assert hospital.reviewer().item("positions")["sentences"] == LEFT
    hospital.reviewer().rate("r-1", cavity="present")
    locate([rows[0] | {"text": RIGHT + LEFT}, rows[1]], hospital.folder / table)
    assert hospital.labels() == {"r-1": {"solid"}, "r-2": {"part_solid"}}
    assert hospital.load().rows["cavity"].fillna(0).tolist() == [1, 0]


def test_a_second_table_is_added_and_the_users_columns_stay(hospital, locate):
    locate([{"report_id": "a", "text": LEFT}])
    with editing(hospital.root / "reports.csv") as reports:
        reports["text"], reports["メモ"] = LEFT + "分葉状です。", "済"
    for report in ({"report_id": "b", "text": RIGHT}, {"report_id": "a", "text": LEFT}):
        locate([report])
    assert hospital.labels() == {"a-1": {"solid", "lobulated"}, "b-1": {"part_solid"}}
    assert hospital.table("reports")["メモ"].tolist() == ["済", ""]


def test_a_report_is_not_placed_in_another_patients_scan(hospital, locate):
    rows = {"report_id": ["a", "b"], "patient_id": ["102", "103"], "text": [LEFT, RIGHT]}
    locate(rows)
    assert hospital.table("nodules")["report_id"].tolist() == ["a"]
    assert "'103', and the DICOM '0000102'" in hospital.table("nodules.unplaced")["reason"].item()


@pytest.mark.parametrize(
    ("second", "expected"),
    [("【訂正】" + LEFT, ["b"]), (LEFT, []), (RIGHT, ["a", "b"])],
)
def test_two_reports_of_one_scan_never_give_one_nodule_rival_labels(
    hospital, locate, second, expected
):
    locate({"report_id": ["a", "b"], "text": [LEFT + "分葉状です。", second]})
    assert hospital.table("nodules")["report_id"].tolist() == expected
