"""A run is identified by what changes its result, and by nothing else."""

import json
import shutil
import subprocess
import sys
from unittest.mock import patch

import pytest
import torch

from nodule_pl.cohort.loading import load_cohort
from nodule_pl.workflows.jobs import job_for
from tests.helpers import REPOSITORY, config_for, run_here, runs_in


@pytest.fixture(scope="module")
def study(cohort_root, cache_dir):
    cohort = load_cohort(cohort_root, cache_dir)
    return lambda arguments="": job_for(config_for(*arguments.split()), cohort).study


@pytest.mark.parametrize(
    "arguments",
    [
        "attributes.epochs=1 attribute_model=cnn",
        "text.svm.max_reports=5 text.cnn.epochs=1",
        "trainer.enable_progress_bar=false trainer.log_every_n_steps=1",
        "trainer.accelerator=cpu trainer.precision=32",
        "trainer.accumulate_grad_batches=1",
    ],
)
def test_a_setting_with_no_effect_on_the_result_keeps_the_study(study, arguments):
    with patch.object(torch.cuda, "is_available", lambda: False):
        assert study(arguments) == study()


@pytest.mark.parametrize(
    "arguments",
    ["text.han_sa.epochs=1", "trainer.precision=16", "trainer.devices=2", "trainer.max_steps=5"],
)
def test_any_other_setting_changes_it(study, arguments):
    assert study(f"trainer.accelerator=cpu {arguments}") != study("trainer.accelerator=cpu")


def test_which_gpu_does_not_count_but_the_precision_that_it_chooses_does(study):
    def on_gpus(arguments, *, bf16):
        found = {"is_available": lambda: True, "device_count": lambda: 2}
        found |= {"get_device_capability": lambda _: (9, 0), "get_arch_list": lambda: ["sm_90"]}
        with patch.multiple(torch.cuda, is_bf16_supported=lambda **_: bf16, **found):
            return study(arguments)

    first = on_gpus("trainer.devices=[0]", bf16=True)
    assert first == on_gpus("trainer.devices=[1]", bf16=True)
    assert first != on_gpus("trainer.devices=[0]", bf16=False)


def test_the_parser_counts_by_its_content_and_only_for_the_detector(study, parser, tmp_path):
    copy = shutil.copytree(parser.nlp.path, tmp_path / "parser")
    english, with_copy = "data.language=en text_model=detector", f"attributes.parser={copy}"
    assert study(f"{english} {with_copy}") == study(english)
    meta = json.loads((copy / "meta.json").read_bytes())
    (copy / "meta.json").write_text(json.dumps(meta | {"description": "retrained"}))
    assert study(f"{english} {with_copy}") != study(english)
    assert study(with_copy) == study()


def test_a_patch_release_finds_its_runs_finished(finished_run, quick):
    code = (
        "import nodule_pl; nodule_pl.__version__ += '.1'; import nodule_pl.cli.main as c; c.main()"
    )
    arguments = [sys.executable, "-c", code, *quick, f"output_dir={finished_run.parents[2]}"]
    assert "already finished" in subprocess.check_output(arguments, cwd=REPOSITORY, text=True)


def test_a_renamed_cohort_keeps_its_runs(finished_run, quick, own_cohort, tmp_path, capsys):
    runs = shutil.copytree(finished_run.parents[2], tmp_path / "runs")
    run_here(*quick, f"data.root={own_cohort}", f"output_dir={runs}")
    assert "already finished" in capsys.readouterr().out
    assert len(runs_in(runs)) == 1
