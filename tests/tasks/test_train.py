import json
import re
import resource
import shutil
import subprocess
from collections import Counter

import pandas as pd
import pytest
import torch
import yaml
from sklearn.metrics import roc_auc_score

from nodule_pl.cohort import survey
from nodule_pl.labels.lung import IMAGE_CLASSES, REPORT_LABELS
from nodule_pl.scans.nifti import Nifti
from tests.helpers import (
    QUICK,
    REPOSITORY,
    command,
    drop_columns,
    editing,
    keep_rows,
    metrics_of,
    only_run,
    predictions,
    refusal,
    run_command,
    run_here,
    runs_in,
)


def test_the_aucs_follow_from_the_predictions(finished_run, cohort_root):
    truth = pd.read_csv(cohort_root / "nodules.csv", index_col="nodule_id").query("split == 'test'")
    scores, metrics = predictions(finished_run), metrics_of(finished_run)
    assert (list(scores.index), list(scores)) == (list(truth.index), IMAGE_CLASSES)
    assert (metrics["format_version"], metrics["experiment"], metrics["seed"]) == (5, "proposed", 0)
    assert 0 < len(metrics["learned_classes"]) < 11
    for name, auc in metrics["auc"].items():
        if name not in metrics["learned_classes"]:
            assert auc is None
            assert scores[name].isna().all()
        elif truth[name].nunique() == 1:
            assert auc is None
        else:
            assert auc == pytest.approx(roc_auc_score(truth[name], scores[name]))


def test_the_baselines_aucs_follow_from_their_scores(finished_run):
    scores = pd.read_csv(finished_run / "baselines.csv", index_col=["baseline", "nodule_id"])
    truth, metrics = pd.read_csv(finished_run / "test_nodules.csv"), metrics_of(finished_run)
    for name in ("trees", "diameter"):
        expected = roc_auc_score(truth["solid"], scores.loc[name, "solid"])
        assert metrics["baselines"][name]["auc"]["solid"] == pytest.approx(expected)


def test_the_image_model_holds_no_id_path_or_text(finished_run, cohort_root):
    stored = (finished_run / "model.pt").read_bytes()
    for private in ["synthetic-", "結節", cohort_root.name, str(finished_run.parents[2])]:
        assert private.encode() not in stored


def test_filling_keeps_what_reports_state_and_adds_weak_labels(finished_run, quick, tmp_path):
    run_here(*quick, "experiment=filled", f"output_dir={tmp_path}")
    stated, filled = (
        pd.read_csv(run / "training_labels.csv", index_col="nodule_id").dropna(subset="solid")
        for run in (finished_run, runs_in(tmp_path)[0])
    )
    columns = ["solid", "solid_weight"]
    assert (filled.loc[stated.index, columns] == stated[columns]).all(axis=None)
    assert len(filled) == 65 > len(stated)
    assert filled.drop(stated.index)["solid_weight"].between(0, 0.25).all()


def test_the_folder_records_how_the_run_was_made(finished_run):
    assert yaml.safe_load((finished_run / "config.yaml").read_bytes())["trainer"]["max_epochs"] == 2
    provenance = json.loads((finished_run / "provenance.json").read_bytes())
    assert provenance["versions"]["torch"] == torch.__version__
    assert (provenance["device"], provenance["precision"]) == ("cpu", "32-true")
    labels = pd.read_csv(finished_run / "pseudo_labels.csv")
    assert len(labels) == 65
    assert labels["solid"].notna().equals(labels["solid_confidence"].between(0, 1))


def test_a_new_process_with_nothing_cached_repeats_a_seed_exactly_and_quietly(
    finished_run, cohort_root, tmp_path
):
    done = run_command(
        *QUICK, f"data.root={cohort_root}", f"output_dir={tmp_path}", "wandb.mode=offline"
    )
    run = only_run(tmp_path)
    assert predictions(run).equals(predictions(finished_run))
    assert run.parts[-3:] == finished_run.parts[-3:]
    assert done.stderr == ""
    for expected in [
        "Device cpu, precision 32-true.",
        "not measured",
        "say nothing about patients",
        str(run),
    ]:
        assert expected in done.stdout


def test_another_seed_gives_other_predictions(finished_run, quick, tmp_path):
    run_here(*quick, "seed=1", f"output_dir={tmp_path}")
    assert not predictions(only_run(tmp_path)).equals(predictions(finished_run))


