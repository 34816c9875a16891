import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import torch

from nodule_pl.labels.lung import IMAGE_CLASSES
from tests.helpers import (
    REPOSITORY,
    STORED_MODEL,
    ball,
    drop_columns,
    editing,
    keep_rows,
    metrics_of,
    predictions,
    refusal,
    run_here,
    write_image,
)

PLACE = ["x_lps", "y_lps", "z_lps", "diameter_mm"]


@pytest.fixture
def test_table(own_cohort):
    keep_rows(own_cohort / "nodules.csv", "split == 'test'")
    return own_cohort / "nodules.csv"


def test_a_moved_run_reproduces_its_predictions(finished_run, test_table, tmp_path, capsys):
    moved, output = shutil.copytree(finished_run, tmp_path / "実験 [1]"), tmp_path / "結果 (1).csv"
    run_here("task=predict", f"model={moved}", f"input={test_table}", f"output={output}")
    places = pd.read_csv(test_table)[PLACE]
    expected = pd.read_csv(finished_run / "predictions.csv").join(places).assign(status="ok")
    pd.testing.assert_frame_equal(pd.read_csv(output), expected, atol=1e-6)
    assert f"{metrics_of(finished_run)['mean_auc']:.3f}" in capsys.readouterr().out


@pytest.mark.parametrize("splits", [["val"], ["val", "test"]])
def test_no_figure_comes_from_patients_that_the_model_learned_from(
    finished_run, own_cohort, cache_dir, tmp_path, capsys, splits
):
    keep_rows(table := own_cohort / "nodules.csv", f"split in {[*splits, 'train']} and solid != ''")
    learned_from = (pd.read_csv(table)["split"] != "test").sum()
    drop_columns(table, ["split"])
    files = [f"input={table}", f"output={tmp_path / 'a.csv'}", f"cache_dir={cache_dir}"]
    run_here("task=predict", f"model={finished_run}", *files, "review.nodules=0")
    assert pd.read_csv(tmp_path / "a.csv")["solid"].notna().all()
    printed = capsys.readouterr().out
    assert f"leaves out {learned_from} of" in printed
    means = re.findall(r"mean of \d+ +([\d.]+)", printed)
    assert means == [f"{metrics_of(finished_run)['mean_auc']:.3f}"] * ("test" in splits)


def test_new_nodules_need_no_patient_split_or_label(finished_run, test_table, tmp_path, capsys):
    drop_columns(test_table, ["patient_id", "split", "report_id", *IMAGE_CLASSES])
    with editing(test_table) as nodules:
        nodules["nodule_id"] = [f"{number:03}" for number in range(len(nodules), 0, -1)]
    output = tmp_path / "scores.csv"
    run_here("task=predict", f"model={finished_run}", f"input={test_table}", f"output={output}")
    assert pd.read_csv(output, dtype=str)["nodule_id"].tolist() == nodules["nodule_id"].tolist()
    assert "AUC" not in capsys.readouterr().out


@pytest.mark.parametrize("form", ["[{0}0, {0}1]", "{0}0,{0}1,{0}0", "{0}*"])
def test_several_runs_are_averaged(sweep, test_table, tmp_path, form):
    runs, output = sorted(sweep.rglob("proposed-seed?")), tmp_path / "scores.csv"
    model = form.format(runs[0].with_name("proposed-seed"))
    run_here("task=predict", f"model={model}", f"input={test_table}", f"output={output}")
    expected = pd.concat(map(predictions, runs)).groupby(level=0).mean().assign(status="ok")
    found = pd.read_csv(output, index_col=0).drop(columns=PLACE)
    pd.testing.assert_frame_equal(found, expected, atol=1e-6)


def test_models_with_other_patches_are_averaged_too(finished_run, test_table, tmp_path):
    (old,) = REPOSITORY.glob("tests/stored/format_1/*/*/proposed-seed0")
    scores = []
    for model in (old, f"{old},{finished_run}"):
        run_here(
            "task=predict", f"model={model}", f"input={test_table}", f"output={tmp_path}/a.csv"
        )
        scores.append(pd.read_csv(tmp_path / "a.csv", index_col=0)["solid"])
    expected = (scores[0] + predictions(finished_run)["solid"]) / 2
    assert scores[1].tolist() == pytest.approx(expected.tolist(), abs=1e-6)
    assert pd.read_csv(tmp_path / "a.calls.csv")["solid"].isna().all()


def test_calibrated_classes_get_calls_and_the_others_a_note(
    finished_run, test_table, tmp_path, capsys
):
    line = {"solid": {"slope": 2, "intercept": 0, "threshold": 0.3}}
    scores = []
    for calibration in ({}, line):
        model = torch.load(finished_run / "model.pt") | {"calibration": calibration}
        torch.save(model, tmp_path / "model.pt")
        run_here(
            "task=predict", f"model={tmp_path}", f"input={test_table}", f"output={tmp_path}/a.csv"
        )
        scores.append(pd.read_csv(tmp_path / "a.csv")["solid"])
    raw, calibrated = scores
    assert calibrated.tolist() == pytest.approx(
        (raw**2 / (raw**2 + (1 - raw) ** 2)).tolist(), abs=1e-6
    )
    called = pd.read_csv(tmp_path / "a.calls.csv").dropna(axis="columns")
    assert list(called) == ["nodule_id", "solid"]
    assert called["solid"].tolist() == (calibrated >= 0.3).tolist()
    printed = capsys.readouterr().out
    assert "Scores are uncalibrated" in printed
    assert "Scores for " in printed


def test_the_input_is_never_overwritten(finished_run, test_table, capsys):
    arguments = [f"model={finished_run}", f"input={test_table}", f"output={test_table}"]
    assert "would overwrite the input" in refusal(capsys, "task=predict", *arguments)


