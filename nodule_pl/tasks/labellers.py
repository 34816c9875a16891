"""The model that a config names for reading text: a run's, or else the default one."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from nodule_pl.console import say
from nodule_pl.labels import ReportLabels
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.tasks.cohorts import text_source
from nodule_pl.tasks.config import Config
from nodule_pl.text.en.bridge import label_english
from nodule_pl.text.en.detector import Detector
from nodule_pl.text.en.parsing import Parser
from nodule_pl.text.ja.labelling import label_reports
from nodule_pl.text.ja.model import TextModel

MODEL_FILE = "text_model.pt"


def labeller_for(config: Config) -> Callable[[pd.Series], list[ReportLabels]]:
    if config.data.language == "en":
        return partial(label_english, detector=detector_for(config))
    if config.model:
        return partial(label_reports, model=TextModel.load(config.model_file(MODEL_FILE)))
    source = text_source(config)
    model, _ = source.model(config.cache_dir)
    say(source.describe())
    return partial(label_reports, model=model)


def detector_for(config: Config) -> Detector:
    if config.model:
        return Detector.load(config.model_file(MODEL_FILE), Parser(config.attributes.parser))
    source = AttributeSource(
        config.attribute_model, config.attributes.with_builtin_files(), None, config.seed
    )
    detector, _ = source.model(config.cache_dir)
    say(source.describe())
    return detector
