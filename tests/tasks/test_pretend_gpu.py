import json
import os
import re
import subprocess
import sys

import pandas as pd
import pytest

from tests.helpers import REPOSITORY, only_run, predictions, run_here

pytestmark = pytest.mark.slow


def on_pretend_gpu(*arguments, stop_in_epoch=0):
    done = subprocess.run(
        [sys.executable, "-m", "tests.pretend_gpu", *arguments],
        cwd=REPOSITORY,
        env=os.environ | {"STOP_IN_EPOCH": str(stop_in_epoch)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == (99 if stop_in_epoch else 0), done.stdout + done.stderr
    assert re.search(r"Convolutions on the GPU: [1-9]", done.stdout)
    return done.stdout


@pytest.mark.parametrize(
    "recipe",
    [
        ["recipe=compact"],
        ["recipe=paper", "image.patch.shape=[16,16,16]", "image.patch.margin_mm=0"],
    ],
    ids=["compact", "paper"],
)
def test_a_recipe_trains_resumes_and_predicts(quick, cohort_root, tmp_path, recipe):
    arguments = [*quick, *recipe, "experiment=supervised", f"output_dir={tmp_path}"]
    arguments += ["trainer.accelerator=auto", "trainer.gradient_clip_val=5"]
    started = on_pretend_gpu(*arguments, stop_in_epoch=2)
    assert re.search(r"Device cuda:\d \(Pretend\), precision bf16-mixed", started)
    assert "Resuming after epoch 1" in on_pretend_gpu(*arguments)
    run = only_run(tmp_path)
    provenance = json.loads((run / "provenance.json").read_bytes())
    assert (provenance["device"][:5], provenance["precision"]) == ("cuda:", "bf16-mixed")

    scoring = ["task=predict", f"model={run}", f"input={cohort_root / 'nodules.csv'}"]
    on_pretend_gpu(*scoring, f"output={tmp_path / 'gpu.csv'}", "review.nodules=2")
    run_here(*scoring, f"output={tmp_path / 'cpu.csv'}", "review.nodules=0")
    expected = predictions(run)
    for name in ("gpu.csv", "cpu.csv"):
        scores = pd.read_csv(tmp_path / name, index_col="nodule_id")[expected.columns]
        pd.testing.assert_frame_equal(scores.loc[expected.index], expected, atol=1e-4)


def test_the_pretend_gpu_refuses_what_a_real_one_refuses():
    code = """
from tests.pretend_gpu import *
import pytest
with pretending():
    there = torch.ones(2).to(NAME)
    assert (there + 1).cpu().tolist() == [2, 2]
    for mistake in (lambda: there + torch.ones(2), there.numpy):
        with pytest.raises((RuntimeError, TypeError)):
            mistake()
"""
    assert subprocess.run([sys.executable, "-c", code], cwd=REPOSITORY).returncode == 0
