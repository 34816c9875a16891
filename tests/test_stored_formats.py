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

from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.storage import FORMAT_VERSION
from tests.helpers import run_here

STORED = Path(__file__).with_name("stored")


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def run(request):
    (folder,) = STORED.glob(f"format_{request.param}/*/*/proposed-seed0")
    return folder


@pytest.fixture
def expected(run):
    return json.loads((run.parents[2] / "expected.json").read_bytes())


def test_an_image_model_gives_the_scores_that_it_gave(run, expected, tmp_path):
    hu = np.where(np.linalg.norm(np.indices((31, 31, 31)) - 15, axis=0) < 6, 30, -850)
    sitk.WriteImage(sitk.GetImageFromArray(hu.astype(np.int16)), tmp_path / "ball.nii")
    (tmp_path / "in.csv").write_text(
        "nodule_id,image,x_lps,y_lps,z_lps,diameter_mm\n1,ball.nii,15,15,15,12\n"
    )
    run_here(
        "task=predict",
        f"model={run}",
        f"input={tmp_path / 'in.csv'}",
        f"output={tmp_path / 'out.csv'}",
    )
    scores = {name: expected[name] for name in IMAGE_CLASSES if name in expected}
    found = pd.read_csv(tmp_path / "out.csv").iloc[0][list(scores)]
    assert found.to_dict() == pytest.approx(scores, abs=1e-4)


def test_a_text_model_gives_the_confidence_that_it_gave(run, expected, tmp_path):
    (tmp_path / "in.csv").write_text("report_id,text\n1,右上葉に充実性結節。\n", encoding="utf-8")
    run_here(
        "task=label",
        f"model={run}",
        f"input={tmp_path / 'in.csv'}",
        f"output={tmp_path / 'out.csv'}",
    )
    found = pd.read_csv(tmp_path / "out.csv")["solid_confidence"].item()
    assert found == pytest.approx(expected["solid_confidence"], abs=2e-3)


def test_a_detector_gives_the_confidences_that_it_gave(run, expected, parser, tmp_path):
    (detector,) = run.parents[2].glob("*/attributes-*/*")
    text = "Small nodule BOOKMARK near the aorta, possibly a granuloma."
    (tmp_path / "in.jsonl").write_text(json.dumps({"sentence_id": 1, "text": text}))
    run_here(
        "task=attributes",
        f"model={detector}",
        f"input={tmp_path / 'in.jsonl'}",
        f"output={tmp_path / 'out.jsonl'}",
    )
    mentions = json.loads((tmp_path / "out.jsonl").read_bytes())["mentions"]
    found = [each["confidence"] for each in mentions]
    assert found == pytest.approx(expected["mention_confidences"], abs=2e-3)


def test_a_run_can_be_compared(run, expected, tmp_path):
    runs = shutil.copytree(run.parents[2], tmp_path / "runs")
    run_here("task=compare", f"output_dir={runs}", "compare.examples=0", "wandb.mode=disabled")
    table = pd.read_csv(runs / "report_files" / "table_main.csv")
    assert table.iloc[0, -1] == pytest.approx(expected["mean_auc"], abs=1e-3)


def test_a_detector_still_labels_english_reports(run, parser, tmp_path):
    (detector,) = run.parents[2].glob("*/attributes-*/*")
    (tmp_path / "in.csv").write_text("report_id,text\n1,A 9 mm nodule without calcification.\n")
    files = [f"input={tmp_path / 'in.csv'}", f"output={tmp_path / 'out.csv'}"]
    run_here("task=label", "data.language=en", f"model={detector}", *files)
    assert pd.read_csv(tmp_path / "out.csv")["calcification_absent"].item() == 1
