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
from nodule_pl.console import counted, print_table, say, status, track
from nodule_pl.detection.search import Search, Searcher, Source, check_detector
from nodule_pl.errors import InputError
from nodule_pl.labels.lung import OPACITIES
from nodule_pl.locating.cases import Case, Reported, in_file, in_study
from nodule_pl.locating.given import with_given_candidates
from nodule_pl.locating.placing import Placement, once_each, place, unsearched, why_unplaceable
from nodule_pl.locating.settings import LocateSettings
from nodule_pl.locating.tables import ImageOf, nodule_table, share_placed, unplaced_table
from nodule_pl.pages.placements import write_placements
from nodule_pl.parallel import default_threads
from nodule_pl.scans.dicom_headers import ct_slices
from nodule_pl.scans.dicom_index import Archive, open_archive
from nodule_pl.sources.pacs.joining import studies_of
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
        """A case for each row, with its lesions and as yet no scan."""
        for start in track(
            range(0, len(reports), CHUNK), "Reading reports", -(-len(reports) // CHUNK)
        ):
            rows = reports[start : start + CHUNK].to_dict("records")
            for row, lesions in zip(
                rows, self.labeller.read([row["text"] for row in rows]), strict=True
            ):
                reported = []
                for number, lesion in enumerate((one for one in lesions if one.status == FOUND), 1):
                    stated = dict(zip(self.labeller.labels, lesion.labels, strict=True))
                    opacity = next((name for name in OPACITIES if stated.get(name)), None)
                    sentences = " ".join(row["text"][slice(*span)] for span in lesion.about_nodule)
                    reported.append(Reported(number, lesion, opacity, sentences))
                yield Case(row["report_id"], row["patient_id"], reported)

    def paired_cases(self, reports: pd.DataFrame) -> list[Case]:
        """For rows that name their `image`, and perhaps their `series`."""
        rows = zip(self.read(reports), map(Path, reports["image"]), reports["series"], strict=True)
        wanted = [(case, image, series) for case, image, series in rows if case.lesions]
        with open_archive(self.cache_dir) as archive:
            dicom = {
                image
                for _, image, _ in wanted
                if image.is_dir() or (image.is_file() and ct_slices(image))
            }
            archive.refresh(sorted(dicom), self.threads)
            with status("Opening scans"):
                return [_with_scan(*row, archive if row[1] in dicom else None) for row in wanted]

    def locate(self, cases: list[Case]) -> list[Placement]:
        """With a `shard`, it only searches those scans, and places nothing."""
        if self.settings.candidates:
            cases = with_given_candidates(cases, self.settings.candidates)
        worthwhile = [case for case in cases if not all(map(why_unplaceable, case.lesions))]
        searches = self._search(
            [*dict.fromkeys(tuple(case.sources) for case in worthwhile if case.sources)]
        )
        if self.settings.shard is not None:
            return []
        placements = []
        for case in cases:
            used, search = searches.get(tuple(case.sources), (0, Search([])))
            placements += (
                place(case, used, search, self.settings.min_confidence)
                if case.sources
                else unsearched(case, case.fault)
            )
        return once_each(placements)

    def _search(
        self, studies: list[tuple[Source, ...]]
    ) -> dict[tuple[Source, ...], tuple[int, Search]]:
        settings = self.settings
        studies = [
            sources
            for sources in studies
            if int(digest(str(sources[0].files[:1]))[:8], 16) % settings.shards
            == (settings.shard or 0)
        ]
        searcher = Searcher(self.cache_dir, settings.detector, self.device, self.threads)
        found = searcher.each(Searcher.search_study, [*map(list, studies)], settings.workers)
        return dict(zip(studies, [*track(found, "Searching scans", len(studies))], strict=True))


def _with_scan(case: Case, image: Path, series: str, archive: Archive | None) -> Case:
    """With no `patient_id`, the header's stands in, or else the report's id."""
    try:
        if archive is None:
            return in_file(replace(case, patient_id=case.patient_id or case.report_id), image)
        studies = studies_of(archive.series_under(image))
        if name := series.partition("#")[0]:
            studies = [
                study
                for study in studies
                if any(name in (one.uid, one.number) for one in study.series)
            ]
        if len(studies) != 1:
            raise InputError(_not_one_study(image, len(studies), series))
        case = replace(case, patient_id=case.patient_id or studies[0].patient_id or case.report_id)
        return in_study(case, archive, image, studies[0].series, series)
    except (InputError, PermissionError) as error:
        return replace(case, fault=str(error))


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
    return placement.source.image if placement.source else ""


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
    if spoilt := [*dict.fromkeys(one.passed_over for one in placements if one.passed_over)]:
        damaged = counted(len(spoilt), "damaged one")
        say(f"Searched another series in place of {damaged}. {spoilt[0]}")
    if not placements:
        say("No report describes a nodule. Check data.language, and the column of text.")
    say(f"Nodules: {nodules.path}\nNot placed, with reasons and candidates: {unplaced.path}")
    say(f"Least certain first: {page.path}")


def refuse_if_nothing_was_searched(placements: list[Placement]) -> None:
    """One bad scan is no failure, but every scan being bad is."""
    if placements and all(one.is_faulty for one in placements):
        raise InputError(
            f"No scan could be searched. For {placements[0].name}: {placements[0].reason}"
        )
