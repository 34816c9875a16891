"""We replace only a file that we wrote and that nobody has changed."""

import json
import os
import signal
from pathlib import Path

import pandas as pd
import pytest

from tests.helpers import CommandFailedError, editing, refusal, run_here


@pytest.fixture
def labelling(tmp_path):
    (tmp_path / "in.csv").write_text("report_id,text\n1,右上葉に充実性結節。\n", encoding="utf-8")
    files = [f"input={tmp_path / 'in.csv'}", f"output={tmp_path / 'out.csv'}"]
    return ["task=label", "text_model=rules", *files]


CHANGES = {
    "a blanked cell": lambda table: table.assign(smooth="", reviewed="1"),
    "an unreviewed correction": lambda table: table.assign(lobulated="1"),
    "a deleted column": lambda table: table.drop(columns="smooth"),
    "a renamed column": lambda table: table.rename(columns={"text": "所見"}),
    "a repeated column": lambda table: pd.concat([table, table["solid"]], axis="columns"),
    "a stray note": lambda table: table.assign(note="ask again"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_an_output_is_replaced_until_someone_changes_it(labelling, tmp_path, capsys, change):
    for _ in range(2):
        run_here(*labelling)
    output = tmp_path / "out.csv"
    CHANGES[change](pd.read_csv(output, dtype=str)).to_csv(output, index=False)
    changed = output.read_bytes()
    assert "has been changed" in refusal(capsys, *labelling)
    assert output.read_bytes() == changed


@pytest.mark.parametrize("task", ["label", "predict", "attributes"])
def test_no_task_replaces_someone_elses_file(finished_run, cohort_root, tmp_path, capsys, task):
    sentences = tmp_path / "in.jsonl"
    sentences.write_text(json.dumps({"sentence_id": 1, "text": "A nodule BOOKMARK."}))
    source, output = {
        "label": (cohort_root / "reports.csv", tmp_path / "nodules.csv"),
        "predict": (cohort_root / "nodules.csv", tmp_path / "reports.csv"),
        "attributes": (sentences, tmp_path / "mine.jsonl"),
    }[task]
    output.write_text("mine")
    arguments = [f"task={task}", f"model={finished_run}", f"input={source}", f"output={output}"]
    assert "will not be replaced" in refusal(capsys, *arguments)
    assert output.read_text() == "mine"


def test_one_tasks_output_is_not_replaced_by_anothers(labelling, finished_run, cohort_root, capsys):
    run_here(*labelling)
    arguments = [f"model={finished_run}", f"input={cohort_root / 'nodules.csv'}", labelling[-1]]
    assert "output of task=label" in refusal(capsys, "task=predict", *arguments)


def test_a_file_in_the_way_of_a_side_output_is_kept(labelling, tmp_path, capsys):
    (tmp_path / "out.review.html").write_text("mine")
    for _ in range(2):
        run_here(*labelling)
    assert (tmp_path / "out.review.html").read_text() == "mine"
    assert [page.name for page in tmp_path.glob("*-?.html")] == ["out.review-2.html"]
    assert f"first: {tmp_path / 'out.review-2.html'}" in capsys.readouterr().out


def test_an_output_that_excel_holds_open_gets_another_name(
    labelling, tmp_path, capsys, monkeypatch
):
    def replace_as_windows_does(source, target):
        if target == tmp_path / "out.csv":
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    run_here(*labelling)
    replace = Path.replace
    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    run_here(*labelling)
    assert f"Labels: {tmp_path / 'out-2.csv'}" in capsys.readouterr().out
    assert pd.read_csv(tmp_path / "out-2.csv")["solid"].item() == 1


def test_a_correction_saved_while_labelling_runs_is_kept(labelling, tmp_path, monkeypatch):
    def correct(*_):
        with editing(tmp_path / "out.csv") as rows:
            rows["lobulated"] = "1"

    run_here(*labelling)
    monkeypatch.setattr("nodule_pl.supervision.label_export.Summary.add", correct)
    run_here(*labelling)
    tables = [pd.read_csv(tmp_path / name) for name in ("out.csv", "out-2.csv")]
    assert [table["lobulated"].item() for table in tables] == [1, 0]


def test_sigterm_leaves_no_draft(labelling, tmp_path, monkeypatch):
    def terminate(*_):
        assert signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
        os.kill(os.getpid(), signal.SIGTERM)

    monkeypatch.setattr("nodule_pl.supervision.label_export.Summary.add", terminate)
    with pytest.raises(CommandFailedError, match="143"):
        run_here(*labelling)
    assert [file.name for file in tmp_path.iterdir()] == ["in.csv"]
