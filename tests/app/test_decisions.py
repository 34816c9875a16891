"""What the queues offer, and what their decisions do to a cohort."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

import nodule_pl
from nodule_pl.cohort.loading import load_cohort, load_reports_only
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.console import showing
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.supervision.label_source import TrainingCohort
from nodule_pl.supervision.sources import PseudoLabels
from nodule_pl.tables.format import TableFormat
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.own_labels import OwnLabeller
from nodule_pl.workflows.jobs import job_for
from tests.helpers import (
    QUICK_TEXT,
    ball,
    config_for,
    drop_columns,
    editing,
    keep_rows,
    run_here,
    write_image,
    write_nodules,
)

PLAIN = "右上葉に12mmの充実性結節を認めます。"
TWO = "右上葉に20mmの充実性結節を認めます。左下葉に10mmのすりガラス結節を認めます。"


def write_reports(root, texts, **columns):
    table = pd.DataFrame({"report_id": [*texts], "text": [*texts.values()], **columns})
    table.to_csv(root / "reports.csv", index=False)
    return root / "reports.csv"


def labels_in(table):
    return load_reports_only(table).reports


@pytest.fixture
def load(cache_dir):
    return lambda root: load_cohort(root, cache_dir)


def test_the_least_certain_come_first_and_only_the_sample_gives_the_accuracy(reviewer, tmp_path):
    texts = {f"r{at}": PLAIN if at % 2 else "雲丹型の充実性結節があります。" for at in range(16)}
    write_reports(tmp_path, texts)
    person, seen = reviewer(tmp_path), []
    while item := person.item("reports"):
        seen.append(item)
        is_changed = not item["sampled"] or len(seen) == 4
        state = person.correct(cavity_present=int(is_changed))
    assert [item["sampled"] for item in seen] == [False, False, False, True] * 4
    confidences = [item["lesions"][0]["confidence"] for item in seen if not item["sampled"]]
    assert confidences == sorted(confidences) != confidences[::-1]
    assert state["recent"] == {"count": 12, "right": 0}
    # Wilson's interval for 3 of 4.
    wanted = {"count": 4, "size": 4, "value": 0.75, "low": 0.301, "high": 0.954}
    assert state["sample"] == pytest.approx(wanted, abs=0.001)


def test_a_large_table_is_not_read_before_the_first_report(reviewer, tmp_path):
    write_reports(tmp_path, {f"r{at}": f"{PLAIN}{at}" for at in range(5000)})
    state = reviewer(tmp_path).state("reports")
    assert state["item"]
    assert state["unread"] > 4500


def test_a_review_outlives_excel_and_can_be_undone(reviewer, tmp_path):
    table = write_reports(
        tmp_path, {"007": f"{PLAIN}\n5〜6年前と同様で、⻑径は不変です。", "008": PLAIN}
    )
    untouched, person = load_reports_only(table).fingerprint, reviewer(tmp_path)
    person.correct("007", spiculated=1)
    assert load_reports_only(table).fingerprint != untouched
    again = person.undo("reports")
    assert (again["item"]["id"], again["draft"][0]["spiculated"]) == ("007", 1)
    assert load_reports_only(table).fingerprint == untouched
    person.correct("007", spiculated=1)
    resaved = pd.read_csv(table)[::-1].assign(メモ="済")
    resaved.to_csv(table, index=False, encoding="cp932", errors="replace", lineterminator="\r\n")
    assert labels_in(table)["spiculated"].dropna().to_dict() == {"7": 1}
    assert person.state("reports")["progress"]["reports"] == [1, 2]


def test_a_changed_text_sets_its_review_aside_and_says_so(reviewer, tmp_path, capsys):
    table, person = write_reports(tmp_path, {"a": PLAIN}), reviewer(tmp_path)
    stale = person.item("reports")
    person.correct(spiculated=1)
    write_reports(tmp_path, {"a": TWO})
    with showing():
        assert not is_labelled(labels_in(table)).any()
    assert "not applied to 1 report, such as a" in capsys.readouterr().out
    assert len(person.item("reports")["lesions"]) == 2
    reply = stale | {"lesions": [stale["lesions"][0]["labels"]]}
    assert person.post("queue/reports", reply=reply).status_code == 409
    write_reports(tmp_path, {"a": PLAIN})
    assert labels_in(table).loc["a", "spiculated"] == 1


def test_the_later_of_table_and_review_wins(reviewer, tmp_path):
    table = write_reports(tmp_path, {"a": PLAIN}, **dict.fromkeys(REPORT_LABELS, 0))
    reviewer(tmp_path).correct(spiculated=1)
    assert labels_in(table).loc["a", ["spiculated", "solid"]].tolist() == [1, 0]
    with editing(table) as cells:
        cells["lobulated"] = "1"
    assert labels_in(table).loc["a", ["spiculated", "lobulated"]].tolist() == [0, 1]


@pytest.mark.parametrize("kept", [1, 60, -1])
def test_a_torn_last_line_loses_nothing_else(reviewer, tmp_path, kept):
    table = write_reports(tmp_path, dict.fromkeys("abc", PLAIN))
    person, log = reviewer(tmp_path, "読影医1"), tmp_path / "decisions.jsonl"
    person.correct("a")
    person.correct("b")
    first, second = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(first + second[:kept])
    whole = ["a", "b"] if kept == -1 else ["a"]
    assert labels_in(table).dropna(subset="solid").index.tolist() == whole
    person.correct("c")
    records = [*map(json.loads, log.read_bytes().splitlines())]
    assert [record["report_id"] for record in records] == [*whole, "c"]
    assert {(record["format_version"], record["by"]) for record in records} == {(5, "読影医1")}


def test_a_second_lesions_correction_reaches_its_own_nodule(reviewer, tmp_path, load):
    write_image(tmp_path / "a.nii", ball())
    row = {"image": "a.nii", "x_lps": 20, "y_lps": 20, "z_lps": 10, "patient_id": "p"}
    row |= {"report_id": "r", "split": "train"}
    write_nodules(tmp_path, row | {"lesion": 1}, row | {"lesion": 2})
    write_reports(tmp_path, {"r": TWO})
    reviewer(tmp_path).correct(lesion=2, cavity_present=1)
    job = job_for(config_for(f"cache_dir={tmp_path / 'cache'}"), load(tmp_path))
    supplied = PseudoLabels().targets(TrainingCohort.of(job, None))
    assert supplied.targets.values["cavity"].fillna(-1).tolist() == [-1, 1]
    assert "which corrected 1 of them" in " ".join(supplied.notes)


def test_labelling_learns_from_reviews_and_writes_them(reviewer, tmp_path):
    sizes = range(8, 14)
    texts = {f"r{mm}": f"右上葉に{mm}mmの結節を認め、内部にチョーク影を伴います。" for mm in sizes}
    table, person = write_reports(tmp_path, texts), reviewer(tmp_path)
    for name in [*texts][:5]:
        person.correct(name, calcification_present=1)
    output = tmp_path / "labels.csv"
    for _ in range(2):
        files = [f"data.root={tmp_path}", f"input={table}", f"output={output}"]
        run_here("task=label", *files, *QUICK_TEXT, f"cache_dir={tmp_path / 'cache'}")
    labels = pd.read_csv(output)
    assert labels["reviewed"].tolist() == [1, 1, 1, 1, 1, 0]
    assert labels["calcification_present"].all()


def test_the_api_applies_a_cohorts_reviews_to_a_copy_of_its_reports(reviewer, tmp_path, cache_dir):
    table = write_reports(tmp_path, {"a": PLAIN, "b": TWO})
    reviewer(tmp_path).correct("a", spiculated=1)
    settings = [f"data.root={tmp_path}", "text_model=rules", f"cache_dir={cache_dir}"]
    labels = nodule_pl.label_reports(shutil.copy(table, tmp_path / "copy.csv"), *settings)
    assert labels[["reviewed", "spiculated"]].to_numpy().tolist() == [[1, 1], [0, 0]]


def test_no_decision_moves_a_patient(reviewer, located, load):
    before, person = load(located), reviewer(located)
    splits = before.rows.groupby("patient_id")["split"].first()
    for _ in range(3):
        person.place()
    for _ in range(4):
        person.reply("positions", person.item("positions"), verdict="not found")
    rated = {}
    for _ in range(5):
        rated[person.item("images")["id"]] = person.item("images")["split"]
        person.rate(solid="present")
    after = load(located)
    assert len(after.rows) == len(before.rows) + 3 - 4
    known = after.rows[after.rows["patient_id"].isin(splits.index)]
    assert known["split"].tolist() == known["patient_id"].map(splits).tolist()
    assert after.rows.loc[after.rows["solid"] == 1, "split"].to_dict() == rated
    assert {*rated.values()} <= {"val", "test"}
    assert after.split_automatically

    # Without the ratings, this would draw val and test afresh, from the one labelled patient.
    with editing(located / "nodules.csv") as nodules:
        nodules["cavity"] = ["1", *[""] * (len(nodules) - 1)]
    assert load(located).rows.loc[[*rated], "split"].to_dict() == rated


def test_a_placed_nodule_takes_the_split_that_the_table_gives_its_patient(reviewer, located, load):
    with editing(located / "nodules.csv") as nodules:
        nodules["split"] = np.where(
            nodules["patient_id"] == nodules["patient_id"][0], "test", "val"
        )
    with editing(located / "nodules.unplaced.csv") as unplaced:
        moved, alone = unplaced["report_id"][[0, 2]]
    with editing(located / "reports.csv") as reports:
        reports.loc[reports["report_id"] == moved, "patient_id"] = nodules["patient_id"][0].upper()
        reports.loc[reports["report_id"] == alone, "patient_id"] = "new"
    for report in (moved, alone):
        reviewer(located).place(f"{report}-1")
    assert load(located).rows.loc[[f"{moved}-1", f"{alone}-1"], "split"].tolist() == [
        "test",
        "train",
    ]


def test_a_cohort_may_be_placed_wholly_in_review_and_then_moved(reviewer, located, load):
    keep_rows(located / "nodules.csv", "nodule_id == ''")
    person = reviewer(located)
    person.place()
    person.rate(solid="present")
    cohort = load(located)
    assert cohort.nodules["solid"].tolist() == [1]
    assert load(shutil.move(located, located.with_name("moved"))).fingerprint == cohort.fingerprint


def test_a_rejection_outlives_a_spoilt_id_but_not_a_new_position(reviewer, located, load):
    person, count = reviewer(located), len(load(located).rows)
    item = person.item("positions", spot_check=True)
    assert item["sentences"].split()[0] in item["report"]
    person.reply("positions", item, verdict="not found")
    with editing(located / "nodules.csv") as nodules:
        row = nodules["position_confidence"].astype(float).idxmin()
        assert nodules.loc[row, "nodule_id"] == item["id"]
        nodules.loc[row, "nodule_id"] = "Jan-01"
    assert len(load(located).rows) == count - 1
    with editing(located / "nodules.csv") as nodules:
        nodules.loc[row, "x_lps"] = str(float(nodules.loc[row, "x_lps"]) + 2)
    assert len(load(located).rows) == count


def test_a_position_outside_the_scan_or_on_another_nodule_is_refused(reviewer, located):
    with editing(located / "nodules.unplaced.csv") as unplaced:
        unplaced.loc[1] = unplaced.loc[0]
        unplaced.loc[1, "lesion"] = "2"
        unplaced.loc[2, "image"] = "gone.nii"
    person = reviewer(located)
    item = person.place()["item"]
    reply = item | item["candidates"][0] | {"verdict": "placed"}
    assert "already the nodule" in person.post("queue/positions", reply=reply).json["error"]
    reply["centre"] = [9000, 0, 0]
    assert "outside" in person.post("queue/positions", reply=reply).json["error"]
    assert "does not exist" in person.item("positions", skipped=[item["id"]])["fault"]


def test_the_majority_of_sure_raters_decides(reviewer, located, load):
    (located / "reports.csv").unlink()
    (located / "nodules.unplaced.csv").unlink()
    drop_columns(located / "nodules.csv", ["report_id", "lesion"])
    with editing(located / "nodules.csv") as nodules:
        nodules["split"], nodules["cavity"], nodules["irregular"] = "test", "1", "1"
    first, second, third = (reviewer(located, f"reader{number}") for number in (1, 2, 3))
    name = first.item("images")["id"]
    first.rate(spiculated="present", lobulated="present", irregular="unsure")
    second.rate(spiculated="present", lobulated="absent", irregular="unsure")
    third.rate(spiculated="absent", lobulated="unsure", irregular="unsure")
    assert reviewer(located, "READER1").item("images")["id"] != name
    classes = ["spiculated", "lobulated", "irregular", "cavity"]
    assert load(located).rows.loc[name, classes].fillna(-1).tolist() == [1, -1, 1, 0]

    agreement = {row.pop("name"): row for row in first.post("agreement").json["classes"]}
    assert agreement["spiculated"] == pytest.approx({"pairs": 3, "share": 1 / 3, "kappa": -0.5})
    assert agreement["cavity"] == {"pairs": 3, "share": 1, "kappa": None}
    with editing(located / "nodules.csv") as nodules:
        nodules["spiculated"] = "0"
    assert load(located).rows.loc[name, "spiculated"] == 0


def test_another_organs_labels_and_classes(reviewer, liver_cohort, tmp_path, cache_dir):
    cystic = {"affirmed_by": "cystic_present", "words": ["嚢胞"]}
    liver = LabelSet(labels=["cystic_present"], classes={"cystic": cystic, "fatty": {}})
    root = shutil.copytree(liver_cohort, tmp_path / "liver")
    person = reviewer(root, label_set=liver, labeller=OwnLabeller(liver, grammar_of("ja"), None))
    assert person.item("reports", "1")["lesions"][0]["labels"] == {"cystic_present": 1}
    person.correct("1", cystic_present=0)
    person.rate("70", fatty="present")
    cohort = load_cohort(root, cache_dir, TableFormat(label_set=liver))
    assert cohort.reports["cystic_present"].dropna().to_dict() == {"1": 0}
    assert cohort.rows["fatty"].dropna().to_dict() == {"70": 1}


def test_a_nodule_that_a_person_confirmed_is_scored_though_the_network_sees_none(
    reviewer, tmp_path, cache_dir, capsys
):
    write_image(tmp_path / "a.nii", ball())
    on_it = {"image": "a.nii", "x_lps": 20, "y_lps": 20, "z_lps": 10, "patient_id": "p"}
    beside = on_it | {"x_lps": 6, "y_lps": 6, "diameter_mm": 5, "position_confidence": 0.7}
    rows = {"plain": on_it, "confirmed": beside, "doubted": beside | {"y_lps": 34}}
    write_nodules(tmp_path, *(row | {"nodule_id": name} for name, row in rows.items()))
    table, person, cache = tmp_path / "nodules.csv", reviewer(tmp_path), f"cache_dir={cache_dir}"
    person.reply("positions", person.item("positions", "confirmed"), verdict="confirmed")
    model, cohort = nodule_pl.load_model(), nodule_pl.load_cohort(tmp_path, cache)
    cohort.rows.filter(regex="^(?!seen_)|person").to_csv(saved := tmp_path / "saved.csv")
    for nodules in (table, cohort.rows, saved):
        scores = model.predict(nodules, cache).set_index("nodule_id")
        assert {*scores["solid"].dropna().index} == {"plain", "confirmed"}
    assert {*nodule_pl.load_cohort(cohort.rows, cache).nodules.index} == {"plain", "confirmed"}

    with editing(table) as cells:
        cells["split"], cells["solid"] = "val", ["1", "0", "0"]
    files = [f"input={table}", f"output={tmp_path / 'local.pt'}"]
    run_here("task=calibrate", *files, "labels.min_per_value=1", cache)
    assert "Calibration on 2 nodules" in capsys.readouterr().out
