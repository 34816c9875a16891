"""What the labeller's confidence does to the loss, and to the truth of a test."""

from math import log
from unittest.mock import patch

import pandas as pd
import pytest
import torch
from sklearn.metrics import roc_auc_score

import nodule_pl
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.labels.lung import IMAGE_CLASSES, REPORT_LABELS
from nodule_pl.supervision.label_source import TrainingCohort, supplied_by
from nodule_pl.supervision.references import reference_for
from nodule_pl.supervision.report_labels import ReportReader
from nodule_pl.training.losses import bootstrapping_loss
from nodule_pl.workflows.jobs import job_for
from tests.helpers import (
    CommandFailedError,
    config_for,
    editing,
    keep_rows,
    metrics_of,
    predictions,
    run_here,
    runs_in,
)

LABELLER = f"labeller._target_={__name__}.AsWritten"


class AsWritten:
    """Reads such a report as "solid 0.6": a label and a confidence."""

    def read(self, texts):
        words = map(str.split, texts)
        return [[{"labels": [label], "confidence": float(sure)}] for label, sure, *_ in words]


def write_reports(root, split, texts, by_a_person=()):
    """Gives the first nodules of the split these reports, and no other nodule of it any label."""
    with editing(root / "nodules.csv") as nodules:
        rows = nodules.index[nodules["split"] == split]
        nodules.loc[rows, ["report_id", *IMAGE_CLASSES]] = ""
        chosen = rows[: len(texts)]
        nodules.loc[chosen, "report_id"] = names = [f"{split}-{row}" for row in chosen]
    added = pd.DataFrame({"report_id": names, "text": texts})
    for row in by_a_person:
        added.loc[row, REPORT_LABELS] = [str(int(name == "solid")) for name in REPORT_LABELS]
    reports = pd.read_csv(root / "reports.csv", dtype=str)
    kept = reports[reports["report_id"].isin(nodules["report_id"])]
    pd.concat([kept, added]).to_csv(root / "reports.csv", index=False)
    return nodules.loc[chosen, "nodule_id"].tolist()


def job_of(root, *settings):
    return job_for(config_for(LABELLER, *settings), load_cohort(root, root.parent))


@pytest.mark.parametrize(
    ("settings", "weights"),
    [
        (["experiment=manual"], [0.95, 0.6, 1]),
        (["experiment=proposed"], [0.95, 0.6, 0.5]),
        (["labels.weigh_by_confidence=false"], [1, 1, 1]),
        (["recipe=paper"], [1, 1, 1]),
    ],
)
def test_the_weighted_loss_worked_by_hand(own_cohort, settings, weights):
    texts = ["solid 0.95", "ground_glass 0.6", "solid 0.2"]
    names = write_reports(own_cohort, "train", texts, by_a_person=[2])
    job = job_of(own_cohort, *settings)
    targets = supplied_by(job.experiment.sources[0], TrainingCohort.of(job, None)).targets
    values, given = (
        torch.tensor(table.loc[names, ["solid", "cavity"]].to_numpy(), dtype=torch.float)
        for table in (targets.values, targets.weights)
    )
    scores = torch.tensor([[0.8, 0.9], [0.3, 0.9], [0.4, 0.9]])
    loss = bootstrapping_loss(scores.logit(), values, given, beta=1)
    by_hand = -(weights[0] * log(0.8) + weights[1] * log(0.7) + weights[2] * log(0.4)) / 3
    assert loss.item() == pytest.approx(by_hand)


def test_doubt_lowers_the_weight_of_silence_too(own_cohort):
    names = write_reports(own_cohort, "train", ["spiculated 1", "solid 0.6"])
    job = job_of(own_cohort, "labels.min_per_value=1")
    targets = ReportReader(job).by_model(job.cohort.split("train")).targets(job.settings.labels)
    assert targets.weights.loc[names, "spiculated"].tolist() == [1, 0.5 * 0.6]


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ([], [True, False, True, True]),
        (["labels.min_truth_confidence=1"], [False, False, False, True]),
        (["recipe=paper"], [True] * 4),
    ],
)
def test_a_doubtful_label_is_no_truth_unless_a_person_gave_it(own_cohort, settings, kept):
    texts = ["solid 0.9", "solid 0.74", "ground_glass 0.75", "solid 0.5"]
    names = write_reports(own_cohort, "test", texts, by_a_person=[3])
    reference = reference_for("test", ReportReader(job_of(own_cohort, *settings)))
    assert reference.truth.loc[names].notna().any(axis=1).tolist() == kept
    assert reference.doubtful_nodules == (left_out := kept.count(False))
    assert (f"{3 * left_out} labels of {left_out} nodule" in reference.notes[0]) == bool(left_out)


