"""A cohort grows, and whatever people have put into it stays."""

import json
import os
import shutil
from datetime import date
from itertools import count
from pathlib import Path

import pandas as pd
import pytest
from pydicom.uid import generate_uid

import nodule_pl
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.errors import InputError
from nodule_pl.sources.synthetic.export import write_study
from nodule_pl.storage import FORMAT_VERSION
from nodule_pl.workflows import import_pacs
from tests.helpers import REPOSITORY, editing, keep_rows, refusal, run_here

# The two nodules in the right upper lobe of patient 103, and two of patient 102.
SOLID = "右上葉に17mmの充実性結節があります (Se2 Im8)。スピキュラを伴います。"
GLASS = "右上葉に13mmのすりガラス結節があります (Se2 Im13)。"
RIGHT = "右下葉に17mmの部分充実型結節があります。"
LEFT = "左下葉に13mmの充実性結節があります。"
UNSURE = "locate.min_confidence=1"
STORED = REPOSITORY / "tests/stored"


def centres(hospital):
    return hospital.load().rows[CENTRE_COLUMNS].round(2).T.to_dict("list")


def test_a_month_is_added_and_ids_splits_edits_and_decisions_stay(hospital, capsys):
    hospital.take()
    rows = hospital.table("nodules").assign(メモ="")
    rows.loc[0, ["diameter_mm", "メモ"]], deleted = ["28", "要確認"], rows.loc[1, "nodule_id"]
    rows.drop(index=1).to_csv(hospital.root / "nodules.csv", index=False)
    with editing(hospital.root / "reports.csv") as reports:
        reports.loc[3, "text"] += "空洞を伴います。"
    reviewer = hospital.reviewer()
    reviewer.reply("positions", reviewer.item("positions", "4201-1"), verdict="not found")
    reviewer.rate("4201-2", cavity="present")
    reviewer.correct("105-2024-01-08", lesion=2, smooth=1)
    columns = ["patient_id", "split", "diameter_mm", "cavity", "メモ", *CENTRE_COLUMNS]
    before, labels = hospital.load().rows[columns], hospital.labels()

    for _ in range(2):
        hospital.take_next_month()
        hospital.take(None, None, "locate.min_confidence=0.7")  # January is all looked at again.
    after = hospital.load().rows
    pd.testing.assert_frame_equal(after.loc[before.index, columns], before)
    assert hospital.labels().items() >= labels.items()
    assert len(after) == len(before) + 7
    assert not {deleted, "4201-1"} & {*after.index}
    assert (
        "studies added 2, reports added 3, reports amended 1, nodules added 7."
        in capsys.readouterr().out
    )


def test_a_table_that_excel_has_saved_grows_too(hospital):
    hospital.take([hospital.report(102, RIGHT + LEFT, accession_number="004201")])
    reviewer = hospital.reviewer()
    reviewer.reply("positions", reviewer.item("positions", "004201-1"), verdict="not found")
    nodules = hospital.table("nodules").assign(nodule_id=["Jan-01", "Feb-01"], report_id="4201")
    nodules.assign(split="val").to_excel(hospital.root / "nodules.xlsx", index=False)
    (hospital.root / "nodules.csv").unlink()
    reports = hospital.table("reports").assign(report_id="4201", study_date="2024/1/5")
    reports.to_csv(hospital.root / "reports.csv", index=False, encoding="cp932")
    amended = hospital.report(102, "【訂正】" + RIGHT + LEFT + "分葉状です。")
    hospital.take([amended, hospital.report(104, "右下葉に11mmの結節。")])
    assert hospital.labels() == {"Feb-01": {"solid", "lobulated"}, "4203-1": set()}
    assert hospital.table("nodules")["split"].tolist() == ["val", "val", "train"]
    assert (hospital.root / "nodules.before-import.xlsx").exists()


@pytest.mark.parametrize("by_import", [True, False])
@pytest.mark.parametrize("by_hand", [True, False])
def test_a_nodule_keeps_its_lesion_when_they_are_renumbered(hospital, by_import, by_hand):
    settings = [UNSURE] * by_hand
    hospital.take([hospital.report(103, GLASS, version=1)], None, *settings)
    if by_hand:
        hospital.reviewer().place("4202-1")
    centre = centres(hospital)["4202-1"]
    versions = [(SOLID + GLASS, {"ground_glass"}), (SOLID, None), (GLASS, {"ground_glass"})]
    for version, (text, expected) in enumerate(versions, 2):
        if by_import:
            hospital.take([hospital.report(103, text, version=version)], None, *settings)
        else:
            with editing(hospital.root / "reports.csv") as reports:
                reports["text"] = text
        if expected:
            assert (centres(hospital)["4202-1"], hospital.labels()["4202-1"]) == (centre, expected)
        elif by_import and by_hand:
            with pytest.raises(InputError, match="no rows left"):
                hospital.load()
        else:
            assert not hospital.labels().get("4202-1")


