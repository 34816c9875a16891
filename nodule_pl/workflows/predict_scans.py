"""Finding, measuring and scoring the nodules of whole scans, with no table and no report."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.nodules import CHANCE
from nodule_pl.console import track
from nodule_pl.detection.candidates import Candidate
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.detection.presence import NOT_SHOWN, SHOWN
from nodule_pl.detection.search import Search, Searcher
from nodule_pl.errors import InputError
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.locating.settings import LocateSettings
from nodule_pl.scans.catalogue import legible
from nodule_pl.scans.exam import Exam
from nodule_pl.scans.volumes import Row
from nodule_pl.tables.problems import Problems
from nodule_pl.workflows.cutting import Cut, Cutter
from nodule_pl.workflows.predict import Prediction, score_cuts

# The patches of this many scans are in memory at a time.
CHUNK = 200
PART_OF_A_CHEST = "part of a chest: the lungs go on beyond the scan"
ILLEGIBLE = "its path holds bytes that are not text, which no table can name. Rename it."
SCAN_COLUMNS = ["patient_id", "image", "series"]


@dataclass(frozen=True)
class Searched:
    """What came of one exam. `chances` are those of its nodules, by name."""

    title: str
    patient_id: str
    image: Path
    series: str = ""
    caution: str = ""
    fault: str = ""
    chances: dict[str, float] = field(default_factory=dict)

    @property
    def columns(self) -> dict[str, str]:
        values = [self.patient_id, legible(str(self.image)), self.series]
        return dict(zip(SCAN_COLUMNS, values, strict=True))

    def as_row(self) -> Row:
        status = self.fault or self.caution or SHOWN
        nodules = None if self.fault else len(self.chances)
        return {"scan": self.title, **self.columns, "nodules": nodules, "status": status}


def predict_scans(
    ensemble: Ensemble,
    exams: list[Exam],
    searcher: Searcher,
    settings: LocateSettings,
    *,
    pictured: int,
    exporting: bool,
) -> tuple[Prediction, list[Searched]]:
    cutter = Cutter(ensemble.patches, ensemble.label_set.in_lung, exporting)
    job, scans = _Job(cutter, settings.min_chance, pictures=pictured > 0), list[Searched]()

    def chunks() -> Iterator[dict[str, Cut]]:
        count = 0
        for start in range(0, len(exams), CHUNK):
            some, chunk = exams[start : start + CHUNK], {}
            done = searcher.each(job.search_and_cut, some, settings.workers)
            for scan, cuts in track(done, "Searching scans", len(some)):
                scans.append(scan)
                for name, cut in cuts.items():
                    count += 1
                    chunk[name] = cut if count <= pictured else replace(cut, views=None)
            yield chunk

    found = score_cuts(ensemble, chunks(), searcher.device)
    about = pd.DataFrame(
        [scan.columns | {CHANCE: chance} for scan in scans for chance in scan.chances.values()],
        found.places.index,
        [*SCAN_COLUMNS, CHANCE],
    )
    places = about[SCAN_COLUMNS].join([found.places, about[CHANCE]])
    # The rest of that status guesses at mistakes in a table.
    status = found.status.mask(found.status.str.startswith(NOT_SHOWN), NOT_SHOWN)
    return replace(found, places=places, status=status), scans


@dataclass(frozen=True)
class _Job:
    """All that is done to a scan, in whichever process has opened it."""

    cutter: Cutter
    min_chance: float
    pictures: bool

    def search_and_cut(self, searcher: Searcher, exam: Exam) -> tuple[Searched, dict[str, Cut]]:
        scan = Searched(exam.title, exam.patient_id, exam.image)
        if any(legible(str(series.image)) != str(series.image) for series in exam.series):
            return replace(scan, fault=ILLEGIBLE), {}
        opened = lru_cache(maxsize=1)(lambda series: series.open().remembering())
        source, search = searcher.search_exam(exam, opened=opened)
        if source:
            scan = replace(scan, image=source.image, series=search.series or source.name)
        kept = {
            f"{exam.title}-{number}": candidate
            for number, candidate in enumerate(search.candidates, start=1)
            if candidate.weighted_chance >= self.min_chance
        }
        if search.fault:
            return replace(scan, fault=legible(search.fault)), {}
        rows, cuts = [_row(name, candidate) for name, candidate in kept.items()], {}
        try:
            if rows:
                pictured = kept if self.pictures else ()
                cuts = self.cutter.cut(opened(source), rows, Problems(), pictured, exam.title)
        except (InputError, OSError, MemoryError) as error:
            return replace(scan, fault=legible(str(error))), {}
        chances = {name: round(kept[name].chance, 4) for name in cuts}
        return replace(scan, caution=legible(_caution(search)), chances=chances), cuts


def _caution(search: Search) -> str:
    if search.flaw or search.is_cut_off:
        return search.flaw or PART_OF_A_CHEST
    return search.passed_over and f"another series was passed over: {search.passed_over}"


def _row(name: str, candidate: Candidate) -> Row:
    """As `examine` takes it. The search has made sure that it lies in the scan."""
    position = dict(zip(CENTRE_COLUMNS, candidate.centre_lps_mm, strict=True))
    return {"index": name, "position_from": "lps", "diameter_mm": candidate.diameter_mm, **position}
