"""Labelling starts with little, and shares many reports among processes."""

import os
import signal
import subprocess
import sys
import time
import weakref
from unittest.mock import Mock

import pandas as pd
import pytest

import nodule_pl
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.sources.synthetic.training_text import builtin_reports
from nodule_pl.tables import reading
from nodule_pl.text import parallel_reading
from nodule_pl.text.labelling import LungLabeller
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.model import TextModel
from nodule_pl.text.parallel_reading import ParallelLabeller
from tests.helpers import REPOSITORY, UNNEEDED, command, imported_by, run_here

OUTPUTS = ["labels.csv", "labels.lesions.csv"]


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_command_imports_only_what_the_rules_need(tmp_path, language):
    builtin_reports(10, language).to_csv(table := tmp_path / "in.csv", index=False)
    settings = [f"data.language={language}", f"input={table}", f"output={tmp_path / 'out.csv'}"]
    imported = imported_by("-m", "nodule_pl", "task=label", *settings)
    assert "pandas" in imported
    assert not imported & UNNEEDED


def test_the_api_imports_only_what_the_rules_need():
    code = "import nodule_pl; nodule_pl.label_reports(['A solid nodule.'], language='en')"
    assert not imported_by("-c", code) & UNNEEDED


@pytest.fixture
def spread(monkeypatch):
    """Makes a few reports worth sharing out, and records whether they were."""
    spy = Mock(wraps=parallel_reading.map_in_processes)
    monkeypatch.setattr(parallel_reading, "map_in_processes", spy)
    monkeypatch.setattr(parallel_reading, "CHARACTERS_PER_WORKER", 1000)
    monkeypatch.setattr(parallel_reading, "BATCH_REPORTS", 7)
    return spy


def test_workers_write_what_one_process_writes_with_the_users_lexicon(
    tmp_path, spread, monkeypatch
):
    monkeypatch.setattr(reading, "CHUNK_ROWS", 40)
    reports = builtin_reports(150).drop(columns=REPORT_LABELS)
    reports.loc[149, "text"] = "右上葉に結節があり、内部に透亮域を伴う。"
    reports.to_csv(table := tmp_path / "in.csv", index=False)
    (lexicon := tmp_path / "mine.yaml").write_text("cavity: ['{cavity}', '透亮域']", "utf-8")
    written = []
    for threads in (1, 2):
        folder = tmp_path / str(threads)
        files = [f"input={table}", f"output={folder / OUTPUTS[0]}", f"text.lexicon={lexicon}"]
        run_here("task=label", *files, f"threads={threads}")
        assert spread.call_count == threads - 1
        written.append([(folder / name).read_bytes() for name in OUTPUTS])
    assert written[0] == written[1]
    assert pd.read_csv(folder / OUTPUTS[0])["cavity_present"].iloc[-1] == 1


def test_the_api_starts_workers_only_for_many_reports(spread):
    texts = builtin_reports(60, "en")["text"].tolist()
    alone = nodule_pl.label_lesions(texts, language="en", threads=1)
    nodule_pl.label_lesions(texts[:2], language="en", threads=2)
    spread.assert_not_called()
    pd.testing.assert_frame_equal(nodule_pl.label_lesions(texts, language="en", threads=2), alone)
    spread.assert_called_once()


def test_chunks_are_let_go_once_they_are_read(spread):
    labeller = ParallelLabeller(LungLabeller(TextModel("rules", grammar_of("ja"))), threads=2)
    chunks = (pd.Series(["右上葉に結節。"] * 10) for _ in range(100))
    read = []
    for chunk, lesions in labeller.read_chunks(chunks, list, 1000):
        read.append(weakref.ref(chunk))
        assert len(lesions) == 10
        assert sum(held() is not None for held in read) <= 3
    assert (len(read), spread.call_count) == (100, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups to signal")
def test_ctrl_c_leaves_no_draft_and_no_worker(tmp_path):
    texts = builtin_reports(1000)["text"].tolist() * 100
    pd.DataFrame({"text": texts}).to_csv(table := tmp_path / "in.csv", index_label="report_id")
    process = subprocess.Popen(
        command("task=label", f"input={table}", f"output={tmp_path / 'out.csv'}", "threads=2"),
        cwd=REPOSITORY,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and not any(
        draft.stat().st_size for draft in tmp_path.glob(".nodule_pl/**/out.csv")
    ):
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)
    # The workers share the pipe, so it closes only when the last of them has ended.
    _, errors = process.communicate(timeout=30)
    assert (process.returncode, errors) == (130, b"")
    assert [*tmp_path.iterdir()] == [table]
