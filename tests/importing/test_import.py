"""One import, on a synthetic archive with a real one's untidiness."""

import shutil

import pandas as pd
import pydicom
import pytest

from tests.helpers import refusal

# The nodules of patient 102.
RIGHT = "右下葉に17mmの部分充実型結節があります。"
LEFT = "左下葉に13mmの充実性結節があります。"


def test_every_lesion_is_placed_in_its_own_scan_with_its_own_labels(hospital, truth):
    hospital.take()
    overlooked, unreported = 4, [10, 11]
    hospital.check_against(truth[:12].drop([overlooked, *unreported]))
    assert hospital.table("nodules")["image"].str.endswith("SE3").all()
    assert hospital.table("left_out")[["what", "patient_id"]].to_numpy().tolist() == [
        *[
            ["report", "101"],
            ["report", "999"],
            ["study", "0000106"],
            ["row", "101"],
            ["row", "102"],
        ]
    ]
    hospital.take_next_month()
    hospital.check_against(truth)


@pytest.mark.parametrize("years", [0, 2])
def test_a_sheet_of_other_patients_is_refused(hospital, capsys, years):
    rows = [hospital.report(p, RIGHT + LEFT, patient_id=p + 500) for p in range(101, 107)]
    for row in rows:
        row["study_date"] = row["study_date"].replace("2024", str(2024 - years))
    assert "data.dicom_ids=false" in refusal(capsys, *hospital.arguments(rows))
    if years:
        assert "another date" in refusal(
            capsys, *hospital.arguments(rows, None, "data.dicom_ids=false")
        )
    assert not hospital.root.exists()


def test_an_export_is_anonymised_only_if_the_user_says_so(hospital, capsys):
    export, rows = hospital.export("export", 102, PatientID="A17"), [hospital.report(102, LEFT)]
    assert "another patient" in refusal(capsys, *hospital.arguments(rows, export))
    hospital.take(rows, export, "data.dicom_ids=false")
    hospital.take([hospital.report(104, "右下葉に11mmの結節。")], hospital.export("plain", 104))
    assert hospital.table("nodules")["patient_id"].tolist() == ["102", "104"]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"study_date": "2022-01-05"}, "another date"),
        ({"accession_number": "9001"}, "another accession number"),
        ({"study_date": "2024-01-09"}, None),
    ],
)
def test_every_key_must_agree(hospital, keys, reason):
    hospital.take(
        [hospital.report(102, LEFT, **keys), hospital.report(104, "右下葉に11mmの結節。")]
    )
    assert ("102" in {*hospital.table("nodules")["patient_id"]}) == (reason is None)
    assert (reason or "") in hospital.reasons()


def test_ids_that_differ_in_their_separators_are_two_patients(hospital):
    export = hospital.export("export", 102, PatientID="123-4567", AccessionNumber="")
    ids = {"12-34567": RIGHT, "123-4567": LEFT}
    rows = [hospital.report(102, ids[name], patient_id=name, accession_number="") for name in ids]
    hospital.take(rows, export)
    assert hospital.table("nodules")["patient_id"].tolist() == ["123-4567"]
    assert "'12-34567', and the DICOM '123-4567'" in hospital.reasons()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({"版": 1}, {"版": 2}, {"solid"}),
        (
            {"report_id": "R1", "確定日時": "2024/1/5 9:00"},
            {"report_id": "R2", "確定日時": "2024/1/5 13:00"},
            {"solid"},
        ),
        ({"report_id": "R1"}, {"report_id": "R1", "text": "【訂正】" + LEFT}, {"solid"}),
        ({}, {"text": "【訂正】結節はありません。"}, None),
        ({}, {"text": "【訂正】" + LEFT * 2000}, None),
        ({}, {}, None),
        ({"版": 1, "状態": "確定"}, {"版": 2, "状態": "削除"}, None),
        ({"版": 1}, {"版": 2, "text": ""}, None),
        ({}, {"text": "【追記】本報告は別の患者のものです。"}, None),
    ],
)
def test_only_the_latest_version_of_a_report_is_used(hospital, first, second, expected, order):
    wrong = hospital.report(102, LEFT.replace("充実性", "すりガラス"), **first)
    hospital.take([wrong, hospital.report(102, LEFT) | second][::order])
    if expected:
        assert [*hospital.labels().values()] == [expected]
    else:
        assert hospital.table("nodules").empty
    assert len(hospital.table("reports")) == 1


