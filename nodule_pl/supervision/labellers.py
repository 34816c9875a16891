"""The labeller for a language and a label set, trained if need be.

Networks are imported where they are used, so that the rules alone start without torch.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from nodule_pl import REVISION
from nodule_pl.errors import InputError
from nodule_pl.runs.settings import StudySettings
from nodule_pl.storage import digest
from nodule_pl.supervision.model_cache import cached_model
from nodule_pl.supervision.text_models import TextSource
from nodule_pl.tables.writing import table_digest
from nodule_pl.text.corrections import LearnedWord
from nodule_pl.text.external.labeller import ExternalModel
from nodule_pl.text.labeller import Labeller
from nodule_pl.text.labelling import LungLabeller
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.own_labels import OwnLabeller
from nodule_pl.text.training_set import MAX_REPEATS, split_off

if TYPE_CHECKING:
    from nodule_pl.cohort.cohort import Cohort
    from nodule_pl.supervision.attribute_models import AttributeSource
    from nodule_pl.text.classifiers.network import NetworkClassifier

MIN_REPORTS = 20
# A few hundred reports are repeated, up to about this many, so that an epoch has enough steps.
EPOCH_REPORTS = 3000


@dataclass(frozen=True)
class LabellerSource:
    """All that a labeller is made from. With no cohort, that is built-in text and words alone."""

    settings: StudySettings
    cohort: Cohort | None
    seed: int
    cache_dir: Path

    def labeller(self) -> Labeller:
        if self.external:
            return self.external.labeller()
        label_set, lung = self.settings.label_set, self._lung_labeller()
        if lung and not label_set.own_labels:
            return lung
        by_words = OwnLabeller(label_set, grammar_of(self.settings.language), lung)
        return replace(by_words, network=self._own_network(by_words))

    def describe(self) -> str:
        if self.external:
            return self.external.describe()
        label_set, sentences = self.settings.label_set, []
        if label_set.lung_labels:
            sentences.append(self._text_source.describe())
        if label_set.lung_labels and self.settings.text_model == "detector":
            sentences.append(self._detector_source().describe())
        if label_set.own_labels:
            taught = len(self._own_reports())
            network = f", and by HAN+SA from {taught:,} labelled reports" if taught else ""
            sentences.append(f"The label set's own labels were read by its words{network}.")
        return " ".join(sentences)

    @property
    def external(self) -> ExternalModel | None:
        component, settings = self.settings.labeller, self.settings
        return (
            ExternalModel(component, settings.label_set, settings.language) if component else None
        )

    @property
    def trains_a_classifier(self) -> bool:
        return not self.external and self._text_source.trains_a_classifier

    @property
    def learned_words(self) -> list[LearnedWord]:
        return [] if self.external else self._text_source.learned_words

    @cached_property
    def _text_source(self) -> TextSource:
        settings, words_dir = self.settings, self.cache_dir / "learned_words"
        return TextSource(
            settings.text_model, settings.text, self.cohort, self.seed, settings.language, words_dir
        )

    def with_rules(self) -> LabellerSource:
        return replace(self, settings=self.settings.model_copy(update={"text_model": "rules"}))

    def _detector_source(self) -> AttributeSource:
        from nodule_pl.supervision.attribute_models import AttributeSource

        settings = self.settings
        if settings.language != "en":
            raise InputError(
                "text_model=detector reads English. Set data.language=en, or name another."
            )
        return AttributeSource(settings.attribute_model, settings.attributes, None, self.seed)

    def _lung_labeller(self) -> Labeller | None:
        if not self.settings.label_set.lung_labels:
            return None
        model, _ = self._text_source.model(self.cache_dir)
        if model.name == "detector":
            model = replace(model, detector=self._detector_source().detector(self.cache_dir))
        return LungLabeller(model)

    def _own_reports(self) -> pd.DataFrame:
        """Those that teach the network, with the labels that they show both ways."""
        if self.cohort is None or self.settings.text_model == "rules":
            return pd.DataFrame()
        reports = self.cohort.labelled_training_reports()
        shown = [name for name in self.settings.label_set.own_labels if reports[name].nunique() > 1]
        reports = reports.loc[reports[shown].notna().any(axis=1), ["patient_id", "text", *shown]]
        enough = len(reports) >= MIN_REPORTS and reports["patient_id"].nunique() > 1
        return reports if enough else pd.DataFrame()

    def _own_network(self, by_words: OwnLabeller) -> NetworkClassifier | None:
        if (reports := self._own_reports()).empty:
            return None
        from nodule_pl.text.classifiers.network import NetworkClassifier, train_network
        from nodule_pl.training.model_file import load_plain

        settings, labels = self.settings.text, list(reports.columns[2:])
        paragraphs = by_words.paragraphs(reports["text"].tolist())
        key = digest(REVISION, settings.used_by("han_sa"), table_digest(reports), paragraphs)
        folder = self.cache_dir / "text_models" / f"own-{key[:12]}-seed{self.seed}"

        def train() -> tuple[NetworkClassifier, pd.DataFrame]:
            table = reports.assign(sentences=pd.Series(paragraphs, reports.index, object))
            taught, val = split_off(table, settings.validation_share)
            repeats = min(ceil(EPOCH_REPORTS / len(taught)), MAX_REPEATS)
            taught = pd.concat([taught] * repeats, ignore_index=True)
            corpus = [sentence for paragraph in paragraphs for sentence in paragraph]
            return train_network(
                "han_sa", taught, val, corpus, settings, folder, seed=self.seed, labels=labels
            )

        what = f"the model of the label set's own labels of seed {self.seed}"
        file, _ = cached_model(folder, train, what)
        return NetworkClassifier.restore(load_plain(file))
