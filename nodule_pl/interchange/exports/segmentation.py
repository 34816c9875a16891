"""The outlines as a DICOM SEG, with a segment for each nodule."""

import highdicom
import numpy as np
from highdicom.seg import Segmentation, SegmentDescription
from pydicom.sr.codedict import codes

from nodule_pl import __version__
from nodule_pl.interchange.dicom_writing import MAKER
from nodule_pl.interchange.exports.description import RESEARCH_ONLY
from nodule_pl.interchange.exports.patient import copy_patient_and_study
from nodule_pl.interchange.exports.regular_grid import RegularGrid
from nodule_pl.interchange.exports.results import Results
from nodule_pl.interchange.exports.stand_ins import plane_stand_ins, refer_to_real_images

# Okabe and Ito's, which most colour-blind readers can tell apart.
COLOURS = [(230, 159, 0), (86, 180, 233), (0, 158, 115), (240, 228, 66), (213, 94, 0)]
MAX_LABEL_BYTES = 64


def segmentation(results: Results) -> Segmentation | None:
    """`None` if no nodule has an outline. It is binary, since segments may overlap."""
    outlines = [*results.segments.values()]
    if not outlines:
        return None
    outlined = np.concatenate(outlines)[:, 0]
    grid = RegularGrid.over(results.series.geometry, outlined)
    planes = np.flatnonzero(np.isin(grid.slices, outlined)).tolist()
    seg = Segmentation(
        plane_stand_ins(results, grid, planes),
        grid.masks(outlines, planes),
        "BINARY",
        [_described(name, number, results) for number, name in enumerate(results.segments, 1)],
        content_label="RESEARCH",
        content_description=RESEARCH_ONLY,
        **results.identity("SEG", "outlines"),
    )
    refer_to_real_images(seg, results, grid)
    copy_patient_and_study(results.header, seg)
    return seg


def _described(name: str, number: int, results: Results) -> SegmentDescription:
    return SegmentDescription(
        number,
        # A long name keeps its end, which differs.
        results.text(name).encode()[-MAX_LABEL_BYTES:].decode(errors="ignore"),
        codes.SCT.MorphologicallyAbnormalStructure,
        results.finding_type,
        "AUTOMATIC",
        highdicom.AlgorithmIdentificationSequence(
            MAKER, codes.DCM.ArtificialIntelligence, __version__
        ),
        tracking_uid=results.uid("nodule", name),
        tracking_id=results.text(name),
        anatomic_regions=[codes.SCT.Lung],
        display_color=highdicom.color.CIELabColor.from_rgb(*COLOURS[(number - 1) % len(COLOURS)]),
    )
