import json
import signal
import subprocess
import time

import pandas as pd
import pytest
import torch

from nodule_pl.labels.lung import IMAGE_CLASSES
from tests.helpers import (
    METHODS,
    QUICK,
    REPOSITORY,
    command,
    keep_rows,
    metrics_of,
    only_run,
    predictions,
    refusal,
    run_command,
    run_here,
    runs_in,
    wandb_file,
    wandb_records,
)

pytestmark = pytest.mark.slow


def by_name(output_dir):
    return {run.name: run for run in runs_in(output_dir)}


def assert_same_results(output_dir, reference, names):
    runs, expected = by_name(output_dir), by_name(reference)
    assert sorted(runs) == names
    for name, run in runs.items():
        for file in ("predictions.csv", "history.csv", "metrics.json"):
            assert (run / file).read_bytes() == (expected[name] / file).read_bytes()


def test_the_methods_differ_in_their_labels_and_not_in_their_steps(sweep):
    runs = {method: by_name(sweep)[f"{method}-seed0"] for method in METHODS}
    labels = {
        method: pd.read_csv(run / "training_labels.csv", index_col="nodule_id")[IMAGE_CLASSES]
        for method, run in runs.items()
    }
    paired, labelled = labels["proposed"].index, labels["supervised"].index
    assert (len(labelled), len(labels["self_training"])) == (15, 80)
    assert not paired.isin(labelled).any()
    assert set(labels["combined"].index) >= {*paired, *labelled}
    weights = [torch.load(run / "model.pt")["weights"] for run in runs.values()]
    assert {int(each["head.standardise.0.num_batches_tracked"]) for each in weights} == {10}


def test_manual_uses_the_reports_own_labels(sweep, cohort_root):
    reports = pd.read_csv(cohort_root / "reports.csv", index_col="report_id")
    labels = pd.read_csv(by_name(sweep)["manual-seed0"] / "training_labels.csv")
    assert (labels["solid"] == 1).tolist() == (
        reports["solid"][labels["nodule_id"] + "-report"] == 1
    ).tolist()


def test_self_training_learns_what_the_supervised_run_of_its_seed_sees(
    sweep, cohort_root, tmp_path
):
    runs, output = by_name(sweep), tmp_path / "scores.csv"
    teacher, table = tmp_path / "uncalibrated.pt", cohort_root / "nodules.csv"
    torch.save(torch.load(runs["supervised-seed1"] / "model.pt") | {"calibration": {}}, teacher)
    run_here("task=predict", f"model={teacher}", f"input={table}", f"output={output}", "threads=1")
    labels = pd.read_csv(runs["self_training-seed1"] / "pseudo_labels.csv", index_col="nodule_id")
    scores = pd.read_csv(output, index_col="nodule_id").loc[labels.index, IMAGE_CLASSES]
    assert (labels[IMAGE_CLASSES] == 1).equals(scores > 0.5)


def test_wandb_has_one_run_per_job_with_its_aucs_and_nothing_about_patients(sweep, cohort_root):
    runs = runs_in(sweep)
    assert len(runs) == 10
    for run in runs:
        records, metrics = list(wandb_records(wandb_file(run))), metrics_of(run)
        summary = {
            each.key: json.loads(each.value_json) for r in records for each in r.summary.update
        }
        assert {name: summary[f"test/auc/{name}"] for name in IMAGE_CLASSES} == metrics["auc"]
        opened = next(record.run for record in records if record.HasField("run"))
        assert (opened.job_type, opened.run_group) == (
            metrics["experiment"],
            "/".join(run.parts[-3:-1]),
        )
        assert "image.optimiser.batch_size" in {each.key for each in opened.config.update}
        assert [record.exit.exit_code for record in records if record.HasField("exit")] == [0]
        assert len(list(run.glob("wandb/offline-run-*/files/media/table/test/*.json"))) == 2
        stored = b"".join(file.read_bytes() for file in run.glob("wandb/**/*") if file.is_file())
        for private in ["synthetic-patient", "synthetic-000", "結節", str(cohort_root)]:
            assert private.encode() not in stored


def test_a_crashed_job_is_closed_as_failed(quick, tmp_path, capsys):
    arguments = [
        "experiment=supervised",
        "image.optimiser.learning_rate=1e30",
        "wandb.mode=offline",
    ]
    assert "The loss became" in refusal(capsys, *quick, *arguments, f"output_dir={tmp_path}")
    (run,) = tmp_path.rglob("supervised-seed0")
    records = wandb_records(wandb_file(run))
    assert [record.exit.exit_code for record in records if record.HasField("exit")] == [1]
    assert not runs_in(tmp_path)


