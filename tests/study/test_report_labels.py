import pandas as pd
import pytest

from nodule_pl.labels import REPORT_LABELS
from nodule_pl.study.report_labels import Reading
from tests.helpers import config_for


@pytest.fixture
def reading():
    texts = ["スピキュラあり。"] * 5 + ["分葉状。", "スピキュラの有無は不明。", "", "結節あり。"]
    labels = pd.DataFrame(0, range(len(texts)), REPORT_LABELS)
    labels.loc[:4, "spiculated"] = labels.loc[5, "lobulated"] = 1
    return Reading(pd.DataFrame({"text": texts}), labels, labels)


def test_silence_is_a_weak_negative_but_a_hedge_or_an_empty_report_is_not(reading):
    targets = reading.targets(config_for("labels.silence_weight=0.25").labels)
    assert targets.values["spiculated"].fillna(-1).tolist() == [1] * 5 + [0, -1, -1, 0]
    assert targets.weights["spiculated"].tolist() == [1] * 5 + [0.25, 0, 0, 0.25]


def test_silence_means_nothing_for_a_finding_that_is_rarely_stated(reading):
    assert reading.targets(config_for().labels).values["lobulated"].dropna().tolist() == [1]


def test_silence_means_nothing_under_the_papers_recipe(reading):
    assert not (reading.targets(config_for("recipe=paper").labels).values == 0).any(axis=None)
