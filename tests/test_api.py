import logging
import os
import random
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
import torch
from hydra import compose, initialize_config_dir

import nodule_pl
from nodule_pl.api.calling import config_for
from tests.helpers import QUICK, predictions, run_here


def test_a_run_from_python_is_the_command_lines_and_disturbs_nothing(
    finished_run, cohort_root, cache_dir, tmp_path, capfd
):
    def state():
        return [
            *[torch.get_num_threads(), torch.get_rng_state().tolist(), random.getstate()],
            *[np.random.get_state()[1].tolist(), list(warnings.filters)],  # noqa: NPY002
            *[logging.getLogger("pytorch_lightning").level, dict(os.environ)],
        ]

    train, before = nodule_pl.train, state()
    run = train(cohort_root, *QUICK, cache_dir=cache_dir, output_dir=tmp_path)
    assert state() == before
    assert capfd.readouterr() == ("", "")
    assert run.path.parts[-3:] == finished_run.parts[-3:]
    pd.testing.assert_frame_equal(run.scores, predictions(finished_run), check_names=False)


def test_dataframes_give_the_cohort_that_their_files_do(cohort_root, cache_dir, monkeypatch):
    monkeypatch.chdir(cohort_root)
    nodules, reports = (pd.read_csv(f"{name}.csv") for name in ("nodules", "reports"))
    nodules = nodules.rename(columns={"split": "分割"}).set_index("nodule_id")
    cohort = nodule_pl.load_cohort(
        nodules, "data.columns.split=分割", reports=reports, cache_dir=cache_dir
    )
    assert cohort.fingerprint == nodule_pl.load_cohort(cohort_root, cache_dir=cache_dir).fingerprint


def test_a_dataframe_is_scored_and_a_bad_row_says_why(finished_run, cohort_root):
    table = pd.read_csv(cohort_root / "nodules.csv").query("split == 'test'")
    table["image"] = [cohort_root / name for name in [*table["image"][:-1], "gone.nii"]]
    scores = nodule_pl.load_model(str(finished_run)).predict(table)
    expected = predictions(finished_run)["solid"].tolist()[:-1]
    assert scores["solid"].tolist()[:-1] == pytest.approx(expected, abs=1e-6)
    assert "does not exist" in scores["status"].iloc[-1]


@pytest.mark.parametrize(
    ("named", "message"),
    [
        ({"labeller": object()}, "labeller cannot be an object of type object. Name its class"),
        ({"labeller": dict}, "labeller cannot be a class. Name its class"),
        ({"text": {"lexicon": "mine.yaml"}}, "text cannot be an object of type dict. Pass a name"),
        ({"label_set": pd.DataFrame()}, "Pass the path of its YAML file"),
        ({"config_dir": [object()]}, "config_dir cannot be an object"),
        ({"language": print}, "language cannot be an object"),
    ],
)
def test_an_object_that_is_no_setting_is_refused(named, message):
    with pytest.raises(nodule_pl.InputError, match=message):
        nodule_pl.label_lesions("結節。", **named)


def test_an_object_that_is_no_model_is_refused():
    with pytest.raises(nodule_pl.InputError, match="Pass a Run, or the path"):
        nodule_pl.load_model(torch.nn.Identity())


def test_numbers_paths_and_lists_are_settings(tmp_path):
    named = {"threads": np.int64(3), "output_dir": tmp_path, "compare.by": ("site", np.str_("sex"))}
    config = config_for("compare", (), named)
    assert (config.threads, config.output_dir, config.compare.by) == (3, tmp_path, ["site", "sex"])


def test_labels_have_the_columns_of_the_commands_file(tmp_path):
    texts = ["右上葉に充実性結節。", "異常なし。"]
    pd.DataFrame({"report_id": [1, 2], "text": texts}).to_csv(tmp_path / "in.csv", index=False)
    run_here(
        "task=label", "text_model=rules", f"input={tmp_path}/in.csv", f"output={tmp_path}/out.csv"
    )
    for given in (texts, tmp_path / "in.csv", pd.read_csv(tmp_path / "in.csv")):
        labels = nodule_pl.label_reports(given, text_model="rules")
        assert list(labels) == list(pd.read_csv(tmp_path / "out.csv"))
        assert labels["solid"].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("language", "text", "stated"),
    [
        ("ja", "腫瘤の内部に壊死を伴う。", [1, 0]),
        ("ja", "腫瘤に壊死は認めない。", [0, 1]),
        ("ja", "非壊死性の腫瘤。", [0, 1]),
        ("en", "A necrosis-free mass.", [0, 1]),
        ("ja", "壊死は否定できない。", [0, 0]),
        ("ja", "腫瘤は内部均一です。", [0, 1]),
        ("en", "A 3.1 cm mass with central Necrosis.", [1, 0]),
        ("en", "No calcification or necrosis.", [0, 1]),
        ("en", "No calcification, but there is necrosis.", [1, 0]),
        ("en", "Necrosis is not seen.", [0, 1]),
        ("en", "Necrosis cannot be excluded.", [0, 0]),
        ("en", "Osteonecrosis of the hip.", [0, 0]),
    ],
)
def test_a_label_sets_words_are_read_with_their_negation(tmp_path, language, text, stated):
    (file := tmp_path / "set.yaml").write_text(
        "classes: {necrosis: {words: [壊死, necrosis], denying_words: [内部均一]}}",
        encoding="utf-8",
    )
    labels = nodule_pl.label_reports([text], language=language, label_set=file)
    assert labels.loc[0, ["necrosis_present", "necrosis_absent"]].tolist() == stated


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("classes: {split: {}}", "cannot name a class"),
        ("classes: {a: {wrods: [x]}}", "classes.a.wrods"),
        ("{extends: lung_nodule, classes: {solid: {}}}", "already has the class solid"),
        ("{classes: {a: {}}, exclusive: [[a, b]]}", "exclusive names b"),
        ("- a", "is not a label set"),
    ],
)
def test_a_faulty_label_set_is_refused(tmp_path, text, message):
    (tmp_path / "set.yaml").write_text(text)
    with pytest.raises(nodule_pl.InputError, match=message):
        nodule_pl.label_reports(["結節"], label_set=tmp_path / "set.yaml")


def test_it_works_inside_another_hydra_app(tmp_path):
    (tmp_path / "theirs.yaml").write_text("a: 1")
    with initialize_config_dir(str(tmp_path), version_base="1.3"):
        assert nodule_pl.label_reports("充実性結節。", text_model="rules")["solid"].item() == 1
        assert compose("theirs").a == 1


def test_importing_the_package_is_light():
    code = "import sys, nodule_pl; print('torch' in sys.modules or 'pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_cohorts_own_tables_can_be_scored_and_loaded_again_but_not_edited_in_place(
    finished_run, cohort_root, cache_dir
):
    cohort = nodule_pl.load_cohort(cohort_root, cache_dir=cache_dir)
    assert (
        nodule_pl.load_model(finished_run).predict(cohort.split("test"))["status"] == "ok"
    ).all()
    cohort.nodules["solid"] = 1 - cohort.nodules["solid"]
    with pytest.raises(nodule_pl.InputError, match="has been edited"):
        nodule_pl.train(cohort)
    again = nodule_pl.load_cohort(cohort.nodules, reports=cohort.reports, cache_dir=cache_dir)
    assert again.nodules["solid"].equals(cohort.nodules["solid"])
    assert (again.fingerprint == cohort.fingerprint, again.was_edited) == (False, False)
