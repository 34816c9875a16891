import errno
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
import SimpleITK as sitk
from sklearn.metrics import roc_auc_score

import nodule_pl
from nodule_pl.cohort.overlap import KnownPatients
from nodule_pl.runs.learned_from import LearnedFrom, write_learned_from
from nodule_pl.runs.results import find_studies
from nodule_pl.sources.synthetic.cohort import write_cohort
from nodule_pl.sources.synthetic.settings import SyntheticSettings
from tests.helpers import (
    QUIET,
    REPOSITORY,
    drop_columns,
    editing,
    keep_rows,
    metrics_of,
    only_run,
    predictions,
    refusal,
    run_here,
)


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    """Other people, with ids of their own and no split. Read only."""
    root = tmp_path_factory.mktemp("hospital") / "乙病院"
    write_cohort(root, SyntheticSettings(nodules=60, seed=7))
    drop_columns(root / "nodules.csv", ["split"])
    for name in ("nodules.csv", "reports.csv"):
        with editing(root / name) as table:
            table["patient_id"] = "B" + table["patient_id"]
    return root


@pytest.fixture
def other(hospital, tmp_path):
    return shutil.copytree(hospital, tmp_path / "other")


@pytest.fixture
def evaluate(cache_dir, tmp_path):
    def arguments(model, root, *settings):
        places = [f"cache_dir={cache_dir}", f"output={tmp_path / 'out'}", "compare.examples=0"]
        return ["task=evaluate", f"model={model}", f"data.root={root}", *places, *QUIET, *settings]

    return arguments


def first_of(root, split):
    return pd.read_csv(root / "nodules.csv").query("split == @split").iloc[0]


def set_first_row(root, **cells):
    with editing(root / "nodules.csv") as nodules:
        nodules.loc[0, [*cells, "report_id", "location"]] = [*map(str, cells.values()), "", ""]


def test_another_cohort_gets_scores_tables_and_a_page(finished_run, other, evaluate, tmp_path):
    with editing(other / "nodules.csv") as nodules:
        nodules["性別"], nodules["manufacturer"] = ["男", "女"] * 30, "<script>=1"
    paired = nodules.query("report_id != ''").iloc[0]
    (other / "left_out.csv").write_text(
        "what,id,reason\nreport,r1,/home/tanaka/ct is gone\nreport,r2,no date\nstudy,s1,no report\n"
    )
    (other / "nodules.unplaced.csv").write_text(
        f"report_id,lesion,reason\nr1,1,gone\n{paired['report_id']},2,"
        "it gave the same nodule as secret-1\n"
    )
    run_here(*evaluate(finished_run, other))
    out, truth = tmp_path / "out", pd.read_csv(other / "nodules.csv", index_col="nodule_id")
    scores, labelled = predictions(out), truth.dropna(subset="solid")
    expected = nodule_pl.load_model(finished_run).predict(other / "nodules.csv", threads=1)
    assert scores["solid"].tolist() == pytest.approx(expected["solid"].tolist(), abs=1e-4)
    metrics = metrics_of(out)
    area = roc_auc_score(labelled["solid"], scores.loc[labelled.index, "solid"])
    low, high = metrics["auc_interval"]["solid"]
    assert metrics["auc"]["solid"] == pytest.approx(area)
    assert low <= area <= high
    assert metrics["not_checked"] == []

    flow = pd.read_csv(out / "report_files" / "table_flow.csv", keep_default_na=False)
    counts = dict(zip(flow["detail"], flow["number"], strict=True))
    assert counts["CT studies excluded for having no report: 1"] == (
        len(pd.read_csv(other / "reports.csv")) + 2
    )
    for reason in ["no date", "its scan could not be read or searched"]:
        assert counts[reason] == 1
    assert counts["another report names the same nodule"] == 1
    assert flow["number"].iloc[-1] == len(labelled)
    facts = pd.read_csv(out / "report_files" / "table_characteristics.csv", index_col=0)["test"]
    assert facts["sex: female"].startswith(f"{(labelled['性別'] == '女').sum()} (")
    page = (out / "report.html").read_text(encoding="utf-8")
    assert f"The test set had {len(labelled)} nodules" in page
    assert "&lt;script&gt;=1" in page
    assert not any(private in page for private in ["<script", "tanaka", "secret", "patient-000"])
    assert find_studies(tmp_path) == []


def test_a_runs_own_cohort_is_scored_on_its_test_split(
    finished_run, cohort_root, cache_dir, tmp_path
):
    settings = {"cache_dir": cache_dir, "output_dir": tmp_path, "threads": 1}
    found = nodule_pl.evaluate([finished_run] * 2, cohort_root, "compare.examples=0", **settings)
    for key in ("auc", "auc_interval", "at_threshold"):
        assert found.metrics[key] == metrics_of(finished_run)[key]
    assert found.report.is_relative_to(tmp_path / "evaluations")
    for split in ("all", "val"):
        with pytest.raises(nodule_pl.InputError, match="has a scan that the model trained on"):
            nodule_pl.evaluate(finished_run, cohort_root, f"evaluate.split={split}", **settings)


