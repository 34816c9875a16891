"""Training and testing one attribute detector, as a run of its own."""

from typing import Any

from nodule_pl.config.config import Config
from nodule_pl.runs.results import Run
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.text.attributes.detector import Detector
from nodule_pl.text.attributes.training import relation_scores, relations_in
from nodule_pl.workflows.text_run import train_and_test


def train_attributes(config: Config) -> Run:
    source = AttributeSource(config.attribute_model, config.attributes, config.input, config.seed)
    data = (config.input.stem if config.input else "builtin", source.data_fingerprint())
    settings = ("attributes", source.settings_fingerprint())
    sentences = source.splits()["test"]

    def test(detector: Detector) -> dict[str, Any]:
        detections = [detection for found in detector.detect(sentences) for detection in found]
        predicted = [str(detection.mention.relation) for detection in detections]
        return {
            **relation_scores(predicted, relations_in(sentences)),
            "decided_by_rule": sum(detection.by_rule for detection in detections),
            "synthetic": config.input is None,
        }

    return train_and_test(config, source, test, data=data, settings=settings)
