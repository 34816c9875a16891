"""What a release stored must open in every later one. The files in `stored/` are never remade.

They come from runs of a few seconds on synthetic data.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk

from tests.helpers import run_here

STORED = Path(__file__).with_name("stored") / "format_1"
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
(RUN,) = STORED.glob("*/*/proposed-seed0")


def test_an_image_model_gives_the_scores_that_it_gave(tmp_path):
    hu = np.where(np.linalg.norm(np.indices((31, 31, 31)) - 15, axis=0) < 6, 30, -850)
    sitk.WriteImage(sitk.GetImageFromArray(hu.astype(np.int16)), tmp_path / "ball.nii")
    (tmp_path / "in.csv").write_text(
        "nodule_id,image,x_lps,y_lps,z_lps,diameter_mm\n1,ball.nii,15,15,15,12\n"
    )
    run_here(
        "task=predict",
        f"model={RUN}",
        f"input={tmp_path / 'in.csv'}",
        f"output={tmp_path / 'out.csv'}",
    )
    assert pd.read_csv(tmp_path / "out.csv")["solid"].item() == pytest.approx(
        EXPECTED["solid"], abs=1e-4
    )


def test_a_text_model_gives_the_confidence_that_it_gave(tmp_path):
    (tmp_path / "in.csv").write_text("report_id,text\n1,右上葉に充実性結節。\n", encoding="utf-8")
    run_here(
        "task=label",
        f"model={RUN}",
        f"input={tmp_path / 'in.csv'}",
        f"output={tmp_path / 'out.csv'}",
    )
    found = pd.read_csv(tmp_path / "out.csv")["solid_confidence"].item()
    assert found == pytest.approx(EXPECTED["solid_confidence"], abs=2e-3)


def test_a_run_can_be_compared(tmp_path):
    runs = shutil.copytree(STORED, tmp_path / "runs")
    run_here("task=compare", f"output_dir={runs}", "compare.examples=0", "wandb.mode=disabled")
    table = pd.read_csv(runs / "report_files" / "table_main.csv")
    assert table.iloc[0, -1] == pytest.approx(EXPECTED["mean_auc"], abs=1e-3)
