"""Training and testing one attribute detector, as a run of its own."""

from pathlib import Path
from typing import Any

from nodule_pl.runs.folder import RunFolder
from nodule_pl.runs.model_runs import ModelRun
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.text.en.classifier import relation_scores
from nodule_pl.text.en.detector import Detector
from nodule_pl.training.settings import WandbSettings


def run_attributes(
    source: AttributeSource, output_dir: Path, cache_dir: Path, wandb: WandbSettings
) -> tuple[RunFolder, dict[str, Any]]:
    """Finish the run unless it is finished already. Returns its folder and its `metrics.json`."""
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
        detections = [each for found in detector.detect(test) for each in found]
        truth = [str(mention.relation) for each in test for mention in each.mentions or ()]
        return {
            **relation_scores([str(each.mention.relation) for each in detections], truth),
            "decided_by_rule": sum(each.by_rule for each in detections),
            "synthetic": source.sentences is None,
            "notes": [source.describe()],
        }

    return run.finish(lambda: source.model(cache_dir), measure, output_dir, wandb)
