"""From reports and their scans to placed nodules."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import torch

from nodule_pl.cohort.nodules import paths_in
from nodule_pl.cohort.reports import REQUIRED, parse_reports
from nodule_pl.config.config import Config
from nodule_pl.console import counted, print_table, say, track
from nodule_pl.detection.search import Given, Search, Searcher, check_detector
from nodule_pl.errors import InputError
from nodule_pl.locating.cases import Case
from nodule_pl.locating.given import listed_candidates
from nodule_pl.locating.placing import Placement, place, why_unplaceable
from nodule_pl.locating.settings import LocateSettings
from nodule_pl.locating.tables import ImageOf, nodule_table, share_placed, unplaced_table
from nodule_pl.pages.placements import write_placements
from nodule_pl.parallel import default_threads
from nodule_pl.scans.catalogue import Catalogue, catalogues
from nodule_pl.scans.exam import Exam
from nodule_pl.scans.series import Series
from nodule_pl.storage import digest
from nodule_pl.tables.columns import Columns
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table
from nodule_pl.tables.writing import write_table
from nodule_pl.text.labeller import FOUND, Labeller
from nodule_pl.training.hardware import FULL, choose_hardware
from nodule_pl.workflows.labellers import labeller_for

CHUNK = 2000
UNPLACED, PAGE = ".unplaced.csv", ".review.html"


@dataclass(frozen=True)
class Locator:
    settings: LocateSettings
    labeller: Labeller
    cache_dir: Path
    device: torch.device
    threads: int

    def read(self, reports: pd.DataFrame) -> Iterator[Case]:
        for row, lesions in zip(
            reports.to_dict("records"), self.labeller.read(reports["text"].tolist()), strict=True
        ):
            yield Case(
                row["report_id"],
                row["patient_id"],
                row["text"],
                [x for x in lesions if x.status == FOUND],
            )

    def paired_cases(self, reports: pd.DataFrame) -> list[Case]:
        rows = zip(self.read(reports), map(Path, reports["image"]), reports["series"], strict=True)
        wanted = [(case, image, series) for case, image, series in rows if case.lesions]
        found = catalogues([image for _, image, _ in wanted], self.cache_dir)
        return [_with_scan(*row, found[row[1]]) for row in wanted]

    def locate(self, cases: list[Case]) -> list[Placement]:
        """With a `shard`, it only searches those scans, and places nothing."""
        settings = self.settings
        exams = [
            *dict.fromkeys(
                case.exam
                for case in cases
                if case.exam and not all(map(why_unplaceable, case.lesions))
            )
        ]
        given = (
            listed_candidates(exams, settings.candidates)
            if settings.candidates
            else [None] * len(exams)
        )
        jobs = [
            job
            for job in zip(exams, given, strict=True)
            if int(digest(str(job[0].image))[:8], 16) % settings.shards == (settings.shard or 0)
        ]
        searcher = Searcher(self.cache_dir, settings.detector, self.device, self.threads)
        done = track(searcher.each(_search, jobs, settings.workers), "Searching scans", len(jobs))
        searches = dict(zip([exam for exam, _ in jobs], [*done], strict=True))
        if settings.shard is not None:
            return []
        return [
            placement
            for case in cases
            for placement in place(
                case,
                *(
                    searches.get(case.exam, (next(iter(case.exam.series), None), Search()))
                    if case.exam
                    else (None, Search())
                ),
                settings.min_confidence,
            )
        ]


def _search(searcher: Searcher, job: tuple[Exam, Given | None]) -> tuple[Series | None, Search]:
    return searcher.search_exam(*job)


def _with_scan(case: Case, image: Path, series: str, catalogue: Catalogue) -> Case:
    exams = catalogue.exams
    if image in catalogue.unread:
        return replace(case, reason=catalogue.unread[image])
    if name := series.partition("#")[0]:
        exams = [e for e in exams if any(name in (s.uid, s.number) for s in e.all_series)]
    if len(exams) != 1:
        return replace(case, reason=_not_one_study(image, len(exams), series))
    exam = exams[0].with_only(series) if series else exams[0]
    return replace(case, exam=exam, patient_id=case.patient_id or exam.patient_id or case.report_id)


def _not_one_study(image: Path, count: int, series: str) -> str:
    if count:
        return f"{image} holds {count} CT studies. Name the folder of one, or a series' UID."
    return (
        f"{image} has no series {series}."
        if series
        else f"{image} holds no readable DICOM CT slice."
    )


FAULTS_SHOWN = 5


def read_paired_reports(
    path: Path, config: Config, given: pd.DataFrame | None = None
) -> pd.DataFrame:
    cells, problems = read_table(path, [*REQUIRED, "image"], config.data, given), Problems()
    columns = Columns(cells, path, problems)
    reports = parse_reports(cells, path, problems, config.label_set)
    reports = reports.assign(
        image=paths_in(columns, "image", required=True), series=columns.text("series")
    )
    problems.raise_if_any()
    return reports


def image_as_given(placement: Placement) -> Path | str:
    return placement.series.image if placement.series else ""


@contextmanager
def locator_for(config: Config) -> Iterator[Locator]:
    check_detector(config.locate.detector)
    labeller = labeller_for(config)
    with replace(choose_hardware(config.trainer), devices=1, precision=FULL).claimed() as hardware:
        say(hardware.describe())
        yield Locator(
            config.locate,
            labeller,
            config.cache_dir,
            hardware.device,
            config.threads or default_threads(),
        )


def is_a_shard(config: Config) -> bool:
    if config.locate.shard is not None:
        say(
            "This shard's scans are searched. When all are, "
            "run the command without locate.shard and locate.shards."
        )
    return config.locate.shard is not None


def write_results(
    config: Config, output: Path, placements: list[Placement], image_of: ImageOf
) -> None:
    shares = share_placed(placements)
    with config.outputs.writing(output) as nodules:
        write_table(nodules.draft, nodule_table(placements, image_of))
    with config.outputs.writing(nodules.path.with_suffix(UNPLACED)) as unplaced:
        write_table(unplaced.draft, unplaced_table(placements, image_of))
    with config.outputs.writing(nodules.path.with_suffix(PAGE)) as page:
        write_placements(page.draft, placements, shares, config.cache_dir, config.review.reports)
    if placements:
        print_table("Reported lesions that were placed", shares)
    reasons = Counter(one.reason for one in placements if one.reason).most_common()
    for reason, count in reasons[:FAULTS_SHOWN]:
        say(f"{counted(count, 'lesion')} not placed: {reason.rstrip('.')}.")
    if spoilt := [
        *dict.fromkeys(one.search.passed_over for one in placements if one.search.passed_over)
    ]:
        damaged = counted(len(spoilt), "damaged one")
        say(f"Searched another series in place of {damaged}. {spoilt[0]}")
    if not placements:
        say("No report describes a nodule. Check data.language, and the column of text.")
    say(f"Nodules: {nodules.path}\nNot placed, with reasons and candidates: {unplaced.path}")
    say(f"Least certain first: {page.path}")


def refuse_if_nothing_was_searched(placements: list[Placement]) -> None:
    """One bad scan is no failure, but every scan being bad is."""
    if placements and all(one.is_unsearched for one in placements):
        raise InputError(
            f"No scan could be searched. For {placements[0].case.report_id}: {placements[0].reason}"
        )
