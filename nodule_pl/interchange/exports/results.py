"""One series' findings, with what its SEG and its SR must say alike."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydicom import Dataset
from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code

from nodule_pl import __version__
from nodule_pl.interchange.dicom_writing import MAKER, escaped, uid_of
from nodule_pl.interchange.exports.finding import Finding
from nodule_pl.interchange.exports.patient import codec_for_our_text
from nodule_pl.interchange.exports.source_series import SourceSeries
from nodule_pl.storage import digest

# High, so that viewers list ours after the scanner's.
SERIES_NUMBERS = {"SEG": 9001, "SR": 9002}


@dataclass(frozen=True)
class Results:
    """`notes` are the cautions about the model."""

    series: SourceSeries
    findings: list[Finding]
    notes: list[str]
    in_lung: bool

    @cached_property
    def header(self) -> Dataset:
        return self.series.read_header()

    @cached_property
    def segment_numbers(self) -> dict[str, int]:
        """By name, for the findings that have an outline."""
        outlined = [finding.name for finding in self.findings if finding.tracing]
        return {name: number for number, name in enumerate(outlined, start=1)}

    @property
    def finding_type(self) -> Code:
        return codes.SCT.Nodule if self.in_lung else Code("52988006", "SCT", "Lesion")

    def text(self, words: str) -> str:
        """As these files can hold it."""
        return escaped(words, self._codec)

    def uid(self, *of: object) -> str:
        """The same results get the same UIDs, so that sending them twice files them once."""
        return uid_of(self._digest, *of)

    def identity(self, modality: str, description: str) -> dict[str, Any]:
        """The arguments that highdicom takes for any new series."""
        return {
            "series_instance_uid": self.uid(modality, "series"),
            "sop_instance_uid": self.uid(modality, "instance"),
            "series_number": SERIES_NUMBERS[modality],
            "instance_number": 1,
            "series_description": f"RESEARCH ONLY: {MAKER} {description}",
            "content_qualification": "RESEARCH",
            "manufacturer": MAKER,
            "manufacturer_model_name": MAKER,
            "software_versions": __version__,
            "device_serial_number": "none",
        }

    @cached_property
    def _codec(self) -> str:
        return codec_for_our_text(self.header)

    @cached_property
    def _digest(self) -> str:
        stated = [
            vars(finding)
            | {
                "centre_lps_mm": finding.centre_lps_mm.tolist(),
                "tracing": finding.tracing and finding.tracing.voxels.tolist(),
            }
            for finding in self.findings
        ]
        study = self.header.StudyInstanceUID, self.header.SeriesInstanceUID
        return digest(__version__, study, self.series.images, stated, self.notes)