def test_an_amendment_is_taken_up_without_its_scan_and_is_never_undone(hospital):
    january, february = hospital.export("january", 102), hospital.export("february", 104)
    wrong = [hospital.report(102, "左下葉に12mmのすりガラス結節があります。")]
    hospital.take(wrong, january)
    hospital.reviewer().rate("4201-1", cavity="present")
    hospital.take([hospital.report(102, RIGHT + LEFT)], february)
    hospital.take(wrong, january)
    assert hospital.labels() == {"4201-1": {"solid"}, "4201-2": {"part_solid"}}
    assert hospital.load().rows.at["4201-1", "cavity"] == 1


def test_a_tie_of_versions_withdraws_a_report_until_the_sheet_settles_it(hospital):
    hospital.take([first := hospital.report(102, LEFT)], None, UNSURE)
    hospital.reviewer().place("4201-1")
    hospital.take([first, hospital.report(102, RIGHT)])
    hospital.take([hospital.report(104, "右下葉に11mmの結節。")])
    assert [*hospital.labels()] == ["4203-1"]
    assert "nothing says which" in hospital.reasons()
    hospital.take([first], None, UNSURE)
    assert hospital.labels()["4201-1"] == {"solid"}


def test_labelling_a_cohorts_reports_applies_its_reviews(hospital):
    hospital.take([hospital.report(102, RIGHT + LEFT)])
    hospital.reviewer().correct("4201", lesion=2, smooth=1)
    table, output = hospital.root / "reports.csv", hospital.folder / "labels.csv"
    run_here("task=label", f"input={table}", f"output={output}", f"cache_dir={hospital.cache_dir}")
    assert pd.read_csv(output)["reviewed"].tolist() == [1]
    assert pd.read_csv(output.with_suffix(".lesions.csv"))["smooth"].tolist() == [0, 1]
    lesions = nodule_pl.label_lesions(table, cache_dir=hospital.cache_dir)
    assert lesions["smooth"].tolist() == [0, 1]


@pytest.mark.parametrize("order", [1, -1])
def test_an_addendum_joins_its_report_whichever_comes_first(hospital, order):
    for text in [RIGHT, "【追記】" + LEFT][::order] * 2:
        hospital.take([hospital.report(102, text)])
    assert sorted(map(sorted, hospital.labels().values())) == [["part_solid"], ["solid"]]


def test_an_addendum_that_corrects_loses_nothing_else_of_its_report(hospital):
    hospital.take([hospital.report(102, RIGHT + LEFT.replace("充実性", "すりガラス"))])
    hospital.take([hospital.report(102, "【追記】左下葉の結節はすりガラスではなく充実性でした。")])
    assert hospital.labels() == {"4201-1": {"part_solid"}, "4201-2": {"solid"}}


def test_an_addendum_about_a_telephone_call_sets_no_review_aside(hospital):
    hospital.take([hospital.report(102, LEFT)])
    hospital.reviewer().correct("4201", smooth=1)
    hospital.take([hospital.report(102, "【追記】主治医に電話連絡済み。")])
    assert hospital.labels() == {"4201-1": {"solid", "smooth"}}


def test_a_report_that_is_cancelled_later_loses_its_nodules(hospital):
    for status in ("確定", "取消", "確定"):
        hospital.take([hospital.report(102, LEFT, report_status=status)])
    assert hospital.table("nodules").empty
    assert "cancelled" in hospital.reasons()


def test_a_deleted_row_stays_deleted_when_its_size_is_amended(hospital):
    hospital.take([hospital.report(102, RIGHT + LEFT)])
    keep_rows(hospital.root / "nodules.csv", "lesion == '1'")
    hospital.take([hospital.report(102, RIGHT + LEFT.replace("13", "15"))])
    assert [*hospital.labels()] == ["4201-1"]


def test_a_patient_who_was_taken_out_stays_out(hospital):
    rows = [hospital.report(102, LEFT), hospital.report(104, "右下葉に11mmの結節。")]
    hospital.take(rows)
    keep_rows(hospital.root / "reports.csv", "patient_id != '102'")
    hospital.take(rows)
    assert [*hospital.labels()] == ["4203-1"]
    assert hospital.table("reports")["report_id"].tolist() == ["4203"]


