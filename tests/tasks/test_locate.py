import inspect
import shutil

import numpy as np
import pandas as pd
import pydicom
import pytest

import nodule_pl
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.scans import dicom_index
from tests.helpers import SHARED_DATA, editing, needs_shared_data, refusal, run_here

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    root = tmp_path_factory.mktemp("example") / "例"
    run_here("task=example_export", f"output={root}", "example.studies=5")
    return root


@pytest.fixture
def truth(example):
    return pd.read_csv(example / "truth.csv")


@pytest.fixture
def import_pacs(example, tmp_path, cache_dir):
    def arguments(export=example / "dicom", sheet=example / "ris.xlsx"):
        files = [f"input={export}", f"reports={sheet}", f"output={tmp_path / 'cohort'}"]
        return ["task=import_pacs", *files, f"cache_dir={cache_dir}", "review.reports=2"]

    return arguments


def misses_mm(nodules, truth):
    offsets = nodules[CENTRE_COLUMNS].to_numpy()[:, None] - truth[CENTRE_COLUMNS].to_numpy()
    return np.linalg.norm(offsets, axis=-1).min(axis=1)


def test_an_export_and_a_sheet_become_a_cohort(import_pacs, truth, tmp_path, cache_dir):
    run_here(*import_pacs())
    cohort = nodule_pl.load_cohort(tmp_path / "cohort", cache_dir=cache_dir)
    assert len(cohort.rows) >= 7
    assert misses_mm(cohort.rows, truth).max() < 4
    assert cohort.rows["image"].str.endswith("SE3").all()
    reports = pd.read_csv(tmp_path / "cohort" / "reports.csv", dtype=str)
    assert reports.loc[1, ["accession_number", "study_date"]].tolist() == ["4201", "2024-01-20"]
    left_out = pd.read_csv(tmp_path / "cohort" / "left_out.csv", dtype=str)
    assert left_out[["what", "patient_id"]].to_numpy().tolist() == [
        ["report", "999"],
        ["study", "0000105"],
    ]
    page = (tmp_path / "cohort" / "nodules.review.html").read_text(encoding="utf-8")
    assert page.count("data:image/jpeg") >= 2


def test_a_flat_export_with_a_ruined_series_loses_only_that_series(
    example, import_pacs, truth, tmp_path, cache_dir
):
    (flat := tmp_path / "flat").mkdir()
    for number, file in enumerate(sorted((example / "dicom").glob("*/*/*/*"))):
        is_ruined = "0000102" in file.parts and file.name == "IM0020"
        (flat / f"{number:05}").write_bytes(file.read_bytes()[: -5000 if is_ruined else None])
    run_here(*import_pacs(flat))
    rows = nodule_pl.load_cohort(tmp_path / "cohort", cache_dir=cache_dir).rows
    assert {*rows["patient_id"]} == {"101", "103", "104"}
    assert rows["image"].str.endswith(".files").all()
    assert misses_mm(rows, truth).max() < 4
    unplaced = pd.read_csv(tmp_path / "cohort" / "nodules.unplaced.csv")
    assert unplaced.loc[unplaced["patient_id"] == 102, "reason"].str.contains("damaged").all()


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


def test_a_repeat_reads_nothing_again_and_an_edited_table_is_never_replaced(
    import_pacs, tmp_path, monkeypatch, capsys
):
    run_here(*import_pacs())
    first = (table := tmp_path / "cohort" / "nodules.csv").read_bytes()
    monkeypatch.setattr(dicom_index, "ct_slices", None)
    monkeypatch.setattr(pydicom, "dcmread", None)
    run_here(*import_pacs())
    assert table.read_bytes() == first
    with editing(table) as rows:
        rows.loc[0, "diameter_mm"] = "99"
    assert "has been changed" in refusal(capsys, *import_pacs())


def test_shards_fill_the_cache_and_write_no_cohort(import_pacs, tmp_path):
    own = [one for one in import_pacs() if not one.startswith("cache_dir=")]
    run_here("-m", *own, "locate.shards=2", "locate.shard=range(2)", f"output_dir={tmp_path}")
    assert len([*tmp_path.glob("cache/candidates/*.json")]) == 4
    assert not (tmp_path / "cohort").exists()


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
    assert "holds 5 CT studies" in refusal(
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


@needs_shared_data
def test_real_lesions_are_placed_and_a_wrong_report_is_not(cache_dir):
    """The networks trained on these lungs, so this is no measure of them."""
    reports = pd.read_csv(SHARED_DATA / "scans/reports_en.csv").iloc[[0, 1, 5, 7]]
    reports["image"] = [str(SHARED_DATA / "scans" / image) for image in reports["image"]]
    placed = nodule_pl.locate(reports, language="en", cache_dir=cache_dir)
    assert placed["patient_id"].str[-4:].tolist() == ["0001", "0002", "0008", "0008"]
    assert misses_mm(placed, pd.read_csv(SHARED_DATA / "scans/nodules.csv")).max() < 5
