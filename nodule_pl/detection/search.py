"""Searching each scan for candidates once, however many reports and runs ask."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import numpy as np
import pandas as pd
import torch

from nodule_pl import REVISION
from nodule_pl.components import build, own_code_digests
from nodule_pl.detection.candidates import SHIPPED, find_candidates, given_candidates
from nodule_pl.detection.lungs import find_lungs
from nodule_pl.detection.measuring import Outline
from nodule_pl.detection.nodule import Nodule, check_position
from nodule_pl.errors import InputError
from nodule_pl.parallel import default_threads, map_in_processes
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.exam import NO_SERIES, Exam
from nodule_pl.scans.fingerprint import files_state
from nodule_pl.scans.hounsfield import check_hounsfield
from nodule_pl.scans.isotropic import isotropic
from nodule_pl.scans.series import Series
from nodule_pl.scans.volumes import Scan, Volume, read_volumes
from nodule_pl.storage import NO_ROOM, cached, digest, file_digest
from nodule_pl.training.hardware import true_fp32

# No more of a study's series than this are read in search of whole lungs.
SERIES_TRIED = 3
# A search gains little from more threads than this, so further cores take further scans.
THREADS_PER_SCAN = 2
# Starting a process takes about as long as this many scans.
SCANS_PER_WORKER = 4
FLAW = "the series has missing or repeated slices in the lungs"
THINNEST_MM, LARGEST_MM3 = 5, 800 * 800 * 2200
# What the cache keeps of each candidate, beside its centre and its outline.
KEPT = ["diameter_mm", "probability", "opacity", "position"]

Item = TypeVar("Item")
Result = TypeVar("Result")


Opener = Callable[[Series], Scan]
# The rows of a user's table of candidates, by frame of reference.
Given = Mapping[str, list[dict[str, float]]]


@dataclass(frozen=True)
class Search:
    """`series` names the volume that was searched. With a `fault`, there are no candidates.

    A `flaw` hides a part of its lungs. `skipped` is why a better series could not be used.
    `errors` are those of every series that was tried and could not be read.
    """

    candidates: list[Nodule] = field(default_factory=list)
    series: str = ""
    is_cut_off: bool = False
    fault: str = ""
    flaw: str = ""
    skipped: str = ""
    errors: list[str] = field(default_factory=list)

    def as_record(self) -> dict[str, Any]:
        candidates = [
            {name: getattr(nodule, name) for name in KEPT}
            | {"centre": nodule.centre_lps_mm.tolist()}
            | {"outline": nodule.outline and asdict(nodule.outline)}
            for nodule in self.candidates
        ]
        return vars(self) | {"candidates": candidates}

    @classmethod
    def of_record(cls, record: dict[str, Any]) -> Self:
        candidates = [
            Nodule(
                np.array(saved["centre"]),
                outline=saved["outline"] and Outline(**saved["outline"]),
                **{name: saved[name] for name in KEPT},
            )
            for saved in record["candidates"]
        ]
        return replace(cls(**record), candidates=candidates)


@dataclass(frozen=True)
class Searcher:
    cache_dir: Path
    detector: dict[str, Any]
    device: torch.device
    threads: int

    def each(
        self, work: Callable[["Searcher", Item], Result], studies: list[Item], workers: int | None
    ) -> Iterator[Result]:
        """`work` on each study, in order, in processes that share the threads."""
        most = max(min(self.threads // THREADS_PER_SCAN, len(studies) // SCANS_PER_WORKER), 1)
        if (workers := workers or most) == 1:
            return (work(self, study) for study in studies)
        return map_in_processes(partial(self._in_a_worker, work), studies, workers)

    def search_exam(
        self, exam: Exam, given: Given | None = None, opened: Opener = Series.open
    ) -> tuple[Series | None, Search]:
        """Which series was used, and what it holds: the first with whole lungs, or else any."""
        if not exam.series:
            return None, Search(fault=NO_SERIES)
        tried = []
        for series in exam.series[:SERIES_TRIED]:
            rows = None if given is None else given.get(series.frame, [])
            tried.append(search := self.search(series, rows, opened))
            if not (search.fault or search.flaw or search.is_cut_off):
                break
        ranks = [(bool(search.fault), search.is_cut_off, bool(search.flaw)) for search in tried]
        used = ranks.index(min(ranks))
        flaw = tried[0].flaw and f"In {exam.series[0].image}, {tried[0].flaw}."
        skipped = (tried[0].fault or flaw) if used else ""
        errors = [error for search in tried for error in search.errors]
        return exam.series[used], replace(tried[used], skipped=skipped, errors=errors)

    def search(
        self,
        series: Series,
        given: list[dict[str, float]] | None = None,
        opened: Opener = Series.open,
    ) -> Search:
        try:
            record = cached(
                self.cache_dir / "candidates",
                [self.method, KEPT, files_state(series.files), series.name, given],
                lambda: self._search(opened(series), given).as_record(),
            )
        except (InputError, OSError, MemoryError, torch.OutOfMemoryError) as error:
            if isinstance(error, OSError) and error.errno in NO_ROOM:  # No fault of the scan's.
                raise
            return Search(fault=str(error), errors=[str(error)])
        return Search.of_record(record)

    @cached_property
    def method(self) -> str:
        """Changes with anything but the scan that can change a search."""
        return digest(REVISION, self.detector, own_code_digests(self.detector), _shipped_digests())

    @cached_property
    def _own_detector(self) -> Callable[[Volume], object]:
        return cast(Callable[[Volume], object], build(self.detector))

    def _in_a_worker(self, work: Callable[["Searcher", Item], Result], study: Item) -> Result:
        torch.set_num_threads(default_threads())
        with true_fp32():
            return work(self, study)

    def _search(self, scan: Scan, given: list[dict[str, float]] | None) -> Search:
        _check_extent(scan)
        grid, depth = isotropic(scan), scan.geometry.size[2]
        try:
            lungs = find_lungs(grid, scan.name)
            ends = scan.geometry.to_index(np.array([lungs.low_lps_mm, lungs.high_lps_mm]))[:, 2]
            middle = int(ends.mean().clip(0, depth - 1))
            check_hounsfield([*scan.read({middle}).values()], scan.name)
        except InputError as error:
            return Search(fault=str(error))
        if given == []:
            return Search(fault="locate.candidates lists no candidate in this study.")
        if given is not None:
            found = given_candidates(pd.DataFrame(given), grid, lungs, self.device)
        elif self.detector:
            table = self._own_detector(read_volumes(scan, [range(depth)])[0])
            found = given_candidates(pd.DataFrame(table), grid, lungs, self.device)
        else:
            found = find_candidates(grid, lungs, self.device)
        whole = [nodule for nodule in found if _is_whole(nodule, scan)]
        series = scan.series if isinstance(scan, DicomScan) else ""
        flaw = FLAW if scan.flaw_between(ends.min(), ends.max()) else ""
        return Search(whole, series, lungs.is_cut_off, flaw=flaw)


def check_detector(detector: dict[str, Any]) -> None:
    if detector and not callable(build(detector)):
        raise InputError("locate.detector must build something that can be called with a volume.")


def _check_extent(scan: Scan) -> None:
    """At 1 mm, a scan with the wrong units would take all the memory, or have no voxels."""
    geometry = scan.geometry
    ends = geometry.to_lps_mm(np.array([[0, 0, 0], *np.diag(geometry.size)], float))
    sides_mm = np.linalg.norm(ends[1:] - ends[0], axis=1)
    if not (sides_mm.min() >= THINNEST_MM and sides_mm.prod() <= LARGEST_MM3):
        size = " × ".join(f"{side:.4g}" for side in sides_mm)
        raise InputError(f"{scan.name} measures {size} mm, as no chest does. Check its spacing.")


def _is_whole(candidate: Nodule, scan: Scan) -> bool:
    """A cohort would refuse one that lies outside the scan, or across missing slices."""
    try:
        check_position(candidate.centre_lps_mm, candidate.diameter_mm, scan)
    except InputError:
        return False
    return True


@cache
def _shipped_digests() -> list[str]:
    return [file_digest(SHIPPED.finder), file_digest(SHIPPED.outliner)]
