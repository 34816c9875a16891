"""Training and testing one attribute detector, as a run of its own."""

from pathlib import Path
from typing import Any

from nodule_pl.runs.model_runs import ModelRun
from nodule_pl.runs.results import Run
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.text.attributes.classifier import relation_scores
from nodule_pl.text.attributes.detector import Detector
from nodule_pl.training.settings import Tracking


def run_attributes(
    source: AttributeSource, output_dir: Path, cache_dir: Path, tracking: Tracking
) -> Run:
    """Finish the run unless it is finished already."""
    run = ModelRun(
        "attributes",
        source.sentences.stem if source.sentences else "builtin",
        None,
        source.data_fingerprint(),
        source.settings_fingerprint(),
        source.name,
        source.seed,
        source.settings.model_dump(),
    )
    test = source.splits()["test"]

    def measure(detector: Detector) -> dict[str, Any]:
        detections = [detection for found in detector.detect(test) for detection in found]
        truth = [str(mention.relation) for sentence in test for mention in sentence.mentions or ()]
        return {
            **relation_scores([str(detection.mention.relation) for detection in detections], truth),
            "decided_by_rule": sum(detection.by_rule for detection in detections),
            "synthetic": source.sentences is None,
            "notes": [source.describe()],
        }

    return run.finish(lambda: source.model(cache_dir), measure, output_dir, tracking)
