"""Reading reports, searching their exams and placing their lesions, for any command that does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from nodule_pl.config.config import Config
from nodule_pl.console import say, track
from nodule_pl.detection.search import Given, Search, Searcher, check_detector
from nodule_pl.errors import InputError
from nodule_pl.locating.cases import Case
from nodule_pl.locating.given import listed_candidates
from nodule_pl.locating.placing import Placement, place, why_unplaceable
from nodule_pl.locating.settings import LocateSettings
from nodule_pl.parallel import default_threads
from nodule_pl.scans.exam import Exam
from nodule_pl.scans.series import Series
from nodule_pl.storage import digest, file_digest
from nodule_pl.text.labeller import FOUND, OTHER_LANGUAGE, Labeller, Lesion
from nodule_pl.training.hardware import scoring_device
from nodule_pl.workflows.labellers import labeller_for

CHUNK = 2000


@dataclass(frozen=True)
class Locator:
    settings: LocateSettings
    labeller: Labeller
    searcher: Searcher

    @cached_property
    def method(self) -> str:
        """Changes with anything but the lesions and the scans that can change a placement."""
        candidates = self.settings.candidates and file_digest(self.settings.candidates)
        return digest(self.searcher.method, self.settings.min_confidence, candidates)

    def read(self, texts: list[str]) -> list[list[Lesion]]:
        starts = range(0, len(texts), CHUNK)
        read = [
            lesions
            for start in track(starts, "Reading reports", len(starts))
            for lesions in self.labeller.read(texts[start : start + CHUNK])
        ]
        if sum(lesions[0].status == OTHER_LANGUAGE for lesions in read) > len(read) / 2:
            raise InputError("Most reports are in another language. Set data.language=ja or en.")
        return [[lesion for lesion in lesions if lesion.status == FOUND] for lesions in read]

    def place(self, cases: list[Case]) -> list[Placement]:
        """A shard only searches its share of the exams, into the cache, and places nothing."""
        wanted = [
            case.exam
            for case in cases
            if case.exam and not case.reason and not all(map(why_unplaceable, case.lesions))
        ]
        searches = self._search([*dict.fromkeys(wanted)])
        if self.settings.shard is not None:
            say(
                "This shard's scans are searched. When all are, "
                "run the command without locate.shard and locate.shards."
            )
            return []
        placements = []
        for case in cases:
            best = (
                case.exam.series[0] if case.exam and case.exam.series and not case.reason else None
            )
            series, search = (best and searches.get(case.exam)) or (best, Search())
            placements += place(case, series, search, self.settings.min_confidence)
        return placements

    def _search(self, exams: list[Exam]) -> dict[Exam | None, tuple[Series | None, Search]]:
        settings = self.settings
        listed = listed_candidates(exams, settings.candidates) if settings.candidates else []
        jobs = [
            (exam, listed[at] if listed else None)
            for at, exam in enumerate(exams)
            if int(digest(exam.uid, str(exam.image))[:8], 16) % settings.shards
            == (settings.shard or 0)
        ]
        done = track(
            self.searcher.each(_search, jobs, settings.workers), "Searching scans", len(jobs)
        )
        return dict(zip([exam for exam, _ in jobs], [*done], strict=True))


def _search(searcher: Searcher, job: tuple[Exam, Given | None]) -> tuple[Series | None, Search]:
    return searcher.search_exam(*job)


@contextmanager
def locator_for(config: Config) -> Iterator[Locator]:
    check_detector(config.locate.detector)
    labeller, threads = labeller_for(config), default_threads()
    with scoring_device(config.trainer) as device:
        searcher = Searcher(config.cache_dir, config.locate.detector, device, threads)
        yield Locator(config.locate, labeller, searcher)
