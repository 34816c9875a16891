"""The labeller that a config names: a run's, or else the default one."""

from dataclasses import replace
from pathlib import Path

from nodule_pl.cohort.review.decision_log import DecisionLog
from nodule_pl.cohort.review.decisions import ReportReview
from nodule_pl.cohort.review.reviewed_reports import standing_reviews
from nodule_pl.components import untrusted_code
from nodule_pl.config.config import Config
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.supervision.labellers import LabellerSource
from nodule_pl.text.external.labeller import ExternalModel
from nodule_pl.text.labeller import MODEL_FILE, Labeller
from nodule_pl.text.labelling import LungLabeller
from nodule_pl.text.model import TextModel
from nodule_pl.text.own_labels import OWN_MODEL_FILE, OwnLabeller
from nodule_pl.text.parallel_reading import ParallelLabeller
from nodule_pl.workflows.cohorts import reports_cohort


def labeller_for(config: Config) -> ParallelLabeller:
    return ParallelLabeller(_named_labeller(config), config.threads)


def reviews_for(config: Config, table: Path) -> list[ReportReview]:
    """Those of the cohort in `data.root`, and then those of the table's own."""
    of_cohort = DecisionLog(root).standing(ReportReview) if (root := config.data.root) else []
    return of_cohort + standing_reviews(table)


def _named_labeller(config: Config) -> Labeller:
    if config.model is None:
        if not config.label_set.labels:
            raise InputError("The label set reads nothing in reports. Give a class `words`.")
        source = LabellerSource(
            config.study_settings(), reports_cohort(config), config.seed, config.cache_dir
        )
        labeller = source.labeller()
        say(source.describe())
        for word in source.learned_words:
            say(f"  {word.words} joins the lexicon's {word.entry}.")
        return labeller
    if external := _stored_external_model(config):
        return _trusted(external, config).labeller()
    if own := _stored_own_labeller(config):
        lung = _stored_lung_labeller(config) if own.label_set.lung_labels else None
        return replace(own, lung=lung)
    return _stored_lung_labeller(config)


def with_stored_label_set(config: Config) -> Config:
    stored = _stored_own_labeller(config) or _stored_external_model(config)
    return config.with_label_set(stored.label_set) if stored else config


def _stored_external_model(config: Config) -> ExternalModel | None:
    if config.model is None or (config.model / OWN_MODEL_FILE).is_file():
        return None
    return ExternalModel.stored_in(config.model_file(MODEL_FILE))


def _trusted(external: ExternalModel, config: Config) -> ExternalModel:
    if not config.trust_code:
        raise untrusted_code(config.model_file(MODEL_FILE), external.target)
    if external.language != config.data.language:
        raise InputError(
            f"{config.model} read reports with data.language={external.language}. "
            "Set that, or name another model."
        )
    return external


def _stored_own_labeller(config: Config) -> OwnLabeller | None:
    if config.model is None or not (path := config.model / OWN_MODEL_FILE).is_file():
        return None
    return OwnLabeller.load(path, config.data.language)


def _stored_lung_labeller(config: Config) -> Labeller:
    file = config.model_file(MODEL_FILE)
    return LungLabeller(TextModel.load(file, config.data.language, config.attributes.parser))
