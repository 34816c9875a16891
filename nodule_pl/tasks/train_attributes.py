"""`task=train_attributes`: train one of the second paper's systems, and test it."""

from typing import Any

import pandas as pd

from nodule_pl.config.config import Config
from nodule_pl.console import print_table, say
from nodule_pl.pages.score_tables import SYNTHETIC_TEXT_NOTE, print_notes
from nodule_pl.runs.results import Run
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.text.attributes.detector import Detector
from nodule_pl.text.attributes.training import relation_scores, relations_in
from nodule_pl.workflows.text_run import train_and_test


def run(config: Config) -> None:
    finished = _train(config)
    metrics, name = finished.metrics, f"{finished.method}, seed {finished.seed}"
    table = pd.DataFrame(metrics["scores"]).T.map("{:.3f}".format)
    table["mentions"] = pd.Series(metrics["mentions"]).astype(str)
    print_table(f"{name}: the test split", table.reset_index(names="relation"))
    if finished.method.endswith("rules"):
        say(f"Table II's patterns decided {metrics['decided_by_rule']:,} of the mentions.")
    print_notes(metrics, SYNTHETIC_TEXT_NOTE)
    say(f"Run folder: {finished.path}")


def _train(config: Config) -> Run:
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
