"""What reports say of nodules, and the partial image labels that follow from it."""

from dataclasses import dataclass, replace

import pandas as pd

from nodule_pl.console import counted
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.runs.settings import LabelSettings
from nodule_pl.text.labeller import STATED_FROM
from nodule_pl.training.targets import Targets

MAIN, OTHER, UNCLEAR, NO_LESION = "main lesion", "other lesion", "unclear", "no lesion"


@dataclass(frozen=True)
class Reading:
    """What reports say of nodules. Every table is indexed by `nodule_id`.

    `reports` has each `report_id`, and how the nodule came to `match` a lesion of it. `own` has a
    person's labels, and `reviewed` those of them that were decided in review. `silent` says, for
    each present-only class, whether the report describes the nodule and neither states nor hedges
    that finding. `confidences` has the lesion's confidence for each label, or 1 for a person's.
    """

    label_set: LabelSet
    reports: pd.DataFrame
    own: pd.DataFrame
    reviewed: pd.DataFrame
    scores: pd.DataFrame
    confidences: pd.DataFrame
    silent: pd.DataFrame

    @property
    def labels(self) -> pd.DataFrame:
        return (self.scores >= STATED_FROM).astype(int)

    @property
    def has_own(self) -> pd.Series:
        return self.own.notna().any(axis=1)

    @property
    def class_confidences(self) -> pd.DataFrame:
        """A class is certain if a person gave any of the labels behind it."""
        by_class = {
            name: self.confidences.filter(items=[finding.affirmed_by, *finding.denied_by]).max(
                axis=1
            )
            for name, finding in self.label_set.classes.items()
        }
        return pd.DataFrame(by_class).fillna(1.0)

    def overruled_by(self, given: pd.DataFrame) -> "Reading":
        """With a person's labels wherever `given` has any."""
        confidences = self.confidences.mask(given.notna(), 1.0)
        return replace(self, scores=given.fillna(self.scores), confidences=confidences)

    def targets(self, settings: LabelSettings) -> Targets:
        """What the reports state, and their silence as weak evidence where the settings allow."""
        stated = self.label_set.to_classes(self.labels)
        values, weights = stated.copy(), stated.notna().astype(float)
        often_enough = max(settings.min_per_value, settings.silence_min_share * len(stated))
        for name in self.silent:
            if settings.silence_weight and stated[name].sum() >= often_enough:
                silent = self.silent[name] & stated[name].isna()
                values.loc[silent, name] = 0
                weights.loc[silent, name] = settings.silence_weight
        if settings.weigh_by_confidence:
            weights *= self.class_confidences
        return Targets(values, weights)

    def doubtful(self, classes: pd.DataFrame, settings: LabelSettings) -> pd.DataFrame:
        """Which of the known `classes` were read with a confidence below the threshold."""
        return classes.notna() & (self.class_confidences < settings.min_truth_confidence)

    def as_table(self, targets: Targets) -> pd.DataFrame:
        """The classes and then the labels that they came from, each with its confidence."""
        confidences = self.label_set.to_confidences(self.scores, targets.values)
        parts = [
            self.reports,
            targets.values,
            confidences.round(4).add_suffix("_confidence"),
            self.labels.add_prefix("report_"),
            self.scores.round(4).add_prefix("report_").add_suffix("_score"),
        ]
        return pd.concat(parts, axis="columns").reset_index()

    def notes(self) -> list[str]:
        counts = self.reports["match"].value_counts()
        reasons = {
            UNCLEAR: "the report's lesions are alike, lie elsewhere, or have changed",
            NO_LESION: "the report describes no nodule, or is not in data.language",
        }
        return [
            f"The text model left {counted(counts[match], 'nodule')} unlabelled: {reason}."
            for match, reason in reasons.items()
            if match in counts
        ]
