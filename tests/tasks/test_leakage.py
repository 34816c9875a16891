"""One rule on overlap, one meaning of a cohort's table, and one truth, for every command."""

import json
import shutil

import pandas as pd
import pytest

import nodule_pl
from nodule_pl.cohort.for_scoring import read_for_scoring
from nodule_pl.cohort.identity import patient_key
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.decisions import LesionReview, Placing, Rating, ReportReview
from nodule_pl.cohort.review.reviewed_reports import standing_reviews
from nodule_pl.console import showing
from nodule_pl.labels.lung import IMAGE_CLASSES, REPORT_LABELS
from nodule_pl.sources.synthetic.cohort import write_cohort
from nodule_pl.sources.synthetic.settings import SyntheticSettings
from nodule_pl.tables.format import AS_FOUND
from nodule_pl.workflows.leakage import rows_for_figures
from tests.helpers import (
    QUICK,
    QUIET,
    config_for,
    drop_columns,
    editing,
    keep_rows,
    metrics_of,
    only_run,
    predictions,
    refusal,
    run_here,
    write_nodules,
)

# With so few, silence counts as absence in a small test split too.
BY_REPORTS = [setting.replace("min_per_value=3", "min_per_value=1") for setting in QUICK]
FIGURES = ("auc", "auc_interval", "test_counts", "scored_against")


@pytest.fixture(scope="module")
def reported(cohort_root, tmp_path_factory):
    """With reports, and neither image labels nor splits. Read only."""
    root = shutil.copytree(cohort_root, tmp_path_factory.mktemp("reported") / "cohort")
    keep_rows(root / "nodules.csv", "report_id != ''")
    drop_columns(root / "nodules.csv", ["split", *IMAGE_CLASSES])
    return root


@pytest.fixture(scope="module")
def trained(cache_dir, tmp_path_factory):
    def run(root, *settings):
        output_dir = tmp_path_factory.mktemp("runs")
        run_here(
            *settings, f"data.root={root}", f"cache_dir={cache_dir}", f"output_dir={output_dir}"
        )
        return only_run(output_dir)

    return run


@pytest.fixture(scope="module")
def run_by_reports(trained, reported):
    return trained(reported, *BY_REPORTS)


@pytest.fixture
def evaluated(cache_dir, tmp_path):
    settings = [f"cache_dir={cache_dir}", f"output_dir={tmp_path}", "compare.examples=0"]
    return lambda run, root, *more: nodule_pl.evaluate(run, root, *settings, *more, threads=1)


@pytest.fixture
def calibrated_on(cache_dir, tmp_path):
    """The patients that the new model's record gains."""

    def calibrate(table, *settings):
        files = [f"input={table}", f"output={tmp_path / 'local.pt'}", f"cache_dir={cache_dir}"]
        run_here("task=calibrate", *files, "labels.min_per_value=1", "threads=1", *settings)
        return {*json.loads((tmp_path / "local.patients.json").read_bytes())["patients"][-1]["ids"]}

    return calibrate


def about(row):
    place = tuple(float(row[name]) for name in ("x_lps", "y_lps", "z_lps"))
    return {"by": "r", "nodule_id": row.name, "report_id": "", "lesion": "", "seen_at": place}


def labelled_patients(rows):
    return {*map(patient_key, rows.dropna(subset="solid")["patient_id"])}


