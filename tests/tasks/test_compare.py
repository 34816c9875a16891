import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest
from scipy.stats import ttest_ind

from nodule_pl.analysis.comparison import Comparison
from nodule_pl.pages.baseline_section import against_trees
from nodule_pl.pages.examples import choose_examples
from nodule_pl.runs.results import find_studies
from tests.helpers import (
    REPOSITORY,
    config_for,
    editing,
    metrics_of,
    refusal,
    run_here,
    runs_in,
    wandb_file,
)

pytestmark = pytest.mark.slow

HOSTILE = "<script>=施設&$x_1$"


@pytest.fixture
def runs(sweep, tmp_path):
    return shutil.copytree(sweep, tmp_path / "runs", ignore=shutil.ignore_patterns("wandb"))


@pytest.fixture(scope="module")
def compared(sweep, quick, tmp_path_factory):
    """The sweep, one run on half of the patients, and a column of the user's."""
    folder = tmp_path_factory.mktemp("compared") / "runs"
    shutil.copytree(sweep, folder, ignore=shutil.ignore_patterns("wandb"))
    run_here(*quick, "train_fraction=0.5", f"output_dir={folder}")
    for run in runs_in(folder):
        with editing(run / "test_nodules.csv") as nodules:
            nodules["施設"] = [HOSTILE, "=1+1", "乙病院"] * 5
    run_here("task=compare", f"output_dir={folder}", "compare.by=[施設]", "compare.examples=2")
    return folder


def test_the_t_tests_agree_with_scipy(compared):
    logged = [metrics_of(run) for run in runs_in(compared) if "fraction" not in run.name]
    tests = pd.read_csv(compared / "t_tests.csv")
    assert len(tests[["method_a", "method_b"]].drop_duplicates()) == 10
    for test in tests[tests["sd_a"] * tests["sd_b"] > 0].itertuples():
        a, b = (
            [
                pd.Series(run["auc"])[test.classes.split("|")].mean()
                for run in logged
                if run["experiment"] == method
            ]
            for method in (test.method_a, test.method_b)
        )
        assert test.p_value == pytest.approx(ttest_ind(a, b).pvalue)
    assert (tests["interval_low"] <= tests["interval_high"]).all()


def test_each_network_is_tested_against_the_baselines_of_its_own_labels(compared):
    logged = [metrics_of(run) for run in runs_in(compared) if "fraction" not in run.name]
    tests = pd.read_csv(compared / "baseline_tests.csv")
    assert len(tests[["method_a", "method_b"]].drop_duplicates()) == 10
    for test in tests.itertuples():
        own = [run for run in logged if run["experiment"] == test.method_a]
        network, baseline = (
            pd.DataFrame(each["auc"] for each in side)[test.classes.split("|")].mean(axis=None)
            for side in (own, [run["baselines"][test.method_b] for run in own])
        )
        assert test.difference == pytest.approx(network - baseline, abs=1e-9)
    assert (tests["interval_high"] > tests["interval_low"]).any()


def test_the_page_is_self_contained_and_keeps_text_as_text(compared):
    page = (compared / "report.html").read_text(encoding="utf-8")
    sources = re.findall(r'(?:src="|href="|url\()(.{5})', page)
    assert sources == ["data:"] * 12  # A font and eleven figures.
    assert "<script" not in page
    for words in [
        "&lt;script&gt;=施設&amp;",
        "乙病院",
        "say nothing about patients",
        "How many labels",
    ]:
        assert words in page


def test_tables_and_figures_come_as_files(compared):
    files = compared / "report_files"
    assert len(list(files.glob("figure_*.pdf"))) == len(list(files.glob("figure_*.png"))) == 11
    assert "'=1+1" in (files / "table_subgroups.csv").read_text(encoding="utf-8-sig")
    assert r"=施設\&\$x\_1\$" in (files / "table_subgroups.tex").read_text(encoding="utf-8")
    assert r"$\pm$" in (files / "table_main.tex").read_text(encoding="utf-8")


def test_the_summary_run_holds_no_group_of_the_users(compared):
    files = compared / "report_files"
    assert b"compare/tests" in wandb_file(files).read_bytes()
    stored = b"".join(file.read_bytes() for file in files.glob("wandb/**/*") if file.is_file())
    for private in ("乙病院".encode(), json.dumps("乙病院").encode(), b"synthetic-000"):
        assert private not in stored


