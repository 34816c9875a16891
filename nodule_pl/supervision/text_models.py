"""Training each seed's text classifier once, and finding it again."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from nodule_pl import REVISION
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.labels.lung import REPORT_LABELS
from nodule_pl.runs.folder import RunFolder
from nodule_pl.runs.model_runs import cached_model
from nodule_pl.sources.synthetic.training_text import builtin_reports
from nodule_pl.storage import digest
from nodule_pl.tables.writing import table_digest
from nodule_pl.text.ja.classifiers.network import train_network
from nodule_pl.text.ja.classifiers.svm import train_svm
from nodule_pl.text.ja.labelling import label_reports
from nodule_pl.text.ja.model import Classifier, TextModel
from nodule_pl.text.ja.reading.lexicon import Lexicon
from nodule_pl.text.ja.sentences import split_sentences
from nodule_pl.text.ja.settings import TextSettings
from nodule_pl.text.ja.training_set import training_set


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
        builtin = self._builtin()
        own, corpus = self._own_reports(builtin)
        key = digest(REVISION, self.settings.used_by(name), table_digest(own), corpus)
        folder = RunFolder(cache_dir / "text_models" / f"{name}-{key[:12]}-seed{self.seed}")

        def train() -> tuple[TextModel, pd.DataFrame | None]:
            classifier, history = self._train(name, own, builtin, corpus, folder)
            return TextModel(name, lexicon, classifier), history

        history = cached_model(folder, train, f"the text model of seed {self.seed}")
        corrected = self._corrected(own) if self.name == "hybrid" else ()
        model = TextModel.load(folder.text_model)
        return replace(model, name=self.name, corrected=corrected), history

    def labels_as_rules_do(self) -> bool:
        """Whether its labels can be had with no training."""
        if self.name != "hybrid":
            return self.name == "rules"
        return not self._corrected(self._own_reports(self._builtin())[0])

    def describe(self) -> str:
        own = len(_with_lung_labels(self.cohort)) if self.cohort else 0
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

    def _builtin(self) -> pd.DataFrame:
        return builtin_reports(self.settings.builtin_reports).set_index("report_id")

    def _corrected(self, own: pd.DataFrame) -> tuple[str, ...]:
        """The labels on which the user's own reports show the rules to be wrong."""
        if own.empty:
            return ()
        rules = TextModel("rules", Lexicon(self.settings.lexicon), None)
        by_rules = np.array([result.labels for result in label_reports(own["text"], rules)])
        wrong = (own[REPORT_LABELS] != by_rules).any()
        return tuple(wrong.index[wrong])

    def _own_reports(self, builtin: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        """The labelled reports and the corpus, less any built-in ones that the cohort carries."""
        if self.cohort is None:
            return builtin[:0], []
        labelled, corpus = _with_lung_labels(self.cohort), self.cohort.trainable_reports()
        labelled, corpus = (
            reports.drop(builtin.index, errors="ignore") for reports in (labelled, corpus)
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
        sentences = [
            sentence for text in [*corpus, *builtin["text"]] for sentence in split_sentences(text)
        ]
        return train_network(
            name, train, val, sentences, self.settings, folder.path, seed=self.seed
        )


def _with_lung_labels(cohort: Cohort) -> pd.DataFrame:
    reports = cohort.labelled_training_reports().dropna(subset=REPORT_LABELS)
    return reports.drop(columns=cohort.label_set.own_labels)
