"""The model that a config names for reading text: a run's, or else the default one."""

from dataclasses import replace

from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.supervision.labellers import LabellerSource
from nodule_pl.tasks.cohorts import reports_cohort
from nodule_pl.tasks.config import Config
from nodule_pl.text.attributes.detector import Detector
from nodule_pl.text.attributes.parsing import Parser
from nodule_pl.text.labeller import MODEL_FILE, Labeller
from nodule_pl.text.labelling import LungLabeller
from nodule_pl.text.model import TextModel
from nodule_pl.text.own_labels import OWN_MODEL_FILE, OwnLabeller


def labeller_for(config: Config) -> Labeller:
    if config.model is None:
        if not config.label_set.labels:
            raise InputError("The label set reads nothing in reports. Give a class `words`.")
        source = LabellerSource(config.study_settings(), reports_cohort(config), config.seed)
        labeller = source.labeller(config.cache_dir)
        say(source.describe())
        for word in source.text_source.learned_words:
            say(f"  {word.words} joins the lexicon's {word.entry}.")
        return labeller
    if own := _stored_own_labeller(config):
        lung = _stored_lung_labeller(config) if own.label_set.lung_labels else None
        return replace(own, lung=lung)
    return _stored_lung_labeller(config)


def with_stored_label_set(config: Config) -> Config:
    own = _stored_own_labeller(config)
    return config.with_label_set(own.label_set) if own else config


def _stored_own_labeller(config: Config) -> OwnLabeller | None:
    if config.model is None or not (path := config.model / OWN_MODEL_FILE).is_file():
        return None
    return OwnLabeller.load(path, config.data.language)


def detector_for(config: Config) -> Detector:
    if config.model:
        return Detector.load(config.model_file(MODEL_FILE), Parser(config.attributes.parser))
    source = AttributeSource(
        config.attribute_model, config.attributes.with_builtin_files(), None, config.seed
    )
    detector, _ = source.model(config.cache_dir)
    say(source.describe())
    return detector


def _stored_lung_labeller(config: Config) -> Labeller:
    file = config.model_file(MODEL_FILE)
    return LungLabeller(TextModel.load(file, config.data.language, config.attributes.parser))