@pytest.mark.parametrize(("contents", "message"), [(None, "holds no model.pt"), (b"x", "damaged")])
def test_a_folder_without_a_whole_model_is_refused(test_table, tmp_path, capsys, contents, message):
    if contents:
        (tmp_path / "model.pt").write_bytes(contents)
    arguments = [f"model={tmp_path}", f"input={test_table}", f"output={tmp_path / 'out.csv'}"]
    assert message in refusal(capsys, "task=predict", *arguments)
    assert not (tmp_path / "out.csv").exists()


def test_one_unreadable_scan_does_not_lose_the_other_rows(
    finished_run, test_table, tmp_path, capsys
):
    with editing(test_table) as nodules:
        nodules.loc[0, ["nodule_id", "image"]] = ["<i>lost</i>", "gone.nii"]
        nodules.loc[2, "nodule_id"] = "<i>kept</i>"
    cut_short = test_table.parent / nodules.loc[1, "image"]
    cut_short.write_bytes(cut_short.read_bytes()[:1000])
    arguments = [f"model={finished_run}", f"input={test_table}", f"output={tmp_path / 'out.csv'}"]
    message = refusal(capsys, "task=predict", *arguments)
    assert "scores of 2 nodules empty" in message
    assert "row 2: the image" in message
    scores, expected = (
        pd.read_csv(file)["solid"]
        for file in (tmp_path / "out.csv", finished_run / "predictions.csv")
    )
    assert scores[:2].isna().all()
    assert scores[2:].tolist() == pytest.approx(expected[2:].tolist(), abs=1e-6)
    page = (tmp_path / "out.review.html").read_text(encoding="utf-8")
    assert page.count("<img") == 13
    assert "&lt;i&gt;kept" in page


@pytest.mark.parametrize("share", [0.1, 0.5, 0.8, 0.98])
def test_a_model_with_a_stretch_of_zeros_is_refused(
    finished_run, test_table, tmp_path, capsys, share
):
    saved = bytearray((finished_run / "model.pt").read_bytes())
    start = int(share * (len(saved) - 4096))
    saved[start : start + 4096] = bytes(4096)
    (tmp_path / "model.pt").write_bytes(saved)
    arguments = [f"model={tmp_path}", f"input={test_table}", f"output={tmp_path / 'out.csv'}"]
    assert "is damaged" in refusal(capsys, "task=predict", *arguments)


def test_a_wildcard_skips_an_unfinished_run_and_says_so(finished_run, test_table, tmp_path, capsys):
    shutil.copytree(finished_run, tmp_path / "proposed-seed0")
    (tmp_path / "proposed-seed1").mkdir()
    arguments = [f"model={tmp_path}/proposed-*", f"input={test_table}", f"output={tmp_path}/a.csv"]
    run_here("task=predict", *arguments)
    printed = capsys.readouterr().out
    assert "proposed-seed1, which is unfinished" in printed
    assert "Scored 15 nodules with 1 model" in printed


def test_no_patch_is_written_anywhere(finished_run, test_table, tmp_path, monkeypatch):
    monkeypatch.delattr("numpy.save")
    monkeypatch.setattr("nodule_pl.workflows.predict.ROWS_AT_ONCE", 4)
    output = tmp_path / "a.csv"
    run_here("task=predict", f"model={finished_run}", f"input={test_table}", f"output={output}")
    expected = predictions(finished_run)["solid"].tolist()
    assert pd.read_csv(output)["solid"].tolist() == pytest.approx(expected, abs=1e-6)


def test_every_mark_is_scored_where_a_row_names_none(tmp_path, capsys):
    """The third label marks plain lung."""
    balls = [ball(diameter=size, seed=size) for size in (15, 11, 0)]
    write_image(tmp_path / "ct.nii", np.concatenate(balls, axis=2))
    labels = [value * (balls[at] > -400) for value, at in ((2, 0), (5, 1), (9, 1))]
    write_image(tmp_path / "mask.nii", np.concatenate(labels, axis=2).astype(np.uint8))
    (tmp_path / "in.csv").write_text(
        "nodule_id,image,mask,mark,solid,x_ras,y_ras,z_ras\n"
        "all,ct.nii,mask.nii,,1,,,\none,ct.nii,mask.nii,5,,,,\nrough,ct.nii,,,,-22,-19,10\n"
    )
    files = [f"input={tmp_path / 'in.csv'}", f"output={tmp_path / 'out.csv'}"]
    assert "row 2: all/9: no nodule" in refusal(
        capsys, "task=predict", f"model={STORED_MODEL}", *files
    )
    found = pd.read_csv(tmp_path / "out.csv", index_col=0)
    assert found["solid"].notna().to_dict() == {
        **dict.fromkeys(["all/2", "all/5", "one", "rough"], True),
        "all/9": False,
    }
    expected = [[20, 20, 10, 15], [61, 20, 10, 11], [102, 20, 10, 11], [61, 20, 10, 11]]
    np.testing.assert_allclose(found[PLACE][:4], expected, atol=1)
    *centre, diameter_mm = found.loc["rough", PLACE]
    assert (centre, diameter_mm) == (
        pytest.approx([20, 20, 10], abs=1),
        pytest.approx(15, rel=0.25),
    )


def test_scoring_imports_nothing_that_only_training_needs(cohort_root, tmp_path):
    files = [f"input={cohort_root / 'nodules.csv'}", f"output={tmp_path / 'scores.csv'}"]
    command = [sys.executable, "-X", "importtime", "-m", "nodule_pl", "task=predict", *files]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "torch" in imported
    assert not imported & {"pytorch_lightning", "monai", "sklearn", "torchmetrics", "wandb"}
