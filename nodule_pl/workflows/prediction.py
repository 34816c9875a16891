"""What came of predicting, and its tables."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from nodule_pl.cohort.nodules import CHANCE
from nodule_pl.console import counted
from nodule_pl.detection.nodule import CENTRE_COLUMNS, Nodule, StatusCode
from nodule_pl.image.calibration import uncalibrated_note
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.interchange.exports.source_series import SourceSeries
from nodule_pl.pages.score_tables import SYNTHETIC_NOTE
from nodule_pl.scans.catalogue import legible

SCAN_COLUMNS = ["patient_id", "image", "series"]
POSITION_DECIMALS = 6


@dataclass(frozen=True, eq=False)
class ScanResult:
    """One scan, or a path that may hold one. `faults` say what of it could not be read or searched.

    `source` is kept only for exporting.
    """

    title: str
    image: Path
    patient_id: str = ""
    series: str = ""
    is_searched: bool = False
    faults: tuple[str, ...] = ()
    caution: str = ""
    source: SourceSeries | None = None

    @property
    def columns(self) -> dict[str, str]:
        values = [self.patient_id, legible(str(self.image)), self.series]
        return dict(zip(SCAN_COLUMNS, values, strict=True))

    @property
    def status(self) -> str:
        said = dict.fromkeys(filter(None, [*self.faults, self.caution]))
        return legible(" ".join(said) or StatusCode.OK.value)


@dataclass
class Prediction:
    """`nodules`, `scan_of` and `pictures` are by a nodule's name. `failures` are lines of an error.

    A table has its `rows`, and a search its `scans`. A faulty row has a nodule with only a status.
    """

    model: Ensemble
    rows: pd.DataFrame | None = None
    scans: list[ScanResult] = field(default_factory=list)
    nodules: dict[str, Nodule] = field(default_factory=dict)
    scan_of: dict[str, ScanResult] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    @property
    def scored(self) -> list[Nodule]:
        return [nodule for nodule in self.nodules.values() if nodule.scores]

    @property
    def scores(self) -> pd.DataFrame:
        return self._by_name((nodule.scores for nodule in self.nodules.values()), self._classes)

    @property
    def calls(self) -> pd.DataFrame:
        return self._by_name((nodule.calls for nodule in self.nodules.values()), self._classes)

    def as_table(self) -> pd.DataFrame:
        nodules, table = self.nodules.values(), self.scores
        places = self._by_name((n.measurements for n in nodules), [*CENTRE_COLUMNS, "diameter_mm"])
        places = places.round(POSITION_DECIMALS)
        if self.scans:
            scans = [self.scan_of[name].columns for name in self.nodules]
            table = table.join(pd.DataFrame(scans, table.index, SCAN_COLUMNS))
            places[CHANCE] = [nodule.probability for nodule in nodules]
        statuses = pd.Series([str(nodule.status) for nodule in nodules], table.index, str)
        return table.join(places).assign(status=statuses).reset_index()

    def scans_table(self) -> pd.DataFrame:
        counts = Counter(self.scan_of.values())
        return pd.DataFrame(
            {"scan": scan.title, **scan.columns}
            | {"nodules": counts[scan] if scan.is_searched else None, "status": scan.status}
            for scan in self.scans
        ).astype({"nodules": "Int64"})

    def model_notes(self) -> list[str]:
        model = self.model
        notes = [SYNTHETIC_NOTE, *model.notes] if model.synthetic else model.notes
        if unlearned := [name for name in self._classes if name not in model.learned_classes]:
            notes.append(f"The model had too few training labels to score {', '.join(unlearned)}.")
        return notes + uncalibrated_note(model.learned_classes, model.thresholds)

    def row_notes(self) -> list[str]:
        notes = []
        if searched := sum(scan.is_searched for scan in self.scans):
            empty = searched - len({*self.scan_of.values()})
            notes.append(
                f"Found {counted(len(self.nodules), 'possible nodule')} in "
                f"{counted(searched, 'scan')}"
                f"{f', and none in {empty:,} of them' if 0 < empty < searched else ''}. "
                "The search can miss nodules, and find false ones."
            )
            if unseen := len(self.nodules) - len(self.scored):
                notes.append(
                    f"Not scored, since a second look saw no nodule: {counted(unseen, 'row')}."
                )
        if doubtful := sum(not nodule.status.is_ok for nodule in self.scored):
            notes.append(
                f"Scored, but with a caution in the column status: {counted(doubtful, 'row')}."
            )
        return notes

    @property
    def _classes(self) -> list[str]:
        return self.model.label_set.class_names

    def _by_name(self, rows: Iterable[Mapping[str, Any]], columns: list[str]) -> pd.DataFrame:
        names = pd.Index([*self.nodules], dtype=str, name="nodule_id")
        return pd.DataFrame([*rows], names, columns).astype(float)