@pytest.mark.parametrize(
    "fault",
    [
        {"patient_id": ""},
        {"study_date": "0000/00/00"},
        {"study_date": "-"},
        {"text": "結節。" * 10_000},
    ],
)
def test_a_bad_row_costs_only_itself(hospital, fault):
    hospital.take(
        [hospital.report(104, "右下葉に11mmの結節。") | fault, hospital.report(102, LEFT)]
    )
    assert hospital.table("nodules")["patient_id"].tolist() == ["102"]
    listed = hospital.table("left_out").query("what == 'row'").iloc[0]
    assert listed["id"].endswith("ris.csv, row 2")
    assert next(iter(fault)) in listed["reason"]


def test_a_report_that_was_refiled_to_another_patient_leaves_the_first(hospital):
    rows = [hospital.report(102, LEFT, version=1), hospital.report(101, LEFT, version=2)]
    hospital.take([row | {"report_id": "R1"} for row in rows])
    assert hospital.table("nodules")["patient_id"].tolist() == ["101"]


def test_nothing_is_placed_by_guesswork_in_lungs_with_missing_slices(hospital):
    export = hospital.export("export", 102)
    shutil.rmtree(export / "102/SE2")
    for file in sorted((export / "102/SE3").iterdir())[20:30]:
        file.unlink()
    hospital.take([hospital.report(102, LEFT + RIGHT.replace("。", " (Se3 Im68)。"))], export)
    assert hospital.table("nodules")["location"].tolist() == ["right lower lobe"]
    assert "missing" in hospital.table("nodules.unplaced")["reason"].item()


def test_reports_in_another_language_are_refused(hospital, capsys):
    rows = [hospital.report(102, "There is a 13 mm solid nodule in the left lower lobe.")]
    assert "data.language" in refusal(capsys, *hospital.arguments(rows))


def test_a_flat_export_loses_only_what_is_damaged_and_lists_it(hospital):
    (flat := hospital.folder / "flat").mkdir()
    for number, file in enumerate(sorted(hospital.example.glob("dicom/000010[124]/*/*/*"))):
        is_ruined = "0000104" in file.parts and file.name == "IM0020"
        (flat / f"{number:05}").write_bytes(file.read_bytes()[: -5000 if is_ruined else None])
    shutil.make_archive(flat / "105", "zip", hospital.example / "dicom/0000105")
    hospital.take(None, flat)
    rows = hospital.load().rows
    assert {*rows["patient_id"]} == {"101", "102"}
    assert rows["image"].str.endswith(".files").all()
    assert (
        hospital.table("nodules.unplaced")["reason"].str.contains("damaged").tolist() == [True] * 2
    )
    assert hospital.table("left_out").query("what == 'file'")["id"].str.endswith("105.zip").any()

    hospital.take(None, flat.rename(hospital.folder / "moved"))
    assert hospital.load().rows.index.equals(rows.index)


def test_a_repeat_reads_nothing_again_and_changes_nothing(hospital, monkeypatch):
    hospital.take()
    files = hospital.files()
    monkeypatch.setattr(pydicom, "dcmread", None)
    hospital.take()
    assert hospital.files() == files


def test_a_users_own_cohort_is_never_replaced(hospital, capsys):
    hospital.root.mkdir()
    pd.DataFrame({"nodule_id": [1], "image": "a.nii"}).to_csv(hospital.root / "nodules.csv")
    assert "will not be replaced" in refusal(capsys, *hospital.arguments())


@pytest.mark.slow
def test_shards_fill_the_cache_and_write_no_cohort(hospital, tmp_path):
    hospital.cache_dir = tmp_path / "cache"
    hospital.take(
        None, None, "-m", "locate.shards=2", "locate.shard=range(2)", f"output_dir={tmp_path}"
    )
    assert len([*tmp_path.glob("cache/candidates/*")]) == 5
    assert not hospital.root.exists()
