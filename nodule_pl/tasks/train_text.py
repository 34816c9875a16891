"""`task=train_text`: train one text model, and test it."""

from typing import Any

import pandas as pd

from nodule_pl import REVISION
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.config.config import Config
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.labels.f1 import f1_summary
from nodule_pl.labels.lung import LUNG_NODULE, REPORT_LABELS
from nodule_pl.pages.f1_table import print_f1
from nodule_pl.pages.score_tables import SYNTHETIC_TEXT_NOTE, print_notes
from nodule_pl.runs.results import Run
from nodule_pl.sources.synthetic.training_text import held_out_reports
from nodule_pl.storage import digest
from nodule_pl.supervision.external_source import ExternalSource
from nodule_pl.supervision.text_models import TextSource
from nodule_pl.text.external.labeller import ExternalModel
from nodule_pl.text.labelling import LungLabeller
from nodule_pl.text.model import TextModel
from nodule_pl.text.reading.lexicon import Language
from nodule_pl.workflows.cohorts import check_columns, reports_cohort
from nodule_pl.workflows.text_run import train_and_test

HELD_OUT_REPORTS = 1000


def run(config: Config) -> None:
    finished = train_text(config)
    metrics, name = finished.metrics, f"{finished.method}, seed {finished.seed}"
    print_f1(f"{name}: F1 on {metrics['reports']:,} test reports", metrics)
    print_notes(metrics, SYNTHETIC_TEXT_NOTE)
    say(f"Run folder: {finished.path}")


def train_text(config: Config) -> Run:
    check_columns(config)
    if config.text_model == "detector" and not config.labeller:
        raise InputError("text_model=detector is trained by task=train_attributes.")
    cohort, language = reports_cohort(config), config.data.language
    source: TextSource | ExternalSource
    if config.labeller:
        external = ExternalModel(config.labeller, LUNG_NODULE, language)
        source = ExternalSource(external, config.text, config.seed)
    else:
        source = TextSource(config.text_model, config.text, cohort, config.seed, language)

    def test(model: TextModel | ExternalModel) -> dict[str, Any]:
        reports, synthetic = _test_reports(cohort, language)
        labeller = LungLabeller(model) if isinstance(model, TextModel) else model.labeller()
        labels = [main.labels for main, *_ in labeller.read(reports["text"].tolist())]
        f1 = f1_summary(pd.DataFrame(labels, reports.index, REPORT_LABELS), reports[REPORT_LABELS])
        return {**f1, "synthetic": synthetic}

    data = (cohort.name, cohort.fingerprint) if cohort else ("builtin", digest(REVISION))
    settings = ("text", digest(REVISION, language, config.text.model_dump()))
    root = cohort.root if cohort else None
    return train_and_test(config, source, test, data=data, settings=settings, cohort=root)


def _test_reports(cohort: Cohort | None, language: Language) -> tuple[pd.DataFrame, bool]:
    """The paper's dataset 3 or, failing that, synthetic reports in unseen phrasings."""
    if cohort:
        paired = cohort.reports[cohort.reports.index.isin(cohort.split("train")["report_id"])]
        if is_labelled(paired).any():
            return paired[is_labelled(paired)], cohort.synthetic
    return held_out_reports(HELD_OUT_REPORTS, language), True
