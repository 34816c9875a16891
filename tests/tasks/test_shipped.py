import json

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

import nodule_pl
from nodule_pl.image.calibration import Calibration
from tests.helpers import (
    QUIET,
    ball,
    editing,
    metrics_of,
    only_run,
    refusal,
    run_here,
    write_image,
    write_nodules,
)

UNSCORED = ["irregular", "air_bronchogram", "cavity", "pleural_indentation"]


def test_with_no_model_the_shipped_one_tells_solid_from_glass_and_sees_calcium(tmp_path, capsys):
    inside = ball(diameter=10) > -400
    for name, added_hu in {"solid": 0, "glass": -600, "calcified": 800}.items():
        write_image(tmp_path / f"{name}.nii", (ball() + added_hu * inside).astype(np.int16))
    at = {"x_lps": 20, "y_lps": 20, "z_lps": 10, "diameter_mm": 11}
    names = ["solid", "glass", "calcified"]
    write_nodules(tmp_path, *({"nodule_id": one, "image": f"{one}.nii", **at} for one in names))
    run_here("task=predict", f"input={tmp_path / 'nodules.csv'}", f"output={tmp_path / 'out.csv'}")
    calls = pd.read_csv(tmp_path / "out.calls.csv", index_col="nodule_id")
    assert calls[["solid", "ground_glass", "calcification"]].to_numpy().tolist() == [
        [1, 0, 0],
        [0, 1, 0],
        [1, 0, 1],
    ]
    assert calls[UNSCORED].isna().all(axis=None)
    assert "LIDC-IDRI" in capsys.readouterr().out


def test_fine_tuning_starts_from_the_shipped_model(cohort_root, cache_dir, tmp_path):
    run_here(
        *["model=shipped", "experiment=supervised", "baselines.trees=1", "trainer.max_steps=1"],
        *[f"data.root={cohort_root}", f"cache_dir={cache_dir}", f"output_dir={tmp_path}", *QUIET],
        "labels.min_per_value=2",
    )
    metrics = metrics_of(only_run(tmp_path))
    assert metrics["started_from"]
    assert metrics["auc"]["solid"] > 0.8


@pytest.mark.parametrize("task", [["task=evaluate"], ["model=shipped", "experiment=supervised"]])
def test_the_shipped_model_is_not_tested_on_its_own_patients(own_cohort, tmp_path, capsys, task):
    with editing(own_cohort / "nodules.csv") as rows:
        row = rows.index[rows["split"] == "test"][0]
        rows.loc[row, ["patient_id", "report_id"]] = ["lidc-idri-0011", ""]
    arguments = [*task, f"data.root={own_cohort}", f"output_dir={tmp_path}", *QUIET]
    assert "patient" in refusal(capsys, *arguments)


def test_two_lines_in_turn_are_one_line():
    first = Calibration(slope=2, intercept=-1, threshold=0.5)
    second = Calibration(slope=0.5, intercept=3, threshold=0.2)
    found = second.after(first).apply(pd.Series([0.3])).item()
    assert found == pytest.approx(expit(0.5 * (2 * logit(0.3) - 1) + 3))


@pytest.fixture
def calibrate(own_cohort, cache_dir, tmp_path):
    files = [f"input={own_cohort / 'nodules.csv'}", f"output={tmp_path / 'local.pt'}"]
    return ["task=calibrate", *files, f"cache_dir={cache_dir}", "threads=1"]


def test_calibration_matches_the_local_share_and_keeps_the_order(calibrate, own_cohort, tmp_path):
    run_here(*calibrate)
    table = own_cohort / "nodules.csv"
    before, after = (
        nodule_pl.load_model(model).predict(table) for model in ("shipped", tmp_path / "local.pt")
    )
    rows = pd.read_csv(table)
    used = rows["spiculated"].notna() & (rows["split"] != "test")
    share = rows.loc[used, "spiculated"].mean()
    assert after.loc[used, "spiculated"].mean() == pytest.approx(share, abs=0.03)
    assert after["spiculated"].corr(before["spiculated"], method="spearman") > 0.9999
    assert (after["spiculated"] != before["spiculated"]).any()
    local = json.loads((tmp_path / "local.patients.json").read_bytes())["patients"][-1]
    assert len(local["ids"]) == rows.loc[used, "patient_id"].nunique()


def test_calibration_leaves_out_what_the_model_trained_on(calibrate, finished_run, capsys):
    run_here(*calibrate, f"model={finished_run}", "labels.min_per_value=1")
    said = " ".join(capsys.readouterr().out.split())
    assert "rows of patients that the model learned from" in said
    assert "rows of the test split" in said


def test_too_few_labels_write_no_model(calibrate, tmp_path, capsys):
    assert "Label more nodules" in refusal(capsys, *calibrate, "labels.min_per_value=500")
    assert not (tmp_path / "local.pt").exists()
