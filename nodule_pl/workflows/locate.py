"""From reports and their scans to placed nodules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import torch

from nodule_pl.console import status, track
from nodule_pl.errors import InputError
from nodule_pl.labels.lung import OPACITIES
from nodule_pl.locating.cases import Case, Reported, in_file, in_study
from nodule_pl.locating.given import with_given_candidates
from nodule_pl.locating.placing import Placement, once_each, place, unsearched, why_unplaceable
from nodule_pl.locating.searching import Search, Searcher, Source
from nodule_pl.locating.settings import LocateSettings
from nodule_pl.scans.archive import Archive, open_archive
from nodule_pl.scans.dicom_headers import ct_slices
from nodule_pl.sources.pacs.joining import studies_of
from nodule_pl.storage import digest
from nodule_pl.text.labeller import FOUND, Labeller

CHUNK = 2000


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
