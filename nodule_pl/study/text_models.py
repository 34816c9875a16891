"""Training each seed's text classifier once, and finding it again."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl import __version__
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.fingerprint import table_digest
from nodule_pl.labels import REPORT_LABELS
from nodule_pl.sources.synthetic.training_text import builtin_reports
from nodule_pl.storage import digest
from nodule_pl.study.model_runs import cached_model
from nodule_pl.text.classifiers.network import train_network
from nodule_pl.text.classifiers.svm import train_svm
from nodule_pl.text.labelling import label_reports
from nodule_pl.text.model import Classifier, TextModel
from nodule_pl.text.reading.lexicon import Lexicon
from nodule_pl.text.sentences import split_sentences
from nodule_pl.text.settings import TextSettings
from nodule_pl.text.training_set import training_set
from nodule_pl.training.run_folder import RunFolder

CLASSIFIERS = ["svm", "cnn", "han", "han_sa"]


@dataclass(frozen=True)
class TextSource:
    """All that a text model is made from. With no cohort, that is the built-in text alone."""

    name: str
    settings: TextSettings
    cohort: Cohort | None
    seed: int

    def model(self, cache_dir: Path) -> tuple[TextModel, Path | None]:
        """The model, and the file with its history if it has one.

        It is keyed on the text that it learns from, so a change to the images does not retrain it.
        """
        lexicon = Lexicon(self.settings.lexicon)
        if self.name == "rules":
            return TextModel(self.name, lexicon, None), None
        name = "han_sa" if self.name == "hybrid" else self.name
        builtin = builtin_reports(self.settings.builtin_reports).set_index("report_id")
        own, corpus = self._own_reports(builtin)
        used = self.settings.model_dump(exclude={*CLASSIFIERS} - {name})
        key = digest(__version__, used, table_digest(own), corpus)
        folder = RunFolder(cache_dir / "text_models" / f"{name}-{key[:12]}-seed{self.seed}")

        def train() -> tuple[TextModel, pd.DataFrame | None]:
            classifier, history = self._train(name, own, builtin, corpus, folder)
            return TextModel(name, lexicon, classifier), history

        history = cached_model(folder, train, f"the text model of seed {self.seed}")
        model = replace(TextModel.load(folder.text_model), name=self.name)
        if self.name == "hybrid" and len(own):
            by_rules = label_reports(own["text"], TextModel("rules", lexicon, None))
            wrong = (own[REPORT_LABELS] != np.array([each.labels for each in by_rules])).any()
            model = replace(model, corrected=tuple(wrong.index[wrong]))
        return model, history

    def describe(self) -> str:
        own = len(self.cohort.labelled_training_reports()) if self.cohort else 0
        if self.name == "rules":
            return "The reports were read by rules, which learn from no text."
        if not own:
            why = (
                "The cohort has no labelled reports of its own for training, so the"
                if self.cohort
                else "The"
            )
            return f"{why} text model learned from the built-in synthetic text."
        added = " and the built-in synthetic text" if self.settings.builtin_reports else ""
        return f"The text model learned from the cohort's {own:,} labelled reports{added}."

    def _own_reports(self, builtin: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        """The labelled reports and the corpus, less any built-in ones that the cohort carries."""
        if self.cohort is None:
            return builtin[:0], []
        labelled, corpus = self.cohort.labelled_training_reports(), self.cohort.trainable_reports()
        labelled, corpus = (
            each.drop(builtin.index, errors="ignore") for each in (labelled, corpus)
        )
        return labelled, corpus["text"].tolist()

    def _train(
        self,
        name: str,
        own: pd.DataFrame,
        builtin: pd.DataFrame,
        corpus: list[str],
        folder: RunFolder,
    ) -> tuple[Classifier, pd.DataFrame | None]:
        train, val = training_set(own, builtin, self.settings)
        if name == "svm":
            return train_svm(train, val, self.settings.svm, seed=self.seed), None
        sentences = [each for text in [*corpus, *builtin["text"]] for each in split_sentences(text)]
        return train_network(
            name, train, val, sentences, self.settings, folder.path, seed=self.seed
        )