def test_a_sheet_may_gain_columns_and_accession_numbers(hospital):
    hospital.take([hospital.report(102, LEFT, accession_number="")])
    hospital.take([hospital.report(102, LEFT, 読影医="A")])
    assert [*hospital.labels()] == ["102-2024-01-05-1"]
    assert hospital.table("reports")[["accession_number", "読影医"]].to_numpy().tolist() == [
        ["4201", "A"]
    ]


@pytest.mark.parametrize("in_its_place", [True, False])
def test_a_position_is_never_applied_to_another_scan(hospital, in_its_place):
    rows = [hospital.report(102, LEFT), hospital.report(105, "左上葉に21mmの結節。")]
    hospital.take(rows, first := hospital.export("first", 102, 105), UNSURE)
    for name in ("4201-1", "4204-1"):
        hospital.reviewer().place(name)
    shutil.rmtree(first / "102")
    keys = {"PatientID": "102", "AccessionNumber": "4201", "StudyDate": "20240105"}
    second = hospital.export("second", 101, **keys)
    if in_its_place:
        (second / "101").rename(first / "102")
    hospital.take(rows, first if in_its_place else second, UNSURE)
    assert [*hospital.labels()] == ["4204-1"]


def test_a_position_is_set_aside_if_the_table_names_another_scan(hospital):
    hospital.take([hospital.report(102, RIGHT + LEFT)], None, UNSURE)
    for name in ("4201-1", "4201-2"):
        hospital.reviewer().place(name)
    with editing(hospital.root / "nodules.unplaced.csv") as rows:
        rows.loc[0, "series"] = generate_uid()
    assert [*hospital.labels()] == ["4201-2"]


def test_a_nodule_in_the_other_lung_never_gets_that_lungs_lesion(hospital):
    hospital.take([hospital.report(102, RIGHT + LEFT)], None, UNSURE)
    reviewer = hospital.reviewer()
    right, left = (reviewer.item("positions", name) for name in ("4201-1", "4201-2"))
    reviewer.reply("positions", left, verdict="not found")
    place = {name: left["candidates"][0][name] for name in ("centre", "diameter_mm")}
    reviewer.reply("positions", right, verdict="placed", **place)
    assert hospital.labels() == {"4201-1": set()}


def test_a_moved_export_is_pointed_to_again_without_a_search(hospital, capsys):
    rows = [hospital.report(102, RIGHT + "左下葉に結節。")]
    hospital.take(rows, export := hospital.export("export", 102), "locate.min_confidence=0.98")
    hospital.reviewer().place("4201-2")
    hospital.reviewer().rate("4201-1", cavity="present")
    fingerprint = hospital.load().fingerprint
    capsys.readouterr()
    hospital.take(rows, export.rename(hospital.folder / "NAS"), "locate.min_confidence=0.98")
    assert "Searching" not in capsys.readouterr().out
    assert hospital.load().fingerprint == fingerprint


def test_a_kill_at_any_point_leaves_the_old_cohort_or_the_new_one(hospital, monkeypatch):
    hospital.take([hospital.report(102, LEFT)])
    arguments = [hospital.report(102, "【訂正】" + RIGHT + LEFT)]
    old, start = hospital.files(), shutil.copytree(hospital.root, hospital.folder / "old")
    hospital.take(arguments)
    new, outcomes = hospital.files(), []
    for step in count():
        shutil.rmtree(hospital.root)
        shutil.copytree(start, hospital.root)
        if (child := os.fork()) == 0:
            steps = count()
            for name in ("replace", "rename"):
                move = getattr(os, name)
                setattr(
                    os,
                    name,
                    lambda *a, move=move, steps=steps, step=step: (
                        os._exit(9) if next(steps) == step else move(*a)
                    ),
                )
            try:
                hospital.take(arguments)
            finally:
                os._exit(0)
        was_killed = os.waitpid(child, 0)[1]
        hospital.reviewer().state("positions")
        outcomes.append([old, new].index(hospital.files()))
        if not was_killed:
            break
    assert outcomes == sorted(outcomes)
    assert outcomes.count(0) > 1
    assert outcomes.count(1) > 1


def test_a_table_that_is_saved_during_an_import_is_not_lost(hospital, monkeypatch, capsys):
    hospital.take([hospital.report(102, LEFT)])
    left_out = import_pacs.left_out.of_files

    def meanwhile(*arguments):
        with editing(hospital.root / "nodules.csv") as rows:
            rows["diameter_mm"] = "14"
        return left_out(*arguments)

    monkeypatch.setattr(import_pacs.left_out, "of_files", meanwhile)
    assert "Run it again" in refusal(capsys, *hospital.arguments([hospital.report(102, RIGHT)]))
    assert hospital.table("nodules")["diameter_mm"].tolist() == ["14"]
    assert hospital.table("reports")["text"].tolist() == [LEFT]