def test_runs_say_what_was_left_out_and_are_compared_on_one_truth(
    own_cohort, quick, tmp_path, capsys
):
    write_reports(own_cohort, "train", ["solid 0.9", "ground_glass 0.7"] * 10)
    write_reports(own_cohort, "val", ["solid 0.6", "ground_glass 0.6"])
    texts = ["solid 0.9", "ground_glass 0.9"] * 5 + ["solid 0.6", "ground_glass 0.6"] * 2
    plain = write_reports(own_cohort, "test", texts)[:10]
    output_dir = f"output_dir={(runs := tmp_path / 'runs')}"
    arguments = [*quick, LABELLER, f"data.root={own_cohort}", output_dir]
    run_here(*arguments)
    assert "Left out as doubtful: 12 labels of 4 nodules" in capsys.readouterr().out
    (strict,) = runs_in(runs)
    comparing = ["task=compare", output_dir, "compare.examples=0", "wandb.mode=disabled"]
    run_here(*comparing)
    report = (runs / "report.html").read_text(encoding="utf-8")
    assert "The labels of 4 test nodules were left out" in report
    assert "4 test nodules that were read with a confidence below 0.75" in report

    evaluating = [strict, own_cohort, "trust_code=true", output_dir]
    assert nodule_pl.evaluate(*evaluating).metrics["auc"] == metrics_of(strict)["auc"]
    everything = nodule_pl.evaluate(*evaluating, "labels.min_truth_confidence=0")
    assert everything.metrics["scored_nodules"] == 14

    run_here(*arguments, "labels.min_truth_confidence=0")
    (lenient,) = {*runs_in(runs)} - {strict, *runs_in(runs / "evaluations")}
    assert metrics_of(lenient)["test_counts"]["solid"] == {"positives": 7, "negatives": 7}
    tables = nodule_pl.compare("compare.across=labels.min_truth_confidence", *comparing[1:])
    on_plain = [
        (
            roc_auc_score([1, 0] * 5, plain_scores["solid"])
            + roc_auc_score([0, 1] * 5, plain_scores["ground_glass"])
        )
        / 2
        for plain_scores in (predictions(run).loc[plain] for run in (strict, lenient))
    ]
    assert sorted(tables["main"].iloc[:, -1].astype(float)) == pytest.approx(
        sorted(on_plain), abs=0.0006
    )
    assert "without 12 others" in (runs / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("settings", "is_said"),
    [
        ([], True),
        (["labels.min_truth_confidence=0.6"], False),
        (["labels.weigh_by_confidence=false"], False),
    ],
)
def test_weighting_is_mentioned_where_some_labels_are_doubtful(own_cohort, settings, is_said):
    write_reports(own_cohort, "train", ["solid 0.95", "ground_glass 0.6", "solid 0.75"])
    job = job_of(own_cohort, *settings)
    notes = supplied_by(job.experiment.sources[0], TrainingCohort.of(job, None)).notes
    expected = "Confidence weights the training labels. It is below 0.75 for 1 of 3 nodules."
    assert [note for note in notes if "Confidence" in note] == [expected] * is_said


def test_a_run_with_no_truth_left_says_so_first_and_blocks_no_other(
    own_cohort, quick, tmp_path, capsys
):
    for split, pairs in {"train": 10, "val": 1, "test": 3}.items():
        write_reports(own_cohort, split, ["solid 0.7", "ground_glass 0.7"] * pairs)
    output_dir = f"output_dir={tmp_path / 'runs'}"
    arguments = [*quick, LABELLER, f"data.root={own_cohort}", output_dir]
    warning = "No test AUC can be measured: labels.min_truth_confidence=0.75 leaves out"
    run_here("task=check", *arguments)
    assert warning in capsys.readouterr().out
    stopping_at_training = patch("nodule_pl.workflows.train.fit", side_effect=KeyboardInterrupt)
    with stopping_at_training, pytest.raises(CommandFailedError):
        run_here(*arguments)
    assert warning in capsys.readouterr().out
    run_here(*arguments)
    assert "It is below 0.75 for 20 of 20 nodules" in capsys.readouterr().out

    comparing = [output_dir, "compare.examples=0", "compare.resamples=100", "wandb.mode=disabled"]
    reason = "no test AUC: labels.min_truth_confidence=0.75 left out the labels of 6 test nodules"
    with pytest.raises(nodule_pl.InputError, match=reason):
        nodule_pl.compare(*comparing)
    run_here("task=train_text", "text_model=rules", output_dir, "wandb.mode=disabled")
    assert "text_f1" in nodule_pl.compare(*comparing, verbose=True)
    assert reason in capsys.readouterr().out
    run_here(*arguments, "labels.min_truth_confidence=0.7")
    assert "can be measured" not in capsys.readouterr().out
    tables = nodule_pl.compare("compare.across=labels.min_truth_confidence", *comparing)
    assert tables["main"].iloc[:, 0].tolist() == ["labels.min_truth_confidence=0.7"]


@pytest.mark.slow
def test_folds_are_pooled_on_one_truth(own_cohort, quick, tmp_path):
    texts = ["solid 0.9", "ground_glass 0.9"] * 20 + ["solid 0.6", "ground_glass 0.6"] * 3
    for split, its_texts in {"train": texts, "val": [], "test": []}.items():
        write_reports(own_cohort, split, its_texts)
    keep_rows(own_cohort / "nodules.csv", "report_id != ''")
    output_dir = f"output_dir={tmp_path / 'runs'}"
    swept = ["data.folds=2", "data.fold=0,1", "labels.min_truth_confidence=0.75,0"]
    run_here("-m", *quick, LABELLER, f"data.root={own_cohort}", output_dir, *swept)
    settings = [output_dir, "compare.examples=0", "wandb.mode=disabled"]
    nodule_pl.compare("compare.across=labels.min_truth_confidence", *settings)
    methods = (tmp_path / "runs" / "report_files" / "methods.txt").read_text(encoding="utf-8")
    assert "in 2 folds, on 40 nodules" in methods
    assert "on which all of the runs agreed" in methods
