import os
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nodule_pl.config.arguments import for_hydra
from tests.helpers import config_for, refusal


@given(st.text("肺 ()[]{}$,=:*#\\'\"1a", min_size=1, max_size=10))
def test_any_path_arrives_as_typed(name):
    assert str(config_for(f"input=d/{name}").input) == f"d/{name}"


@pytest.mark.parametrize(
    ("typed", "path"), [("007", "007"), ("'データ (1).csv'", "データ (1).csv"), ("null", "None")]
)
def test_numbers_stay_text_and_hydras_own_forms_still_work(typed, path):
    assert str(config_for(f"input={typed}").input) == path


def test_a_sweep_over_paths_stays_a_sweep():
    assert for_hydra(["-m", "data.root=肺,b", "seed=0,1"])[1:] == ["data.root='肺','b'", "seed=0,1"]


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("experiment=magic", "proposed"),
        ("task=magic", "task=magic"),
        ("sede=1", "Could not override 'sede'"),
        ("seed=-1", "seed=-1"),
        ("seed=0,1", "--multirun"),
        ("seed=(", "--help"),
        ("image.beta=2", "image.beta=2"),
        ("data.encoding=martian", "name an encoding"),
        ("data.root=nowhere", "nowhere is not a cohort"),
        ("task=predict", "needs input="),
    ],
)
def test_a_mistaken_setting_gets_a_short_message(capsys, argument, message):
    assert message in refusal(capsys, argument)


def test_japanese_column_names_arrive_as_typed():
    assert config_for("compare.by=[施設, 性別 (1)]").compare.by == [
        "施設",
        "性別 (1)",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("model=RUN network=densenet", "With model=, network would have no effect"),
        ("loss=focal image.beta=1", "With this loss, image.beta"),
        ("input=a.csv", "task=train does not use input. It is a setting of task=predict"),
        ("+language=en", "data.language"),
        ("lidc.min_readers=3", "task=import_lidc"),
        ("attributes.vectors=a.vec", "task=train_attributes"),
        ("task=check output=a.html", "task=check does not use output"),
        ("task=predict data.root=COHORT", "task=train"),
        ("task=predict recipe=paper", "task=train"),
        ("task=compare seed=1", "task=compare does not use seed"),
        ("task=label model=RUN text_model=svm", "With model=, text_model would have no effect"),
        ("data.root=COHORT data.synthetic.nodules=50", "would have no effect"),
        ("hydra/launcher=slurm", "Add -m"),
        ("data.columns.spiculted=棘", "Did you mean spiculated?"),
        ("data.columns.split=分割", "reads no table with the column split"),
    ],
)
def test_a_setting_that_would_be_ignored_is_refused(capsys, monkeypatch, arguments, message):
    monkeypatch.delattr("nodule_pl.sources.synthetic.cohort.synthetic_cohort")
    assert message in refusal(capsys, *arguments.split())


@pytest.mark.parametrize("task", ["check", "train"])
@pytest.mark.parametrize(
    "mapping", ["split=分割", "split=smooth", "patient_id=患者", "solid=[a,b]"]
)
def test_a_heading_that_the_table_lacks_is_refused(quick, tmp_path, capsys, task, mapping):
    arguments = [f"task={task}", *quick, f"data.columns.{mapping}", f"output_dir={tmp_path}"]
    assert f"data.columns.{mapping.partition('=')[0]}" in refusal(capsys, *arguments)


def test_gpus_may_be_listed_as_lightning_lists_them():
    assert config_for("trainer.devices=2,3").trainer["devices"] == [2, 3]


@pytest.mark.parametrize(("chosen", "policy"), [({}, "PASSIVE"), ({"OMP_WAIT_POLICY": "A"}, "A")])
def test_threads_do_not_spin_unless_the_user_says_so(capsys, chosen, policy):
    with patch.dict(os.environ):
        os.environ.pop("OMP_WAIT_POLICY", None)
        os.environ.update(chosen)
        refusal(capsys, "task=predict")
        assert os.environ["OMP_WAIT_POLICY"] == policy


def test_a_config_group_of_the_users_own_may_hold_settings(tmp_path, capsys):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "ours.yaml").write_text("# @package _global_\ndata: {root: nowhere}\n")
    assert "nowhere is not a cohort" in refusal(capsys, "--config-dir", tmp_path, "+site=ours")