def test_an_id_in_any_spelling_is_refused_unless_it_is_another_hospitals(
    finished_run, cohort_root, other, evaluate, tmp_path, capsys
):
    known = first_of(cohort_root, "val")["patient_id"]
    set_first_row(other, patient_id=known.upper().replace("-000", " "))
    message = refusal(capsys, *evaluate(finished_run, other))
    assert "nodules.csv, row 2: this patient has an id" in message
    assert not (tmp_path / "out").exists()
    way_on = message.partition(" add '")[2].partition("'")[0]
    run_here(*evaluate(finished_run, other, way_on))
    assert "Ids were not compared" in metrics_of(tmp_path / "out")["not_checked"][0]
    assert "Correct it" in refusal(
        capsys, *evaluate(finished_run, other, "evaluate.other_hospitals=x")
    )


def test_a_cropped_copy_of_a_scan_is_refused_under_any_id(
    finished_run, cohort_root, other, evaluate, capsys
):
    known = first_of(cohort_root, "train")
    sitk.WriteImage(sitk.ReadImage(cohort_root / known["image"])[2:-1, 1:-2], other / "copy.nrrd")
    set_first_row(other, image="copy.nrrd", **known[["x_lps", "y_lps", "z_lps", "diameter_mm"]])
    elsewhere = f'evaluate.other_hospitals=["{cohort_root.name}"]'
    assert "row 2: this patient has a scan" in refusal(
        capsys, *evaluate(finished_run, other, elsewhere)
    )


def test_the_starting_models_and_the_extra_cohorts_patients_count_too(
    finished_run, cohort_root, own_cohort, hospital, quick, evaluate, tmp_path, capsys
):
    keep_rows(own_cohort / "nodules.csv", "split == 'test'")
    (own_cohort / "reports.csv").unlink()
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules["split"] = "train"
    settings = [one for one in quick if not one.startswith(("image.patch", "data.root"))]
    cohorts = [f"data.root={own_cohort}", f"data.extra_root={hospital}"]
    run_here(*settings, *cohorts, f"model={finished_run}", f"output_dir={tmp_path / 'tuned'}")
    tuned = only_run(tmp_path / "tuned")
    assert "in the cohort 乙病院" in refusal(capsys, *evaluate(tuned, hospital))
    message = refusal(capsys, *evaluate(tuned, cohort_root, "evaluate.split=val"))
    assert f"in the cohort {cohort_root.name}" in message
    assert b"synthetic-patient" not in (tuned / "model.pt").read_bytes()
    assert b"syntheticpatient" not in (tuned / "model.pt").read_bytes()


def test_a_run_with_no_record_is_checked_against_its_cohort(
    finished_run, cohort_root, evaluate, tmp_path, capsys
):
    run = shutil.copytree(finished_run, tmp_path / "run")
    (run / "model.patients.json").unlink()
    assert "has a scan" in refusal(capsys, *evaluate(run, cohort_root, "evaluate.split=val"))


def test_old_runs_and_bare_models_say_what_could_not_be_checked(
    finished_run, hospital, evaluate, tmp_path, capsys
):
    (old,) = REPOSITORY.glob("tests/stored/format_1/*/*/proposed-seed0")
    both = f"[{old},{shutil.copy(finished_run / 'model.pt', tmp_path)}]"
    assert "has an id" in refusal(capsys, *evaluate(both, hospital))  # Its nodules' ids are alike.
    run_here(*evaluate(both, hospital, "evaluate.other_hospitals=synthetic"))
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "scans and val split could not be checked" in page
    assert "came with no record of its patients" in page
    assert metrics_of(tmp_path / "out")["checked"] == []


def test_a_record_of_ids_alone_is_enough(finished_run, hospital, evaluate, tmp_path, capsys):
    model = tmp_path / "local.pt"
    shutil.copy(finished_run / "model.pt", model)
    known = KnownPatients.with_ids("public", ["bsynthetic_patient_3"])
    write_learned_from(model, LearnedFrom(patients=(known,)))
    assert "row 5: this patient has an id" in refusal(capsys, *evaluate(model, hospital))
    model.with_suffix(".patients.json").write_text(json.dumps({"format_version": 4, "patients": 1}))
    assert "is damaged" in refusal(capsys, *evaluate(model, hospital))


def test_mistakes_get_a_short_message(finished_run, other, evaluate, capsys):
    assert "needs data.root=" in refusal(capsys, "task=evaluate", f"model={finished_run}")
    arguments = evaluate(finished_run, other)
    assert "name a folder" in refusal(capsys, *arguments, "output=scores.csv")
    assert "will not be replaced" in refusal(capsys, *arguments, f"output={finished_run}")
    assert "does not use" in refusal(capsys, *arguments, f"data.extra_root={other}")
    keep_rows(other / "nodules.csv", "solid == '1'")
    drop_columns(
        other / "nodules.csv", [name for name in metrics_of(finished_run)["auc"] if name != "solid"]
    )
    assert "no class with both a 1 and a 0" in refusal(capsys, *arguments)
    with editing(other / "nodules.csv") as nodules:
        nodules["split"] = "train"
    assert "evaluate.split=all" in refusal(capsys, *arguments)


def test_an_evaluation_that_fails_while_saving_leaves_the_earlier_one_whole(
    finished_run, hospital, cohort_root, evaluate, tmp_path, monkeypatch, capsys
):
    def saved():
        return {
            file: file.read_bytes() for file in (tmp_path / "out").glob("*.*") if file.is_file()
        }

    def replace_until_full(source, target, replace=Path.replace):
        if source.name == "report.html" and target.parent.name == "files":
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(source, target)

    run_here(*evaluate(finished_run, hospital))
    earlier = saved()
    monkeypatch.setattr(Path, "replace", replace_until_full)
    assert "No space" in refusal(capsys, *evaluate(finished_run, cohort_root))
    assert saved() == earlier
