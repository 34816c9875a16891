"""`task=check`: all that is wrong with a cohort, what it holds, and a view of each nodule."""

from bisect import bisect, insort
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import ClassVar

import numpy as np
import pandas as pd

from nodule_pl.analysis.cohort_tables import cohort_tables
from nodule_pl.cohort.cohort import MIN_DUPLICATE_CHARACTERS
from nodule_pl.cohort.facts import facts_of
from nodule_pl.cohort.loading import read_tables
from nodule_pl.config.config import Config
from nodule_pl.console import counted, print_table, say
from nodule_pl.detection.nodule import Nodule, StatusCode
from nodule_pl.errors import InputError
from nodule_pl.image.views import three_views, view_reach_mm
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.pages.html import write_page
from nodule_pl.pages.pictures import picture
from nodule_pl.scans.geometry import box_corners
from nodule_pl.scans.volumes import Volume
from nodule_pl.supervision.readiness import verdicts
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.problems import Problems
from nodule_pl.text.ja.normalise import normalise
from nodule_pl.workflows.cohorts import check_columns, cohort_root, extra_format, load_named_cohort
from nodule_pl.workflows.jobs import job_for, with_starting_model
from nodule_pl.workflows.train import check_job

# From the gravest down.
DOUBTS = ["cut off in plane", "cut off above or below"]


@dataclass
class Checked:
    """`nodules` also has `doubt` and `FACTS`, where its scan was read. `pictures` are by row."""

    nodules: pd.DataFrame
    reports: pd.DataFrame
    problems: Problems
    label_set: LabelSet
    pictures: dict[int, str]

    def doubtful_first(self) -> pd.DataFrame:
        """Those that have a `picture`."""
        return self.nodules.loc[[*self.pictures]].assign(picture=[*self.pictures.values()])

    def left_out(self) -> list[str]:
        """A line for each reason why rows will not be used."""
        listed = Problems()
        for row in self.nodules.dropna(subset="seen_status").to_dict("records"):
            if row["seen_status"] != StatusCode.OK:
                listed.add_for(row, row["seen_status"])
        return listed.lines(all_rows=True)

    def repeated_reports(self) -> list[str]:
        split_of = dict(zip(self.nodules["patient_id"], self.nodules["split"], strict=True))
        splits = self.reports["patient_id"].map(lambda patient: split_of.get(patient, "train"))
        texts = self.reports["text"].map(normalise)
        texts = texts[(texts.map(len) >= MIN_DUPLICATE_CHARACTERS) & texts.duplicated(keep=False)]
        texts = texts[splits[texts.index].groupby(texts).transform("nunique") > 1]
        return [
            f"reports, rows {', '.join(map(str, rows))}: the same text is in several splits."
            for rows in sorted(map(list, texts.groupby(texts).groups.values()))
        ]


class Gallery:
    """Pictures of the `size` nodules that come first: by their doubt, and then by their row.

    Drawing takes as long as checking, so a nodule that is already too far down is not drawn.
    """

    wants_all: ClassVar[bool] = True
    reach_mm = staticmethod(view_reach_mm)

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, Lock()
        self._first: list[tuple[int, int, str]] = []
        self.doubts: dict[int, str] = {}

    def keep(self, nodule: Nodule, volume: Volume, image_digest: str) -> None:
        self.doubts[nodule.name] = doubt = _doubt(nodule, volume)
        order = [*DOUBTS, ""]
        place = (order.index(doubt) if doubt in order else -1, nodule.name)
        with self._lock:
            if bisect(self._first, place) >= self._size:
                return
        views = picture(three_views(nodule, volume))
        with self._lock:
            insort(self._first, (*place, views))
            del self._first[self._size :]

    @property
    def pictures(self) -> dict[int, str]:
        return {row: views for _, row, views in self._first}


def run(config: Config) -> None:
    config = with_starting_model(config)
    check_columns(config)
    root, form = cohort_root(config)
    name = root.resolve().name
    cohorts = {name: _checked(config, root, form)}
    if extra := config.data.extra_root:
        cohorts[f"{name}-extra"] = _checked(config, extra, extra_format(config), all_train=True)
    faults = [
        line for checked in cohorts.values() for line in checked.problems.lines(all_rows=True)
    ]
    sentences, left_out = [], 0
    if not faults:
        try:
            job = job_for(config, load_named_cohort(config))
            check_job(job)
            sentences, left_out = verdicts(job), len(job.cohort.left_out)
        except InputError as error:  # Such as an extra cohort with patients who are held out.
            faults = sentences = [str(error)]
    for name, checked in cohorts.items():
        _show(config, name, checked, sentences)
    if faults:
        raise InputError(
            "\n".join(["The cohort cannot be used until these are put right.", *faults])
        )
    say("\n".join(sentences))
    if left_out:
        say(f"The cohort can be used, but runs will leave out {counted(left_out, 'row')} above.")
    else:
        say("The cohort has no fault.")


def _checked(config: Config, root: Path, form: TableFormat, *, all_train: bool = False) -> Checked:
    problems, gallery = Problems(), Gallery(config.review.nodules)
    nodules, reports = read_tables(root, config.cache_dir, problems, form, keeper=gallery)
    if all_train:
        nodules["split"] = "train"
    nodules = nodules.assign(**facts_of(nodules), doubt=pd.Series(gallery.doubts, dtype=object))
    return Checked(nodules, reports, problems, form.label_set, gallery.pictures)


def _doubt(nodule: Nodule, volume: Volume) -> str:
    if not nodule.status.is_ok:
        return str(nodule.status)
    centre, radius = nodule.centre_lps_mm, nodule.diameter_mm / 2
    for doubt, reach_mm in zip(DOUBTS, ([radius, radius, 0], [0, 0, radius]), strict=True):
        if not volume.geometry.holds(box_corners(centre, np.array(reach_mm))):
            return doubt
    return ""


def _show(config: Config, name: str, checked: Checked, sentences: list[str]) -> None:
    tables = cohort_tables(checked.nodules, checked.reports, checked.label_set)
    counts = checked.nodules["doubt"].value_counts()
    doubts = [
        f"Doubtful, {doubt}: {counted(counts[doubt], 'nodule')}."
        for doubt in DOUBTS
        if doubt in counts
    ]
    cautions = checked.left_out() + checked.repeated_reports()
    with config.outputs.writing(config.output_dir / f"check-{name}.html") as page:
        write_page(
            page.draft,
            "check.html.jinja",
            name=name,
            tables=tables,
            faults=checked.problems.lines(all_rows=True) + cautions,
            verdicts=sentences + doubts,
            nodules=checked.doubtful_first().to_dict("records"),
            total=len(checked.nodules),
        )
    for title, table in tables.items():
        print_table(f"{name}: {title}", table)
    say("\n".join([*doubts, *cautions, f"Look at each nodule: {page.path}"]))
