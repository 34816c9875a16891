"""Training and testing one text model, as a run of its own."""

from pathlib import Path
from typing import Any

import pandas as pd

from nodule_pl import REVISION
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.labels.f1 import f1_summary
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.runs.model_runs import ModelRun
from nodule_pl.runs.results import Run
from nodule_pl.sources.synthetic.training_text import held_out_reports
from nodule_pl.storage import digest
from nodule_pl.supervision.text_models import TextSource
from nodule_pl.text.labelling import label_reports
from nodule_pl.text.model import TextModel
from nodule_pl.training.settings import Tracking

HELD_OUT_REPORTS = 1000


def run_text(source: TextSource, output_dir: Path, cache_dir: Path, tracking: Tracking) -> Run:
    """Finish the run unless it is finished already."""
    cohort = source.cohort
    run = ModelRun(
        "text",
        cohort.name if cohort else "builtin",
        cohort.root if cohort else None,
        cohort.fingerprint if cohort else digest(REVISION),
        digest(REVISION, source.language, source.settings.model_dump()),
        source.name,
        source.seed,
        source.settings.model_dump(),
    )

    def measure(model: TextModel) -> dict[str, Any]:
        test, synthetic = _test_reports(source)
        labels = [result.labels for result in label_reports(test["text"], model)]
        f1 = f1_summary(pd.DataFrame(labels, test.index, REPORT_LABELS), test[REPORT_LABELS])
        return {**f1, "synthetic": synthetic, "notes": [source.describe()]}

    return run.finish(lambda: source.model(cache_dir), measure, output_dir, tracking)


def _test_reports(source: TextSource) -> tuple[pd.DataFrame, bool]:
    """The paper's dataset 3 or, failing that, synthetic reports in unseen phrasings."""
    if cohort := source.cohort:
        paired = cohort.reports[cohort.reports.index.isin(cohort.split("train")["report_id"])]
        if is_labelled(paired).any():
            return paired[is_labelled(paired)], cohort.synthetic
    return held_out_reports(HELD_OUT_REPORTS, source.language), True