def test_other_studies_and_copies_are_never_pooled_and_missing_seeds_are_named(runs, quick, capsys):
    next(runs.rglob("manual-seed1/metrics.json")).unlink()
    original = next(runs.rglob("proposed-seed0"))
    shutil.copytree(original, original.with_name("backup"))
    run_here(*quick, "experiment=manual", "seed=1", "image.beta=1", f"output_dir={runs}")
    run_here("task=compare", f"output_dir={runs}", "compare.examples=0", "wandb.mode=disabled")
    printed = capsys.readouterr().out
    assert "manual is missing seed 1." in printed
    assert "Left out 1 run with other data or settings" in printed
    seeds = pd.read_csv(runs / "report_files" / "table_main.csv")["seeds"]
    assert seeds.tolist() == [2, 2, 2, 1, 2]
    assert "synthetic-000" not in (runs / "report.html").read_text(encoding="utf-8")


def test_a_method_compared_with_its_twin_has_an_interval_of_zero(runs):
    for seed in (0, 1):
        source, twin = (next(runs.rglob(f"{name}-seed{seed}")) for name in ("proposed", "manual"))
        shutil.copy(source / "predictions.csv", twin)
        (twin / "metrics.json").write_text(
            json.dumps(metrics_of(source) | {"experiment": "manual"})
        )
    tests = Comparison.of(find_studies(runs)[0], config_for().compare).tests
    twins = tests.query("method_a == 'proposed' and method_b == 'manual'")
    assert (twins[["interval_low", "interval_high"]] == 0).all(axis=None)
    assert (tests["interval_high"] > tests["interval_low"]).any()


def test_a_single_run_gets_a_report_even_with_its_images_gone(finished_run, tmp_path):
    run = shutil.copytree(finished_run, tmp_path / "a" / "b" / "run")
    with editing(run / "test_nodules.csv") as nodules:
        nodules["image"] = "gone.nii"
    run_here("task=compare", f"output_dir={tmp_path}", "wandb.mode=disabled")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "nothing to test" in page
    assert "No example nodules are shown" in page


def test_the_worst_mistakes_come_first():
    scores, truth = pd.DataFrame({"a": [0.9, 0.2, 0.4, 0.95]}), pd.DataFrame({"a": [1, 1, 0, 0]})
    assert [list(rows) for rows in choose_examples(scores, truth, 2).values()] == [[0, 2], [3, 1]]


def test_mistakes_get_a_short_message(runs, tmp_path, capsys):
    assert "holds no finished run" in refusal(
        capsys, "task=compare", f"output_dir={tmp_path / 'no'}"
    )
    assert "not a column" in refusal(capsys, "task=compare", f"output_dir={runs}", "compare.by=age")


def test_a_near_tie_is_drawn_on_an_honest_and_readable_scale(runs):
    comparison = Comparison.of(find_studies(runs)[0], config_for().compare)
    tie = {"mean_a": 0.8894, "mean_b": 0.889, "sd_a": 0.0, "sd_b": 0.0, "difference": 0.0004}
    tests = comparison.baseline_tests.assign(**tie, interval_low=0.0003, interval_high=0.0005)
    for axes in against_trees(replace(comparison, baseline_tests=tests)).axes:
        low, high = axes.get_xlim()
        assert high - low >= 0.04
        assert sum(low <= tick <= high for tick in axes.get_xticks()) <= 6


def test_settings_of_training_choose_the_study(runs, quick, capsys):
    run_here(*quick, "experiment=supervised", "image.beta=1", f"output_dir={runs}")
    arguments = ["task=compare", *quick, f"output_dir={runs}", "compare.examples=0"]
    run_here(*arguments, "image.beta=1")
    assert pd.read_csv(runs / "report_files" / "table_main.csv")["seeds"].tolist() == [1]
    assert "with that" in refusal(capsys, *arguments, "image.beta=0.5")


def test_only_our_own_unchanged_files_are_replaced_or_removed(compared, tmp_path, capsys):
    folder = shutil.copytree(compared, tmp_path / "runs")
    files = folder / "report_files"
    mine = [files / "table_main_edited.tex", files / "table_main.tex", files / "figure_mine.png"]
    for file in mine:
        file.write_text("mine")
    run_here("task=compare", f"output_dir={folder}", "compare.examples=0", "wandb.mode=disabled")
    assert [file.read_text() for file in mine] == ["mine"] * 3
    assert f"The new one is {files / 'table_main-2.tex'}" in capsys.readouterr().out
    assert not list(files.glob("figure_examples*"))


def test_comparing_needs_neither_torch_nor_lightning(finished_run, tmp_path):
    shutil.copytree(finished_run.parents[2], tmp_path / "runs")
    code = "import sys, nodule_pl.cli.main as cli; cli.main(); sys.exit('torch' in sys.modules)"
    arguments = ["task=compare", f"output_dir={tmp_path / 'runs'}", "compare.resamples=100"]
    assert subprocess.run([sys.executable, "-c", code, *arguments], cwd=REPOSITORY).returncode == 0
