"""Writing each scan's scored nodules into a folder, for a PACS and for 3D Slicer."""

import re
import warnings
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.position_columns import FILES
from nodule_pl.config.config import Config
from nodule_pl.console import counted, say, track
from nodule_pl.detection.nodule import Nodule
from nodule_pl.errors import InputError
from nodule_pl.interchange.exports.slicer import write_markups
from nodule_pl.interchange.exports.source_series import SourceSeries
from nodule_pl.interchange.marks.mark import listed
from nodule_pl.outputs import Files
from nodule_pl.scans.dicom import DicomScan
from nodule_pl.scans.image_files import image_stem
from nodule_pl.scans.volumes import Scan
from nodule_pl.tables.names import FreeNames
from nodule_pl.workflows.prediction import Prediction, ScanResult

MARKUPS, SEG, SR = ".mrk.json", ".seg.dcm", ".sr.dcm"
SUFFIXES = {"slicer": (MARKUPS,), "dicom": (SEG, SR)}
MAX_STEM = 60


def folder_for(output: Path) -> Path:
    return output.with_name(f"{output.stem}_export")


def source_of(scan: Scan) -> SourceSeries | None:
    return SourceSeries.of(scan) if isinstance(scan, DicomScan) else None


def check_table(config: Config, rows: pd.DataFrame) -> None:
    images = map(Path, rows["image"].unique())
    check_formats(config, {image: image.is_dir() or not image_stem(image) for image in images})
    if config.output:
        folder = folder_for(config.output).resolve()
        replaced = map(str, _exports_in(folder, config.export))
        if rows.filter([*FILES]).isin([*replaced]).any(axis=None):
            raise InputError(
                f"The table's positions are in {folder}, which this command would empty. "
                "Name another output."
            )


def check_formats(config: Config, is_dicom: dict[Path, bool]) -> None:
    others = [image for image, answer in is_dicom.items() if not answer]
    if "dicom" not in config.export or not others:
        return
    if len(others) == len(is_dicom):
        raise InputError(
            f"{others[0]} is not DICOM, so it has no study for a SEG and an SR to refer to. "
            "Give the scan as DICOM, or use 'export=[slicer]'."
        )
    say(f"Not DICOM, and so without a SEG or an SR: {listed([image.name for image in others])}.")


@dataclass
class Exporter:
    """It replaces the earlier exports in its `formats`, and keeps those in any other."""

    folder: Path
    formats: Collection[str]
    files: Files
    found: Prediction
    written: int = 0
    not_outlined: list[str] = field(default_factory=list)

    def write(self) -> list[str]:
        """Returns a caution if the folder keeps files that these results did not make."""
        earlier = _exports_in(self.folder, self.formats)
        replaced = {file for file in earlier if self.files.path(file) == file}
        self.files.remove(replaced)
        stems = FreeNames(file.name.partition(".")[0] for file in earlier if file not in replaced)
        by_scan = defaultdict[ScanResult, list[Nodule]](list)
        for nodule in self.found.scored if self.formats else []:
            by_scan[self.found.scan_of[nodule.name]].append(nodule)
        for scan, nodules in track(by_scan.items(), "Exporting", len(by_scan)):
            stem = stems.take(re.sub(r"[^\w-]+", "_", scan.title)[-MAX_STEM:].lstrip("-"))
            if "slicer" in self.formats:
                write_markups(self._draft(stem + MARKUPS), nodules, self.found.model_notes())
            if "dicom" in self.formats and scan.source:
                try:
                    self._write_dicom(stem, scan.source, nodules)
                except (InputError, ValueError) as error:  # The second is highdicom's refusal.
                    self.found.failures.append(f"No DICOM was written for {scan.title}: {error}")
        kept = [file.name for file in _exports_in(self.folder, SUFFIXES) if file not in replaced]
        if not kept:
            return []
        return [
            f"Kept in {self.folder}, although they are not of this run and may not agree with "
            f"its scores: {listed(kept)}."
        ]

    def summary(self) -> list[str]:
        if not self.written:
            return ["Nothing was exported."] if self.formats else []
        lines = [f"Exported {counted(self.written, 'file')}: {self.folder}"]
        if self.not_outlined:
            lines.append(f"With no outline, and so in the SR alone: {listed(self.not_outlined)}.")
        return lines

    def _write_dicom(self, stem: str, series: SourceSeries, nodules: list[Nodule]) -> None:
        # Imported only now, since highdicom is slow to load.
        from nodule_pl.interchange.exports.report import measurement_report
        from nodule_pl.interchange.exports.results import Results
        from nodule_pl.interchange.exports.segmentation import segmentation

        in_lung = self.found.model.label_set.in_lung
        results = Results(series, nodules, self.found.model_notes(), in_lung)
        encoded = dict[str, BytesIO]()
        # What pydicom finds wrong with the source's values is not ours to change.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="pydicom")
            seg = segmentation(results)
            for suffix, dataset in {SEG: seg, SR: measurement_report(results, seg)}.items():
                if dataset:
                    dataset.save_as(encoded.setdefault(suffix, BytesIO()), enforce_file_format=True)
        for suffix, data in encoded.items():  # A refusal of either leaves neither.
            self._draft(stem + suffix).write_bytes(data.getvalue())
        if in_lung:
            self.not_outlined += [
                each.name for each in nodules if each.name not in results.segments
            ]

    def _draft(self, name: str) -> Path:
        self.written += 1
        return self.files.draft(self.folder / name)


def _exports_in(folder: Path, formats: Collection[str]) -> list[Path]:
    suffixes = tuple(suffix for name in formats for suffix in SUFFIXES[name])
    files = sorted(folder.iterdir()) if folder.is_dir() else []
    return [file for file in files if file.name.endswith(suffixes)]
