"""Reading each nodule's report, and finding the nodule's own lesion in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd
import torch

from nodule_pl.cohort.reports import is_labelled
from nodule_pl.cohort.review.decisions import Flags
from nodule_pl.cohort.review.reviewed_reports import labels_from_review, reviewed_lesions
from nodule_pl.console import status
from nodule_pl.locating.matching import match_lesions
from nodule_pl.runs.job import Job
from nodule_pl.supervision.labellers import LabellerSource
from nodule_pl.supervision.reading import MAIN, NO_LESION, OTHER, UNCLEAR, Reading
from nodule_pl.tables.problems import Row
from nodule_pl.text.labeller import FOUND, Labeller, Lesion
from nodule_pl.text.parallel_reading import ParallelLabeller


class Match(NamedTuple):
    """A nodule's lesion and how it matched, whether the report's own labels are this nodule's, and
    the labels that review gave the lesion."""

    lesion: Lesion | None
    how: str
    owns_labels: bool
    reviewed: Flags


@dataclass
class ReportReader:
    """Reads a job's reports, training the labeller only when one needs it."""

    job: Job

    @cached_property
    def source(self) -> LabellerSource:
        return LabellerSource(self.job.settings, self.job.cohort, self.job.seed, self.job.cache_dir)

    @cached_property
    def labeller(self) -> Labeller:
        return self.source.labeller()

    @property
    def used_labeller(self) -> bool:
        return "labeller" in vars(self)

    def by_model(self, nodules: pd.DataFrame) -> Reading:
        paired = nodules[nodules["report_id"] != ""]
        return self._read(paired, self.labeller if len(paired) else None)

    def by_hand(self, nodules: pd.DataFrame) -> Reading:
        """A report's own labels where they are the nodule's, and the labeller's for the rest."""
        paired, reading = nodules[nodules["report_id"] != ""], None
        all_labelled = is_labelled(self.job.cohort.reports.loc[paired["report_id"]]).all()
        if len(paired) and all_labelled and self.source.trains_a_classifier:
            # The rules find the same lesions, and need no training.
            reading = self._read(paired, self.source.with_rules().labeller())
        if reading is None or reading.own.isna().any(axis=None):
            reading = self.by_model(paired)
        return reading.overruled_by(reading.own)

    def _read(self, paired: pd.DataFrame, labeller: Labeller | None) -> Reading:
        cohort, label_set = self.job.cohort, self.job.cohort.label_set
        by_name = self._matches(paired, labeller) if labeller else {}
        matches = [by_name[name] for name in paired.index]
        lesions = [match.lesion for match in matches]
        scores = [lesion.scores if lesion else [0.0] * len(label_set.labels) for lesion in lesions]
        silent = [
            [bool(lesion and name not in lesion.unsettled) for name in label_set.present_only]
            for lesion in lesions
        ]
        confidences = [
            [lesion.weight if lesion else 1.0] * len(label_set.labels) for lesion in lesions
        ]
        owns = pd.Series([match.owns_labels for match in matches], paired.index, bool)
        decided = [match.reviewed for match in matches]
        own = cohort.reports.loc[paired["report_id"], label_set.labels].set_axis(paired.index)
        own = own.astype(float).where(owns, axis="index")
        reviewed = pd.DataFrame(decided, paired.index, label_set.labels, dtype=float)
        return Reading(
            label_set,
            paired[["report_id"]].assign(match=[match.how for match in matches]),
            reviewed.fillna(own),
            reviewed,
            pd.DataFrame(scores, paired.index, label_set.labels, dtype=float),
            pd.DataFrame(confidences, paired.index, label_set.labels, dtype=float),
            pd.DataFrame(silent, paired.index, label_set.present_only, dtype=bool),
        )

    def _matches(self, paired: pd.DataFrame, labeller: Labeller) -> dict[str, Match]:
        """A report's own labels describe its main lesion, so no other nodule gets them."""
        cohort, matches = self.job.cohort, {}
        # A report's other nodules have a claim on its lesions too, even if they are not wanted.
        sharing = cohort.rows[cohort.rows["report_id"].isin(paired["report_id"])]
        by_report: dict[str, dict[str, Row]] = {}
        for name, row in sharing.to_dict("index").items():
            by_report.setdefault(row["report_id"], {})[name] = row
        with status("Reading reports"):
            texts = cohort.reports.loc[[*by_report], "text"].tolist()
            # A run has given torch its `threads` by now.
            reports = ParallelLabeller(labeller, torch.get_num_threads()).read(texts)
        reviews = reviewed_lesions(cohort.reports)
        for (report_id, group), read in zip(by_report.items(), reports, strict=True):
            lesions = [lesion for lesion in read if lesion.status == FOUND]
            reviewed = reviews.get(report_id, [])
            decided = labels_from_review([lesion.key for lesion in read], reviewed)
            for name, lesion in zip(group, match_lesions([*group.values()], lesions), strict=True):
                match = _describe_match(lesion, lesions)
                owns_labels = match == MAIN or (match == NO_LESION and len(group) == 1)
                theirs = lesion or (read[0] if owns_labels else None)
                flags = next((decided[at] for at, each in enumerate(read) if each is theirs), {})
                # A reviewed report has the labels of the lesion that was its main one then.
                owns_labels &= not reviewed or flags is reviewed[0][1]
                matches[name] = Match(lesion, match, owns_labels, flags)
        return matches


def _describe_match(lesion: Lesion | None, lesions: list[Lesion]) -> str:
    if lesion is None:
        return UNCLEAR if lesions else NO_LESION
    return MAIN if lesion is lesions[0] else OTHER
