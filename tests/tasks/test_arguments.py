import pytest
from hypothesis import given
from hypothesis import strategies as st

from nodule_pl.tasks.arguments import for_hydra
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
