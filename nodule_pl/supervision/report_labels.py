"""Partial image labels from the nodules' reports."""

from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from nodule_pl.cohort.reports import is_labelled
from nodule_pl.console import counted, track
from nodule_pl.labels import (
    PRESENT_ONLY_CLASSES,
    REPORT_LABELS,
    to_class_confidences,
    to_image_classes,
)
from nodule_pl.places import find_place
from nodule_pl.runs.job import Job
from nodule_pl.runs.settings import LabelSettings
from nodule_pl.supervision.text_models import TextSource
from nodule_pl.text.ja.labelling import read_report
from nodule_pl.text.ja.model import STATED_FROM, TextModel
from nodule_pl.text.ja.normalise import normalise
from nodule_pl.text.ja.reading.lesions import Lesion
from nodule_pl.text.ja.reading.lexicon import Lexicon
from nodule_pl.text.ja.reading.matching import Wanted, match_lesions
from nodule_pl.text.ja.reading.statements import read_statements
from nodule_pl.training.targets import Targets


@dataclass(frozen=True)
class Reading:
    """What reports say of nodules. Every table is indexed by `nodule_id`.

    `reports` has the columns of `ReportReader.reports_of`. `silent` says, for each present-only
    class, whether the report describes the nodule and neither states nor hedges that finding.
    """

    reports: pd.DataFrame
    scores: pd.DataFrame
    silent: pd.DataFrame

    @property
    def labels(self) -> pd.DataFrame:
        return (self.scores >= STATED_FROM).astype(int)

    def targets(self, settings: LabelSettings) -> Targets:
        """What the reports state, and their silence as weak evidence where the settings allow."""
        stated = to_image_classes(self.labels)
        values, weights = stated.copy(), stated.notna().astype(float)
        often_enough = max(settings.min_per_value, settings.silence_min_share * len(stated))
        for name in PRESENT_ONLY_CLASSES:
            if settings.silence_weight and stated[name].sum() >= often_enough:
                silent = self.silent[name] & stated[name].isna()
                values.loc[silent, name] = 0
                weights.loc[silent, name] = settings.silence_weight
        return Targets(values, weights)

    def as_table(self, targets: Targets) -> pd.DataFrame:
        """The 11 classes and then the 16 labels that they came from, each with its confidence."""
        confidences = to_class_confidences(self.scores, targets.values)
        parts = [
            self.reports[["report_id", "match"]],
            targets.values,
            confidences.round(4).add_suffix("_confidence"),
            self.labels.add_prefix("report_"),
            self.scores.round(4).add_prefix("report_").add_suffix("_score"),
        ]
        return pd.concat(parts, axis="columns").reset_index()

    def notes(self) -> list[str]:
        counts = self.reports["match"].value_counts()
        reasons = {
            "unclear": "the report's lesions could not be told apart, or lie elsewhere",
            "no lesion": "the report describes no nodule, or is not in data.language",
        }
        return [
            f"The text model left {counted(counts[match], 'nodule')} unlabelled: {reason}."
            for match, reason in reasons.items()
            if match in counts
        ]


@dataclass
class ReportReader:
    """Reads a job's reports, training the text model only when one needs it."""

    job: Job

    @property
    def source(self) -> TextSource:
        settings = self.job.settings
        return TextSource(settings.text_model, settings.text, self.job.cohort, self.job.seed)

    @cached_property
    def model(self) -> TextModel:
        return self.source.model(self.job.cache_dir)[0]

    @property
    def used_model(self) -> bool:
        return "model" in vars(self)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.job.settings.text.lexicon)

    def by_model(self, nodules: pd.DataFrame) -> Reading:
        reports = self.reports_of(nodules)
        return self._read(reports, reports.index)

    def by_hand(self, nodules: pd.DataFrame) -> Reading:
        """A report's own labels where they are the nodule's, and the text model's for the rest."""
        reports = self.reports_of(nodules)
        return self._read(reports, reports.index[~is_labelled(reports)])

    def reports_of(self, nodules: pd.DataFrame) -> pd.DataFrame:
        """For those with a report: `report_id`, `lesion`, how it `match`ed, and the own labels.

        A report's own labels describe its main lesion, so no other nodule gets them.
        """
        cohort, wanted = self.job.cohort, nodules.index[nodules["report_id"] != ""]
        # A report's other nodules have a claim on its lesions too, even if they are not wanted.
        sharing = cohort.rows[cohort.rows["report_id"].isin(nodules.loc[wanted, "report_id"])]
        by_report: dict[str, dict[str, Wanted]] = {}
        for name, row in sharing.to_dict("index").items():
            place = find_place(normalise(row["location"]))
            place = replace(place, side=place.side or row["seen_side"] or None)
            by_report.setdefault(row["report_id"], {})[name] = Wanted(place, row["diameter_mm"])

        rows = {}
        for report_id, group in track(by_report.items(), "Reading reports", len(by_report)):
            *_, lesions = read_report(cohort.reports.at[report_id, "text"], self.lexicon)
            for name, lesion in zip(group, match_lesions([*group.values()], lesions), strict=True):
                match = _describe_match(lesion, lesions)
                owns_labels = match == "main lesion" or (match == "no lesion" and len(group) == 1)
                rows[name] = (report_id, lesion, match, owns_labels)
        columns = ["report_id", "lesion", "match", "owns_labels"]
        reports = pd.DataFrame([rows[name] for name in wanted], wanted, columns)
        own = cohort.reports.loc[reports["report_id"], REPORT_LABELS].set_axis(wanted)
        return reports.join(own[reports["owns_labels"].astype(bool)])

    def _read(self, reports: pd.DataFrame, for_model: pd.Index) -> Reading:
        scores = reports[REPORT_LABELS].astype(float)
        if len(for_model):
            scores.loc[for_model] = self.model.label(list(reports.loc[for_model, "lesion"])).scores
        silent = [self._silent_on(lesion) for lesion in reports["lesion"]]
        return Reading(reports, scores, pd.DataFrame(silent, reports.index, PRESENT_ONLY_CLASSES))

    def _silent_on(self, lesion: Lesion | None) -> list[bool]:
        if lesion is None:
            return [False] * len(PRESENT_ONLY_CLASSES)
        said = read_statements(lesion, self.lexicon)
        return [
            name not in said.stated and name not in said.left_open for name in PRESENT_ONLY_CLASSES
        ]


def _describe_match(lesion: Lesion | None, lesions: list[Lesion]) -> str:
    if lesion is None:
        return "unclear" if lesions else "no lesion"
    return "main lesion" if lesion is lesions[0] else "other lesion"
