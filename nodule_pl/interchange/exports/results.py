"""One series' nodules, with what its SEG and its SR must say alike."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydicom import Dataset
from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code

from nodule_pl import __version__
from nodule_pl.detection.measuring import Voxels
from nodule_pl.detection.nodule import Nodule
from nodule_pl.interchange.dicom_writing import MAKER, escaped, uid_of
from nodule_pl.interchange.exports.patient import codec_for_our_text
from nodule_pl.interchange.exports.source_series import SourceSeries
from nodule_pl.storage import digest

# High, so that viewers list ours after the scanner's.
SERIES_NUMBERS = {"SEG": 9001, "SR": 9002}


@dataclass(frozen=True)
class Results:
    """`notes` are the cautions about the model."""

    series: SourceSeries
    nodules: list[Nodule]
    notes: list[str]
    in_lung: bool

    @cached_property
    def header(self) -> Dataset:
        return self.series.read_header()

    @cached_property
    def segments(self) -> dict[str, Voxels]:
        """By name and in order, for the nodules whose outlines touch the series."""
        outlines = {nodule.name: nodule.outline for nodule in self.nodules if nodule.outline}
        found = {
            name: outline.voxels_in(self.series.geometry) for name, outline in outlines.items()
        }
        return {name: voxels for name, voxels in found.items() if len(voxels)}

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
            [
                each.name,
                each.measurements,
                each.probability,
                each.scores,
                each.calls,
                f"{each.status}",
            ]
            for each in self.nodules
        ]
        outlines = {name: voxels.tolist() for name, voxels in self.segments.items()}
        study = self.header.StudyInstanceUID, self.header.SeriesInstanceUID
        return digest(__version__, study, self.series.images, stated, outlines, self.notes)
