from dataclasses import replace
from unittest.mock import Mock

import pytest
import torch

from experiments.detector import default_source, save_packed, text_digest
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.text.attributes import shipped
from nodule_pl.text.attributes.shipped import ShippedDetector
from nodule_pl.text.attributes.training import relation_scores
from nodule_pl.text.attributes.vectors import train_vectors
from tests.helpers import config_for

STALE = "The shipped detector is out of date. Run: make detector"
pytestmark = pytest.mark.usefixtures("parser")


def test_it_was_made_from_todays_settings_and_sentences():
    detector, source = ShippedDetector.load(), default_source()
    assert (detector.recipe, detector.text) == (source.recipe_digest(), text_digest(source)), STALE


def test_it_suits_todays_features(tmp_path):
    source = default_source()
    test = source.splits()["test"]
    found = [one.mention for each in source.detector(tmp_path).detect(test) for one in each]
    truth = [mention.relation for sentence in test for mention in sentence.mentions]
    scores = relation_scores([mention.relation for mention in found], truth)["scores"]
    assert scores["macro"]["F"] > 0.95, STALE
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("setting", "trains"),
    [
        ("attribute_model=multi_head_rules", False),
        ("attributes.added_builtin_sentences=5", False),
        ("attribute_model=cnn", True),
        ("seed=1", True),
        ("attributes.epochs=2", True),
        ("attributes.builtin_sentences=100", True),
        ("recipe=paper", True),
    ],
)
def test_it_is_used_unless_a_setting_would_change_it(setting, trains, tmp_path, monkeypatch):
    config = config_for("task=attributes", setting)
    source = AttributeSource(config.attribute_model, config.attributes, None, config.seed)
    monkeypatch.setattr(AttributeSource, "model", model := Mock(return_value=(None, None)))
    detector = source.detector(tmp_path)
    assert model.called == trains
    assert trains or detector.name == config.attribute_model


def test_it_does_not_stand_in_for_the_users_sentences(tmp_path):
    (sentences := tmp_path / "mine.jsonl").write_text("{}")
    source = replace(default_source(), sentences=sentences)
    assert source.recipe_digest() != ShippedDetector.load().recipe


def test_packing_loses_nothing_and_saves_room(tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "SHIPPED_FILE", file := tmp_path / "detector.pt")
    vectors = train_vectors([["a", "solid", "nodule"]] * 50, 8, seed=3).contents()
    save_packed(ShippedDetector({"vectors": vectors}, "recipe", "text"), file, seed=3)
    assert torch.equal(ShippedDetector.load().contents["vectors"]["ngrams"], vectors["ngrams"])
    assert file.stat().st_size < vectors["ngrams"].nbytes / 10
