"""Partial image labels from the nodules' reports."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from nodule_pl.cohort.reports import is_labelled
from nodule_pl.labels import (
    PRESENT_ONLY_CLASSES,
    REPORT_LABELS,
    to_class_confidences,
    to_image_classes,
)
from nodule_pl.study.job import Job
from nodule_pl.study.settings import LabelSettings
from nodule_pl.study.text_models import text_model_for
from nodule_pl.text.hedges import unsettled_findings
from nodule_pl.text.model import TextModel
from nodule_pl.training.targets import Targets


@dataclass(frozen=True)
class Reading:
    """Nodules' reports, with the 16 labels and their scores. All are indexed by `nodule_id`."""

    reports: pd.DataFrame
    labels: pd.DataFrame
    scores: pd.DataFrame

    def targets(self, settings: LabelSettings) -> Targets:
        """What the reports state, and their silence as weak evidence where the settings allow."""
        stated = to_image_classes(self.labels)
        values, weights = stated.copy(), stated.notna().astype(float)
        if settings.silence_weight:
            texts = self.reports["text"]
            unsettled = unsettled_findings(texts)
            often_enough = max(settings.min_per_value, settings.silence_min_share * len(stated))
            for name in PRESENT_ONLY_CLASSES:
                if stated[name].sum() >= often_enough:
                    silent = stated[name].isna() & ~unsettled[name] & (texts != "")
                    values.loc[silent, name] = 0
                    weights.loc[silent, name] = settings.silence_weight
        return Targets(values, weights)

    def as_table(self, targets: Targets) -> pd.DataFrame:
        """The 11 classes and then the 16 labels that they came from, each with its confidence."""
        confidences = to_class_confidences(self.scores, targets.values)
        parts = [
            self.reports[["report_id"]],
            targets.values,
            confidences.round(4).add_suffix("_confidence"),
            self.labels.add_prefix("report_"),
            self.scores.round(4).add_prefix("report_").add_suffix("_score"),
        ]
        return pd.concat(parts, axis="columns").reset_index()


@dataclass
class ReportReader:
    """Reads a job's reports, training the text model only when one needs it."""

    job: Job

    @cached_property
    def model(self) -> TextModel:
        job = self.job
        return text_model_for(job.cohort, job.settings.text, job.cache_dir, seed=job.seed)

    @property
    def used_model(self) -> bool:
        return "model" in vars(self)

    def by_model(self, nodules: pd.DataFrame) -> Reading:
        reports = self.job.cohort.reports_of(nodules)
        return self._read(reports, reports.index)

    def by_hand(self, nodules: pd.DataFrame) -> Reading:
        """A report's own labels where it has them, and the text model's for the rest."""
        reports = self.job.cohort.reports_of(nodules)
        return self._read(reports, reports.index[~is_labelled(reports)])

    def _read(self, reports: pd.DataFrame, for_model: pd.Index) -> Reading:
        labels = reports[REPORT_LABELS].astype(float)
        scores = labels.copy()
        if len(for_model):
            scores.loc[for_model] = self.model.score(reports.loc[for_model, "text"])
            labels.loc[for_model] = self.model.decide(scores.loc[for_model])
        return Reading(reports, labels, scores)