def test_a_cohorts_table_is_scored_as_review_left_it(tmp_path, capsys):
    table = write_nodules(tmp_path, *[{"image": "a.nii"}] * 3) / "nodules.csv"
    log, known = DecisionLog(tmp_path), {"by": "r", "report_id": "", "lesion": ""}
    row = known | {"seen_at": (0, 0, 0)}
    scan = {"patient_id": "new", "image": "a.nii", "series": ""}
    placed = scan | {"verdict": "placed", "centre_lps_mm": (5, 0, 0), "diameter_mm": 8}
    log.add(Placing(**row, **scan, nodule_id="0", verdict="not found"))
    log.add(Placing(**row, **placed, nodule_id="1"))
    log.add(Placing(**known, **placed, nodule_id="added", seen_at=None))
    log.add(Rating(**row, nodule_id="2", split="test", in_table={}, classes={"solid": "present"}))
    with showing(True):
        rows = read_for_scoring(table, AS_FOUND).set_index("nodule_id")
    assert rows["x_lps"].to_dict() == {"1": 5, "2": 0, "added": 5}
    assert rows["solid"].dropna().to_dict() == {"2": 1}
    assert rows["split"].isin(["train", "val", "test"]).all()
    assert "rejected 1" in capsys.readouterr().out
    copy = read_for_scoring(shutil.copy(table, tmp_path / "copy.csv"), AS_FOUND)
    assert copy[["x_lps", "split"]].to_numpy().tolist() == [[0, ""]] * 3


def test_only_a_cohorts_own_reports_have_its_reviews(tmp_path):
    lesions = [LesionReview(described="", labels={}, suggested={})]
    review = {"report_id": "r", "text_digest": "", "in_table": {}, "sampled": False}
    DecisionLog(tmp_path).add(ReportReview(by="r", lesions=lesions, **review))
    assert len(standing_reviews(tmp_path / "Reports.xlsx")) == 1
    assert standing_reviews(tmp_path / "others.csv") == []


def test_figures_leave_out_whole_patients_known_by_scan_or_by_id(
    finished_run, own_cohort, cohort_root, cache_dir
):
    with editing(own_cohort / "nodules.csv") as nodules:
        labelled = nodules[nodules["solid"] != ""]
        learned = labelled.index[labelled["split"] != "test"]
        by_id, by_other_scan, *unseen = labelled.index[labelled["split"] == "test"]
        nodules.loc[by_id, "patient_id"] = nodules.loc[0, "patient_id"].upper()
        nodules.loc[learned, "patient_id"] = "renamed" + learned.astype(str)
        nodules.loc[by_other_scan, "patient_id"] = nodules.loc[learned[0], "patient_id"]
    rows = read_for_scoring(own_cohort / "nodules.csv", AS_FOUND).set_index("nodule_id")
    elsewhere = f'evaluate.other_hospitals=["{cohort_root.name}"]'
    for settings, expected in [([], unseen), ([elsewhere], [by_id, *unseen])]:
        config = config_for(f"cache_dir={cache_dir}", *settings)
        kept, notes = rows_for_figures(config, [finished_run / "model.pt"], rows)
        assert kept.index.tolist() == nodules.loc[expected, "nodule_id"].tolist()
        assert f"leaves out {len(labelled) - len(expected)} of {len(labelled)}" in notes[-1]


def test_fine_tuning_refuses_an_equal_id_unless_it_is_another_hospitals(
    finished_run, own_cohort, cohort_root, cache_dir, tmp_path, capsys
):
    keep_rows(own_cohort / "nodules.csv", "report_id == ''")
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules.loc[nodules["split"].eq("test").idxmax(), "patient_id"] = "synthetic-patient-0"
    settings = [f"model={finished_run}", f"data.root={own_cohort}", "experiment=supervised", *QUIET]
    settings += [f"cache_dir={cache_dir}", f"output_dir={tmp_path}", "trainer.max_steps=1"]
    settings += ["labels.min_per_value=2", "baselines.trees=1"]
    assert "this patient has an id" in refusal(capsys, *settings)
    run_here(*settings, f'evaluate.other_hospitals=["{cohort_root.name}"]')
    assert "Ids were not compared" in " ".join(metrics_of(only_run(tmp_path))["notes"])


def test_calibration_spares_an_automatic_test_split_and_obeys_review(
    own_cohort, calibrated_on, cache_dir
):
    drop_columns(own_cohort / "nodules.csv", ["split"])
    rows = load_cohort(own_cohort, cache_dir).rows
    spared = rows[rows["split"] != "test"]
    rejected = spared.dropna(subset="solid").iloc[0]
    scan = {"patient_id": "", "image": "", "series": ""}
    DecisionLog(own_cohort).add(Placing(**about(rejected), **scan, verdict="not found"))
    expected = labelled_patients(spared.drop(rejected.name))
    assert calibrated_on(own_cohort / "nodules.csv") == expected < labelled_patients(rows)


