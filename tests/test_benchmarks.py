import json
import sys
from typing import get_args

import pytest

from experiments.commands.__main__ import main as time_commands
from experiments.commands.measuring import CommandError, measure
from experiments.commands.rows import ROWS
from experiments.commands.synthetic import distinct_reports
from experiments.gpu_check.__main__ import findings_of
from experiments.gpu_check.__main__ import main as check_gpu
from experiments.gpu_check.finding import Finding
from nodule_pl.config.config import Config

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")


def test_every_task_and_the_api_have_a_row():
    words = {word for row in ROWS.values() for word in row.command}
    assert {f"task={task}" for task in get_args(Config.model_fields["task"].annotation)} <= words
    assert "api" in ROWS


def test_repeated_reports_share_their_headings_and_no_clause():
    texts = distinct_reports(["所見\n結節があり、空洞はない。"], 30)["text"]
    assert texts.str.startswith("所見\n").all()
    assert texts.str.extract("\n(.*)、(.*)。").nunique().tolist() == [30, 30]


@on_linux
def test_a_named_row_is_timed_cold_and_warm(tmp_path, capsys):
    time_commands(["review", "--size=small", f"--output={tmp_path / 'times.json'}"])
    (row,) = json.loads((tmp_path / "times.json").read_bytes())["rows"]
    assert row["cold"]["peak_gib"] > 0
    assert row["warm"]["seconds"] > 0
    assert "| `review` | 500 reports |" in capsys.readouterr().out


@on_linux
def test_memory_counts_the_children_together_and_not_the_caller(tmp_path):
    child = "import sys, time; held = b'x' * 2**27; print(flush=True); sys.stdin.read()"
    parent = f"""
import subprocess, sys, time
pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
children = [subprocess.Popen([sys.executable, "-c", {child!r}], **pipes) for _ in range(2)]
for child in children:
    child.stdout.readline()
time.sleep(1)
"""
    assert 0.25 < measure(["-c", parent], tmp_path).peak_gib < 0.35


@on_linux
def test_a_failed_command_gives_its_last_words_and_no_time(tmp_path):
    with pytest.raises(CommandError, match="went wrong"):
        measure(["-c", "raise SystemExit('went ' + 'wrong')"], tmp_path)


def test_with_no_gpu_the_check_says_so_in_one_line_and_fails(monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(SystemExit, match=r"^Nothing was checked: torch finds no CUDA GPU.*$"):
        check_gpu([])


def test_a_broken_step_or_an_undefined_figure_fails_and_the_rest_still_run():
    steps = {
        "broken": lambda: [1 / 0],
        "others": lambda: [Finding.at_most("gap", gap, 1) for gap in (float("nan"), 2, 1)],
    }
    assert [finding.passed for finding in findings_of(steps)] == [False, False, False, True]