@pytest.mark.usefixtures("finished_run")
def test_changed_settings_get_a_new_folder_but_reuse_the_text_model(quick, tmp_path, capsys):
    for beta in (0.9, 1, 1):
        run_here(*quick, "text_model=han_sa", f"image.beta={beta}", f"output_dir={tmp_path}")
    printed = capsys.readouterr().out
    assert len(runs_in(tmp_path)) == 2
    assert "Reusing the text model" in printed
    assert printed.count("Training the text model") <= printed.count("already finished") == 1


def test_changed_reports_retrain_the_text_model(quick, own_cohort, tmp_path, capsys):
    keep_rows(own_cohort / "reports.csv", "not report_id.str.contains('text') and index > 0")
    keep_rows(own_cohort / "nodules.csv", "index > 0")
    run_here(*quick, "text_model=han_sa", f"data.root={own_cohort}", f"output_dir={tmp_path}")
    printed = capsys.readouterr().out
    assert "Training the text model" in printed
    assert "no labelled reports of its own" in printed


def test_a_cohort_without_image_labels_is_scored_against_reports(
    quick, own_cohort, tmp_path, capsys
):
    keep_rows(own_cohort / "nodules.csv", "report_id != ''")
    drop_columns(own_cohort / "nodules.csv", ["split", *IMAGE_CLASSES])
    run_here(*quick, f"data.root={own_cohort}", f"output_dir={tmp_path}")
    run = only_run(tmp_path)
    assert "held-out patients' report labels" in capsys.readouterr().out
    assert metrics_of(run)["mean_auc"] is not None
    assert metrics_of(run)["calibration"] == {}
    assert "Scores are uncalibrated" in metrics_of(run)["notes"][-1]
    trained_on = pd.read_csv(run / "training_labels.csv")["nodule_id"]
    assert not trained_on.isin(predictions(run).index).any()


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("trainer.max_epoch=1", "trainer.max_epoch cannot"),
        ("trainer.max_epochs=-1", "sets no limit"),
        ("trainer.max_epochs=ten", "trainer.max_epochs=ten is not a value"),
        ("trainer.max_time=1", "DD:HH:MM:SS"),
        ("trainer.precision=bf16-true", "Name 32-true, bf16-mixed"),
        ("trainer.accumulate_grad_batches=0", "is not a value"),
        ("trainer.devices=[1]", "finds no CUDA GPU"),
        ("trainer.accelerator=mps", "wrong gradients"),
        ("labels.min_per_value=99", "No class has"),
    ],
)
def test_a_run_that_cannot_train_leaves_no_folder(quick, tmp_path, capsys, argument, message):
    assert message in refusal(capsys, *quick, argument, f"output_dir={tmp_path}")
    assert not list(tmp_path.rglob("proposed-seed0"))


def test_the_papers_recipe_takes_real_steps_at_full_size(tmp_path):
    run_here(
        "recipe=paper",
        "data.synthetic.nodules=20",
        "text.builtin_reports=800",
        "text.han_sa.epochs=4",
        "text.han_sa.optimiser.batch_size=16",
        "labels.min_per_value=1",
        "image.optimiser.batch_size=2",
        "trainer.max_steps=2",
        "trainer.limit_val_batches=0",
        "wandb.mode=disabled",
        f"output_dir={tmp_path}",
    )
    run = only_run(tmp_path)
    model = torch.load(run / "model.pt", weights_only=True)
    assert model["settings"]["patch"]["shape"] == (96, 128, 128)
    assert model["weights"]["layers.conv4.1.norm.num_batches_tracked"] == 2
    assert 0 < pd.read_csv(run / "history.csv")["train/loss"].item() < 11
    assert (
        predictions(run)[["spiculated", "lobulated", "pleural_indentation"]].isna().all(axis=None)
    )


def test_the_image_model_learns_from_reports_and_not_from_shuffled_ones(cache_dir, tmp_path):
    means = {}
    for shuffle in (False, True):
        run_here(
            *QUICK,
            "text_model=rules",
            "data.synthetic.nodules=400",
            "trainer.max_epochs=6",
            "trainer.limit_val_batches=0",
            f"labels.shuffle={shuffle}",
            f"cache_dir={cache_dir}",
            f"output_dir={tmp_path / str(shuffle)}",
        )
        metrics = metrics_of(only_run(tmp_path / str(shuffle)))
        means[shuffle] = metrics["mean_auc"]
    assert means[False] > 0.7
    assert means[True] == pytest.approx(0.5, abs=0.15)


