import shutil

import pandas as pd
import pytest

from nodule_pl.labels import IMAGE_CLASSES
from tests.helpers import drop_columns, editing, keep_rows, metrics_of, refusal, run_here


@pytest.fixture
def test_table(own_cohort):
    keep_rows(own_cohort / "nodules.csv", "split == 'test'")
    return own_cohort / "nodules.csv"


def test_a_moved_run_reproduces_its_predictions_whatever_the_recipe_says(
    finished_run, test_table, tmp_path, capsys
):
    moved, output = shutil.copytree(finished_run, tmp_path / "実験 [1]"), tmp_path / "結果 (1).csv"
    run_here(
        "task=predict", "recipe=paper", f"model={moved}", f"input={test_table}", f"output={output}"
    )
    expected = pd.read_csv(finished_run / "predictions.csv")
    pd.testing.assert_frame_equal(pd.read_csv(output), expected, atol=1e-6)
    assert f"{metrics_of(finished_run)['mean_auc']:.3f}" in capsys.readouterr().out


def test_new_nodules_need_no_patient_split_or_label(finished_run, test_table, tmp_path, capsys):
    drop_columns(test_table, ["patient_id", "split", "report_id", *IMAGE_CLASSES])
    with editing(test_table) as nodules:
        nodules["nodule_id"] = [f"{number:03}" for number in range(len(nodules), 0, -1)]
    output = tmp_path / "scores.csv"
    run_here("task=predict", f"model={finished_run}", f"input={test_table}", f"output={output}")
    assert pd.read_csv(output, dtype=str)["nodule_id"].tolist() == nodules["nodule_id"].tolist()
    assert "AUC" not in capsys.readouterr().out


def test_the_input_is_never_overwritten(finished_run, test_table, capsys):
    arguments = [f"model={finished_run}", f"input={test_table}", f"output={test_table}"]
    assert "would overwrite the input" in refusal(capsys, "task=predict", *arguments)


@pytest.mark.parametrize(("contents", "message"), [(None, "holds no model.pt"), (b"x", "damaged")])
def test_a_folder_without_a_whole_model_is_refused(test_table, tmp_path, capsys, contents, message):
    if contents:
        (tmp_path / "model.pt").write_bytes(contents)
    arguments = [f"model={tmp_path}", f"input={test_table}", f"output={tmp_path / 'out.csv'}"]
    assert message in refusal(capsys, "task=predict", *arguments)
    assert not (tmp_path / "out.csv").exists()