def test_a_copy_with_no_splits_calibrates_a_run_on_its_val_patients(
    finished_run, own_cohort, calibrated_on
):
    rows = pd.read_csv(own_cohort / "nodules.csv")
    rows.drop(columns="split").to_csv(table := own_cohort / "labelled.csv", index=False)
    expected = labelled_patients(rows[rows["split"] == "val"])
    assert calibrated_on(table, f"model={finished_run}") == expected


def test_a_table_made_for_calibration_is_used_whole_and_then_never_tested(
    own_cohort, calibrated_on, evaluated, tmp_path
):
    rows = pd.read_csv(own_cohort / "nodules.csv").query("split == 'test'")
    rows.drop(columns="split").to_csv(table := own_cohort / "labelled.csv", index=False)
    assert calibrated_on(table) == labelled_patients(rows)
    with pytest.raises(nodule_pl.InputError, match="was chosen on, in the cohort labelled"):
        evaluated(tmp_path / "local.pt", own_cohort)


@pytest.mark.parametrize("how", ["rated", "typed"])
def test_one_image_label_does_not_become_the_test_set(
    reported, run_by_reports, trained, cache_dir, tmp_path, how
):
    root = shutil.copytree(reported, tmp_path / "cohort")
    row = load_cohort(root, cache_dir).split("test").iloc[0]
    if how == "rated":
        answers = {"split": "test", "in_table": {}, "classes": {"solid": "present"}}
        DecisionLog(root).add(Rating(**about(row), **answers))
    else:
        with editing(root / "nodules.csv") as nodules:
            nodules.loc[nodules["nodule_id"] == row.name, "solid"] = "1"
    before, after = metrics_of(run_by_reports), metrics_of(trained(root, *BY_REPORTS))
    assert [after[key] for key in FIGURES] == [before[key] for key in FIGURES]
    assert "The image labels of 1 nodule were not used" in " ".join(after["notes"])


@pytest.mark.parametrize(
    ("language", "text_model"), [("ja", "hybrid"), ("ja", "svm"), ("en", "rules")]
)
def test_evaluation_against_reports_gives_the_figures_of_training(
    trained, evaluated, tmp_path, language, text_model
):
    write_cohort(root := tmp_path / "cohort", SyntheticSettings(nodules=100), language)
    keep_rows(root / "nodules.csv", "report_id != ''")
    drop_columns(root / "nodules.csv", ["split", *IMAGE_CLASSES])
    with editing(root / "reports.csv") as reports:
        reports.loc[reports["report_id"].str.endswith("-report"), REPORT_LABELS] = ""
    run = trained(root, *BY_REPORTS, f"data.language={language}", f"text_model={text_model}")
    found = evaluated(run, root, "evaluate.split=test").metrics
    assert found["mean_auc"] is not None
    assert [found[key] for key in FIGURES] == [metrics_of(run)[key] for key in FIGURES]


def test_a_run_is_scored_on_its_own_test_patients_however_the_cohort_is_now_divided(
    finished_run, own_cohort, evaluated
):
    drop_columns(own_cohort / "nodules.csv", ["split"])
    found = evaluated(finished_run, own_cohort, "evaluate.split=test")
    assert found.scores.index.equals(predictions(finished_run).index)
    assert found.metrics["auc"] == metrics_of(finished_run)["auc"]


def test_a_runs_own_rows_restore_its_division(finished_run, own_cohort, cache_dir, capsys):
    named = load_cohort(own_cohort, cache_dir).rows["split"]
    drop_columns(own_cohort / "nodules.csv", ["split"])
    settings = [f"model={finished_run}", f"data.root={own_cohort}", f"cache_dir={cache_dir}"]
    assert "cohort_rows.csv will do" in refusal(capsys, *settings, *QUIET)
    shutil.copy(finished_run / "cohort_rows.csv", own_cohort / "splits.csv")
    assert load_cohort(own_cohort, cache_dir).rows["split"].equals(named)