def test_an_extra_cohort_with_no_reports_adds_its_image_labels(quick, own_cohort, tmp_path):
    keep_rows(own_cohort / "nodules.csv", "report_id == '' and split == 'train'")
    (own_cohort / "reports.csv").unlink()
    run_here(
        *quick, "experiment=combined", f"data.extra_root={own_cohort}", f"output_dir={tmp_path}"
    )
    trained_on = pd.read_csv(only_run(tmp_path) / "training_labels.csv")["nodule_id"]
    assert trained_on.str.startswith("cohort/").sum() == 15


@pytest.mark.parametrize(
    "arguments",
    [
        ["trainer.gradient_clip_val=1", "trainer.precision=bf16-mixed"],
        ["trainer.max_epochs=-1", "trainer.max_steps=7"],
        ["trainer.max_epochs=-1", "image.optimiser.schedule=constant", "image.patience=1"],
        ["trainer.max_time=00:01:00:00"],
    ],
    ids=" ".join,
)
def test_other_trainer_settings_give_a_model(quick, tmp_path, arguments):
    run_here(*quick, "experiment=supervised", *arguments, f"output_dir={tmp_path}")
    assert predictions(only_run(tmp_path))["solid"].between(0, 1).all()


def test_proposed_says_that_it_does_not_train_on_corrections(quick, own_cohort, tmp_path, capsys):
    with editing(own_cohort / "reports.csv") as reports:
        reports["reviewed"] = ["1"] * 2 + ["0"] * (len(reports) - 2)
        reports.loc[0, REPORT_LABELS] = "1"
    run_here(*quick, "text_model=rules", f"data.root={own_cohort}", f"output_dir={tmp_path}")
    printed = capsys.readouterr().out
    assert "The own labels of 2 paired reports are not trained on" in printed
    assert "experiment=manual" in printed


def test_whatever_is_damaged_in_the_cache_is_made_again(finished_run, quick, cache_dir, tmp_path):
    cache = shutil.copytree(cache_dir, tmp_path / "cache", ignore=shutil.ignore_patterns("cohorts"))
    for number, file in enumerate(
        [*cache.rglob("*.npy"), *cache.rglob("*.json"), *cache.rglob("*.pt")]
    ):
        saved = file.read_bytes()
        file.write_bytes(saved[:-300] + (bytes(200) + saved[-100:]) * (number % 2))
    run_here(*quick, f"cache_dir={cache}", f"output_dir={tmp_path / 'runs'}")
    assert predictions(only_run(tmp_path / "runs")).equals(predictions(finished_run))


def test_a_full_disk_gets_one_line(quick, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    arguments = [*quick, "experiment=supervised", "image.patch.shape=[4,18,18]"]
    done = subprocess.run(
        command(*arguments, f"output_dir={tmp_path}"),
        cwd=REPOSITORY,
        preexec_fn=limit_files,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert re.fullmatch(r"Error: No space is left to write .*\n", done.stderr)


def test_a_finished_run_with_a_damaged_model_does_not_pass(finished_run, quick, tmp_path, capsys):
    runs = shutil.copytree(finished_run.parents[2], tmp_path / "runs")
    (only_run(runs) / "model.pt").write_bytes(b"PK")
    assert "model.pt is damaged" in refusal(capsys, *quick, f"output_dir={runs}")


@pytest.mark.parametrize("scans_per_worker", [10, 1000])
def test_each_scan_is_read_once_whether_in_processes_or_not(
    finished_run, quick, tmp_path, monkeypatch, capsys, scans_per_worker
):
    reads, read = Counter(), Nifti.read
    monkeypatch.setattr(survey, "SCANS_PER_WORKER", scans_per_worker)
    monkeypatch.setattr(survey, "default_threads", lambda: 2)
    monkeypatch.setattr(Nifti, "read", lambda *given: reads.update([given[0].path]) or read(*given))
    run_here(*quick, f"cache_dir={tmp_path / 'cache'}", f"output_dir={tmp_path / 'runs'}")
    assert [*reads.values()] == ([] if scans_per_worker == 10 else [1] * 100)
    assert "Cutting patches" not in capsys.readouterr().out
    assert predictions(only_run(tmp_path / "runs")).equals(predictions(finished_run))
