"""Reading a cohort's English reports through the attribute detector."""

from functools import cached_property

import numpy as np
import pandas as pd

from nodule_pl.cohort.reports import is_labelled
from nodule_pl.labels import FOUND, PRESENT_ONLY_CLASSES, REPORT_LABELS
from nodule_pl.runs.job import Job
from nodule_pl.supervision.attribute_models import AttributeSource
from nodule_pl.supervision.report_labels import Reading
from nodule_pl.text.en.bridge import label_english
from nodule_pl.text.en.detector import Detector


class EnglishReader:
    """As `ReportReader`. Nodules that share a report are not told apart, and get no label."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.source = AttributeSource(
            job.settings.attribute_model, job.settings.attributes, None, job.seed
        )

    @cached_property
    def model(self) -> Detector:
        return self.source.model(self.job.cache_dir)[0]

    @property
    def used_model(self) -> bool:
        return "model" in vars(self)

    def by_model(self, nodules: pd.DataFrame) -> Reading:
        named, paired = self.job.cohort.rows["report_id"], nodules[nodules["report_id"] != ""]
        reports = (
            self.job.cohort.reports.loc[paired["report_id"]].reset_index().set_axis(paired.index)
        )
        shared = reports["report_id"].isin(named[named.duplicated()])
        reports[REPORT_LABELS] = reports[REPORT_LABELS].mask(shared, axis="index")
        results = label_english(reports["text"].mask(shared, ""), self.model)
        match = np.where([each.status == FOUND for each in results], "main lesion", "no lesion")
        scores = [
            np.where(each.labels, each.confidences, 0.999 - np.array(each.confidences)).clip(0)
            for each in results
        ]
        silent = [
            [each.status == FOUND and name not in each.unsettled for name in PRESENT_ONLY_CLASSES]
            for each in results
        ]
        return Reading(
            reports.assign(match=np.where(shared, "unclear", match)),
            pd.DataFrame(scores, reports.index, REPORT_LABELS, dtype=float),
            pd.DataFrame(silent, reports.index, PRESENT_ONLY_CLASSES, dtype=bool),
        )

    def by_hand(self, nodules: pd.DataFrame) -> Reading:
        reading = self.by_model(nodules)
        own = reading.reports[REPORT_LABELS].astype(float)
        scores = reading.scores.mask(is_labelled(reading.reports), own, axis="index")
        return Reading(reading.reports, scores, reading.silent)