def test_twelve_monthly_imports_give_the_nodules_of_one_import_of_the_year(hospital, tmp_path):
    """Every third report comes a month late, and every third is amended a month later."""
    sheets = {month: [] for month in range(1, 14)}
    for month in range(1, 13):
        day, accession = date(2024, month, 28), str(month % 5 + 1)
        study = write_study(tmp_path / "year" / str(month), month, day, "ja", accession)
        keys = {"patient_id": study.patient, "accession_number": accession, "study_date": day}
        whole = keys | {"text": "".join(study.sentences)}
        if month % 3 == 1:
            sheets[month].append(whole)
        elif month % 3 == 0:
            sheets[min(month + 1, 12)].append(whole)
        else:
            sheets[month].append(keys | {"text": study.sentences[1]})
            sheets[month + 1].append(whole | {"text": "【訂正】" + whole["text"]})
    for month in range(1, 13):
        others = [hospital.report(101, "異常なし。", accession_number=f"X{month}")]
        sheets[month] += others
        hospital.take(sheets[month], tmp_path / "year" / str(month))

    def nodules():
        rows = hospital.load().rows.assign(labels=pd.Series(hospital.labels()).map(sorted))
        columns = ["patient_id", "series", *CENTRE_COLUMNS, "diameter_mm", "split", "report_id"]
        return sorted(rows[[*columns, "lesion", "labels"]].to_numpy().tolist())

    monthly, hospital.root = nodules(), tmp_path / "at once"
    hospital.take([row for rows in sheets.values() for row in rows], tmp_path / "year")
    assert nodules() == monthly
    assert len(monthly) >= 22


def thaw(hospital, version):
    """Four studies of the example, as that format's release imported, reviewed and loaded them."""
    shutil.copytree(STORED / f"cohort_format_{version}/cohort", hospital.root)
    return json.loads((STORED / f"cohort_format_{version}/expected.json").read_bytes())


def as_loaded(hospital):
    cohort, labels = hospital.load(), hospital.labels()
    return {
        name: {
            "centre": row[CENTRE_COLUMNS].tolist(),
            "diameter_mm": row["diameter_mm"],
            "split": row["split"],
            "classes": sorted(one for one in cohort.label_set.class_names if row[one] == 1),
            "labels": sorted(labels[name]),
        }
        for name, row in cohort.rows.iterrows()
    }


def repoint(hospital):
    for table in ("nodules", "nodules.unplaced"):
        with editing(hospital.root / f"{table}.csv") as rows:
            rows["image"] = rows["image"].str.replace("/srv/ris/example", str(hospital.example))


@pytest.mark.parametrize("version", range(4, FORMAT_VERSION + 1))
def test_a_stored_cohort_opens_with_every_decision_in_force(hospital, version):
    frozen = thaw(hospital, version)
    repoint(hospital)
    assert as_loaded(hospital) == frozen


@pytest.mark.parametrize(("version", "has_moved"), [(4, True), (4, False), (5, True)])
def test_a_stored_cohort_grows(hospital, version, has_moved):
    frozen = thaw(hospital, version)
    if version == 4 and has_moved:  # A decision outlasts its unplaced row too.
        keep_rows(hospital.root / "nodules.unplaced.csv", "report_id != '101-2024-01-04'")
    if not has_moved:
        repoint(hospital)
    hospital.take_next_month()
    if has_moved:
        hospital.take(STORED / f"cohort_format_{version}/ris.csv")
    grown = as_loaded(hospital)
    assert {name: grown.get(name) for name in frozen} == frozen
    assert not {"101-2024-01-04-2", "4203-2"} & {*grown}
    assert grown["103-2024-01-06-2"]["labels"] == ["solid"]
    assert Path(hospital.load().rows.at["4203-1", "image"]).is_dir()


def test_an_anonymised_cohort_of_format_4_is_not_emptied(hospital, capsys):
    thaw(hospital, 4)
    repoint(hospital)
    for table in ("nodules", "nodules.unplaced", "reports"):
        with editing(hospital.root / f"{table}.csv") as rows:
            rows["patient_id"] = "9" + rows["patient_id"]
    later = hospital.example / "next_month"
    arguments = hospital.arguments(later / "ris.xlsx", later / "dicom")
    assert "import that again with data.dicom_ids=false" in refusal(capsys, *arguments)