def test_a_failed_job_does_not_lose_the_others(quick, own_cohort, tmp_path, capsys):
    keep_rows(own_cohort / "nodules.csv", "report_id == ''")
    arguments = [
        "experiment=proposed,supervised",
        f"data.root={own_cohort}",
        f"output_dir={tmp_path}",
    ]
    others = [each for each in quick if not each.startswith("data.root")]
    assert "needs train nodules with a report_id" in refusal(capsys, "-m", *others, *arguments)
    assert only_run(tmp_path).name == "supervised-seed0"


def test_a_killed_sweep_resumes_to_the_same_results(quick, tmp_path):
    arguments = [
        "-m",
        *quick,
        "experiment=supervised",
        "seed=0,1",
        "trainer.max_epochs=12",
        "wandb.mode=offline",
    ]
    run_here(*arguments, f"output_dir={tmp_path / 'undisturbed'}")
    arguments.append(f"output_dir={tmp_path / 'killed'}")
    with subprocess.Popen(
        command(*arguments), cwd=REPOSITORY, stdout=subprocess.DEVNULL
    ) as process:
        while process.poll() is None and not list(tmp_path.glob("killed/*/*/*seed1/resume.ckpt")):
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL

    printed = run_command(*arguments).stdout
    assert "supervised-seed0 is already finished" in printed
    assert "Resuming after epoch" in printed
    assert_same_results(
        tmp_path / "killed", tmp_path / "undisturbed", ["supervised-seed0", "supervised-seed1"]
    )
    records = wandb_records(wandb_file(by_name(tmp_path / "killed")["supervised-seed1"]))
    logged = [item.nested_key or [item.key] for record in records for item in record.history.item]
    assert sum(list(key) == ["train/loss"] for key in logged) == 12


def test_joblib_gives_the_same_results_and_does_shared_work_once(sweep, cohort_root, tmp_path):
    arguments = ["experiment=proposed,combined,self_training,supervised", "hydra/launcher=local"]
    printed = run_command(
        "-m", *QUICK, *arguments, f"data.root={cohort_root}", f"output_dir={tmp_path}"
    ).stdout
    names = ["combined-seed0", "proposed-seed0", "self_training-seed0", "supervised-seed0"]
    assert_same_results(tmp_path, sweep, names)
    work = ["Looking at nodules", "Cutting patches", "Training the image model"]
    assert [printed.count(each) for each in work] == [1, 0, 4]


def test_submitit_gives_the_same_results(sweep, quick, tmp_path):
    arguments = ["experiment=proposed,self_training", "hydra/launcher=submitit_local"]
    run_command("-m", *quick, *arguments, f"output_dir={tmp_path}")
    assert_same_results(
        tmp_path, sweep, ["proposed-seed0", "self_training-seed0", "supervised-seed0"]
    )


def test_the_slurm_launcher_is_ready_to_requeue():
    shown = run_command("hydra/launcher=slurm", "--cfg", "hydra", "-p", "hydra.launcher").stdout
    assert "SlurmLauncher" in shown
    assert "max_num_timeout: 20" in shown


def test_two_ddp_processes_score_each_test_nodule_once(sweep, quick, tmp_path):
    arguments = [
        "experiment=supervised",
        "trainer.devices=2",
        "trainer.strategy=ddp",
        "wandb.mode=offline",
    ]
    assert run_command(*quick, *arguments, f"output_dir={tmp_path}").stderr == ""
    run, single = only_run(tmp_path), by_name(sweep)["supervised-seed0"]
    assert predictions(run).index.equals(predictions(single).index)
    assert metrics_of(run)["test_counts"] == metrics_of(single)["test_counts"]
    # 80 nodules in steps of 2 × 16 make three steps an epoch.
    assert torch.load(run / "model.pt")["weights"]["head.standardise.0.num_batches_tracked"] == 6
    assert b"train/loss" in wandb_file(run).read_bytes()


@pytest.mark.parametrize("method", ["supervised", "manual"])
def test_a_method_without_its_labels_says_what_it_needs(
    quick, own_cohort, tmp_path, capsys, method
):
    keep_rows(own_cohort / "nodules.csv", "report_id != '' or split != 'train'")
    pd.read_csv(own_cohort / "reports.csv").iloc[:, :3].to_csv(
        own_cohort / "reports.csv", index=False
    )
    arguments = [f"experiment={method}", f"data.root={own_cohort}", f"output_dir={tmp_path}"]
    assert f"experiment={method} needs train nodules" in refusal(capsys, *quick, *arguments)


def test_a_joblib_worker_can_run_ddp(quick, tmp_path):
    arguments = ["experiment=supervised", "hydra/launcher=local", "trainer.devices=2"]
    run_command("-m", *quick, *arguments, f"output_dir={tmp_path}")
    weights = torch.load(only_run(tmp_path) / "model.pt")["weights"]
    assert weights["head.standardise.0.num_batches_tracked"] == 6
