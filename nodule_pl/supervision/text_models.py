"""Training each seed's text classifier once, and finding it again.

Training is imported where it is used, so that the rules alone start without torch.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from nodule_pl import REVISION
from nodule_pl.console import counted, status
from nodule_pl.errors import InputError
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.sources.synthetic.training_text import BUILTIN_PREFIX, builtin_reports
from nodule_pl.storage import digest, memo
from nodule_pl.supervision.model_cache import cached_model
from nodule_pl.tables.writing import table_digest
from nodule_pl.text.corrections import LearnedWord, learn_words, with_words
from nodule_pl.text.labelling import label_reports
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.model import RULES_DECIDE, Classifier, TextModel
from nodule_pl.text.reading.grammar import Grammar
from nodule_pl.text.reading.lexicon import Language, fault_in
from nodule_pl.text.reading.report import split_report
from nodule_pl.text.settings import TextSettings
from nodule_pl.text.training_set import MIN_OWN_PATIENTS_TO_VALIDATE, split_off, training_set

if TYPE_CHECKING:
    from nodule_pl.cohort.cohort import Cohort

# This many of the built-in reports check each word that is learned from the user's.
CHECKING_REPORTS = 1000


@dataclass(frozen=True)
class TextSource:
    """All that a text model is made from. With no cohort, that is the built-in text alone.

    The words that the cohort teaches are the same for every seed, and are kept in `words_dir`.
    """

    name: str
    settings: TextSettings
    cohort: Cohort | None
    seed: int
    language: Language = "ja"
    words_dir: Path | None = None

    def model(self, cache_dir: Path) -> tuple[TextModel, Path | None]:
        """The model, and the file with its history if it has one.

        It is keyed on the text that it learns from, so a change to the images does not retrain it.
        """
        grammar, _ = self._taught
        if not self.trains_a_classifier:
            return TextModel(self.name, grammar), None
        name = "han_sa" if self.name == "hybrid" else self.name
        reports = _not_builtin(self.cohort.trainable_reports()) if self.cohort else self._own
        corpus = reports["text"].tolist()
        used = self.settings.used_by(name), grammar.lexicon.entries
        key = digest(REVISION, used, table_digest(self._own), corpus)
        folder = cache_dir / "text_models" / f"{name}-{key[:12]}-seed{self.seed}"

        def train() -> tuple[TextModel, pd.DataFrame | None]:
            classifier, history = self._train(name, corpus, folder)
            return TextModel(name, grammar, classifier), history

        file, history = cached_model(folder, train, f"the text model of seed {self.seed}")
        model = replace(TextModel.load(file, self.language), name=self.name)
        return self._overruling(model) if self.name == "hybrid" else model, history

    @cached_property
    def trains_a_classifier(self) -> bool:
        """A hybrid's network must prove itself, on reports of the user's that the rules misread."""
        if self.name != "hybrid":
            return self.name not in RULES_DECIDE
        is_enough = self._own["patient_id"].nunique() >= MIN_OWN_PATIENTS_TO_VALIDATE
        return is_enough and bool(self._errors(self.taught_rules).any())

    @property
    def taught_rules(self) -> TextModel:
        return TextModel("rules", self._taught[0])

    @property
    def learned_words(self) -> list[LearnedWord]:
        return self._taught[1]

    def describe(self) -> str:
        """It holds none of the user's words, since it is logged."""
        own = len(_with_lung_labels(self.cohort)) if self.cohort else 0
        if not self.trains_a_classifier:
            if self.name == "hybrid" and len(self._own):
                words = counted(len(self.learned_words), "word")
                taught_by = f"the cohort's {len(self._own):,} labelled reports"
                return f"The reports were read by rules, which learned {words} from {taught_by}."
            if self.name == "hybrid" and self.cohort:
                return (
                    "The reports were read by rules. They learn only from reviewed reports that no "
                    "nodule points to, and the cohort has none."
                )
            return "The reports were read by rules, which learned from no text."
        if not own:
            why = "The cohort has no labelled reports of its own for training, so the"
            opening = why if self.cohort else "The"
            return f"{opening} text model learned from the built-in synthetic text."
        added = " and the built-in synthetic text" if self.settings.builtin_reports else ""
        return f"The text model learned from the cohort's {own:,} labelled reports{added}."

    @cached_property
    def _taught(self) -> tuple[Grammar, list[LearnedWord]]:
        if fault := fault_in(self.settings.lexicon, self.language):
            raise InputError(f"text.lexicon is not for data.language={self.language}: {fault}.")
        grammar = grammar_of(self.language, self.settings.lexicon)
        if self.name != "hybrid" or self._own.empty:
            return grammar, []
        key = digest(REVISION, grammar.lexicon.entries, table_digest(self._own.reset_index()))
        with memo(self.words_dir and self.words_dir / f"{key[:12]}.json") as known:
            if key not in known:
                with status("Learning words from the labelled reports"):
                    learned = learn_words(self._own, self._builtin(CHECKING_REPORTS), grammar)
                known[key] = [*map(vars, learned)]
        words = [LearnedWord(**word) for word in known[key]]
        return with_words(grammar, words), words

    @cached_property
    def _own(self) -> pd.DataFrame:
        if self.cohort is None:
            return self._builtin(1)[:0]
        return _not_builtin(_with_lung_labels(self.cohort))

    def _builtin(self, count: int) -> pd.DataFrame:
        return builtin_reports(count, self.language).set_index("report_id")

    def _errors(self, model: TextModel) -> pd.Series:
        """For each label, on the user's reports that a network does not train on."""
        _, val = split_off(self._own, self.settings.validation_share)
        labels = np.array([result.labels for result in label_reports(val["text"], model)])
        return (val[REPORT_LABELS] != labels).sum()

    def _overruling(self, model: TextModel) -> TextModel:
        gains = self._errors(model) - self._errors(replace(model, corrected=tuple(REPORT_LABELS)))
        return replace(model, corrected=tuple(gains.index[gains > 0]))

    def _train(
        self, name: str, corpus: list[str], folder: Path
    ) -> tuple[Classifier, pd.DataFrame | None]:
        from nodule_pl.text.classifiers.network import train_network
        from nodule_pl.text.classifiers.svm import train_svm

        grammar, builtin = self._taught[0], self._builtin(self.settings.builtin_reports)
        train, val = training_set(self._own, builtin, self.settings, grammar)
        if name == "svm":
            return train_svm(train, val, self.settings.svm, seed=self.seed), None
        texts = [*corpus, *builtin["text"]]
        sentences = [
            sentence for text in texts for sentence in split_report(text, grammar).sentences
        ]
        return train_network(name, train, val, sentences, self.settings, folder, seed=self.seed)


def _not_builtin(reports: pd.DataFrame) -> pd.DataFrame:
    """The synthetic cohort carries some of the built-in reports."""
    return reports[~reports.index.str.startswith(BUILTIN_PREFIX)]


def _with_lung_labels(cohort: Cohort) -> pd.DataFrame:
    reports = cohort.labelled_training_reports().dropna(subset=REPORT_LABELS)
    return reports.drop(columns=cohort.label_set.own_labels)
