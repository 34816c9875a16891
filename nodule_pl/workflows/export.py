"""Writing each scan's scored nodules into a folder, for a PACS and for 3D Slicer."""

import re
import warnings
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.nodules import CHANCE
from nodule_pl.console import track
from nodule_pl.detection.nodule import Nodule
from nodule_pl.errors import InputError
from nodule_pl.interchange.exports.finding import Finding
from nodule_pl.interchange.exports.slicer import write_markups
from nodule_pl.interchange.exports.source_series import SourceSeries
from nodule_pl.outputs import Outputs
from nodule_pl.tables.names import FreeNames
from nodule_pl.workflows.cutting import Origin
from nodule_pl.workflows.predict import Prediction

MARKUPS, SEG, SR = ".mrk.json", ".seg.dcm", ".sr.dcm"
MAX_STEM = 60


@dataclass
class Exporter:
    """`notes` are the cautions about the model. It keeps account of what it writes."""

    folder: Path
    formats: Collection[str]
    outputs: Outputs
    notes: list[str]
    in_lung: bool
    written: list[Path] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    not_outlined: list[str] = field(default_factory=list)

    def clear(self) -> list[Path]:
        """Deletes an earlier run's files, and returns those that are not ours to delete."""
        self.outputs.remove(self._files())
        return self._files()

    def write(self, found: Prediction, calls: pd.DataFrame) -> None:
        stems = FreeNames(file.name.partition(".")[0] for file in self._files())
        by_scan = _findings_by_scan(found, calls)
        for origin, findings in track(by_scan, "Exporting", len(by_scan)):
            stem = stems.take(re.sub(r"[^\w-]+", "_", origin.title)[-MAX_STEM:].lstrip("-"))
            if "slicer" in self.formats:
                with self.outputs.writing(self.folder / (stem + MARKUPS)) as markups:
                    write_markups(markups.draft, findings, self.notes)
                self.written.append(markups.path)
            if "dicom" in self.formats and origin.series:
                try:
                    self._write_dicom(stem, origin.series, findings)
                except (InputError, ValueError) as error:  # The second is highdicom's refusal.
                    self.failures.append(f"No DICOM was written for {origin.title}: {error}")

    def _write_dicom(self, stem: str, series: SourceSeries, findings: list[Finding]) -> None:
        # Imported only now, since highdicom is slow to load.
        from nodule_pl.interchange.exports.report import measurement_report
        from nodule_pl.interchange.exports.results import Results
        from nodule_pl.interchange.exports.segmentation import segmentation

        results = Results(series, findings, self.notes, self.in_lung)
        # What pydicom finds wrong with the source's values is not ours to change.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="pydicom")
            seg = segmentation(results)
            for suffix, dataset in {SEG: seg, SR: measurement_report(results, seg)}.items():
                if dataset:
                    with self.outputs.writing(self.folder / (stem + suffix)) as file:
                        dataset.save_as(file.draft, enforce_file_format=True)
                    self.written.append(file.path)
        if self.in_lung:
            self.not_outlined += [finding.name for finding in findings if not finding.tracing]

    def _files(self) -> list[Path]:
        files = sorted(self.folder.iterdir()) if self.folder.is_dir() else []
        return [file for file in files if file.name.endswith((MARKUPS, SEG, SR))]


def _findings_by_scan(found: Prediction, calls: pd.DataFrame) -> list[tuple[Origin, list[Finding]]]:
    by_scan: dict[tuple[str, str], tuple[Origin, list[Finding]]] = {}
    for name, scores in found.scores[found.scored].iterrows():
        cut, place = found.cuts[name], found.places.loc[name]
        nodule = Nodule.of(place)
        finding = Finding(
            name,
            nodule.centre_lps_mm,
            nodule.diameter_mm,
            scores.dropna().to_dict(),
            calls.loc[name].dropna().astype(bool).to_dict(),
            found.status[name],
            place.get(CHANCE),
            cut.tracing,
        )
        if cut.origin:
            by_scan.setdefault(cut.origin.key, (cut.origin, []))[1].append(finding)
    return [*by_scan.values()]
