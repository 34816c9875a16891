import shutil

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from tests.helpers import QUIET, predictions, refusal, run_here, runs_in


@pytest.fixture(scope="module")
def folds(quick, tmp_path_factory):
    """Two folds of two seeds of one method, and of one seed of another."""
    folder = tmp_path_factory.mktemp("folds")
    sweep = ["-m", *quick, "trainer.max_epochs=1", "data.folds=2", "data.fold=range(2)"]
    run_here(*sweep, f"output_dir={folder}", "seed=0,1")
    run_here(*sweep, f"output_dir={folder}", "experiment=combined")
    return folder


def test_compare_pools_each_seeds_folds_and_leaves_the_test_split_alone(folds, cohort_root):
    run_here("task=compare", f"output_dir={folds}", "data.folds=2", "compare.examples=0", *QUIET)
    nodules = pd.read_csv(cohort_root / "nodules.csv", index_col="nodule_id")
    truth = nodules.query("split != 'test'")["solid"].dropna()
    aucs = []
    for seed in (0, 1):
        scores = pd.concat(map(predictions, folds.rglob(f"proposed-fold*-seed{seed}")))["solid"]
        assert sorted(scores.index) == sorted(truth.index)
        aucs.append(roc_auc_score(truth, scores[truth.index]))
    found = pd.read_csv(folds / "estimates.csv", index_col=["method", "model", "class", "figure"])
    pooled = found["value"].to_dict()["proposed", "network", "solid", "auc"]
    assert pooled == pytest.approx(sum(aucs) / 2)
    assert pd.read_csv(folds / "report_files" / "table_main.csv")["seeds"].tolist() == [2, 1]
    assert f"in 2 folds, on {len(truth)} nodules" in (folds / "report.html").read_text("utf-8")


def test_no_fold_trains_on_a_nodule_that_it_scores(folds):
    for run in runs_in(folds):
        trained = pd.read_csv(run / "training_labels.csv")["nodule_id"]
        splits = pd.read_csv(run / "cohort_rows.csv", index_col="nodule_id")["split"]
        assert {*splits[trained]} == {"train"}
        assert {*splits[predictions(run).index]} == {"test"}


def test_missing_folds_are_named(folds, quick, tmp_path, capsys):
    shutil.copytree(next(folds.rglob("proposed-fold0-seed1")), tmp_path / "a" / "b" / "run")
    message = refusal(capsys, "task=compare", f"output_dir={tmp_path}")
    assert "proposed, seed 1, is missing fold 1 of 2" in message
    assert "'data.fold=range(5)'" in refusal(capsys, *quick, "data.folds=5", "data.fold=5")
    assert "needs data.folds=" in refusal(capsys, *quick, "data.fold=0")
