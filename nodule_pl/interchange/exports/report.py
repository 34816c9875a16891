"""The nodules as a DICOM SR that follows TID 1500, the Measurement Report.

A group may refer to a point or to a segment, but not to both. So each nodule has a group for its
centre, diameter and scores, and another for its outline, under one tracking UID.

Each viewer shows only some kinds of item. So the size and any caution are given as numbers, as
codes and in a comment.
"""

from math import isnan
from textwrap import shorten
from typing import Any

from highdicom import sr
from highdicom.coding_schemes import CodingSchemeIdentificationItem
from pydicom import Dataset
from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code

from nodule_pl import __version__
from nodule_pl.detection.measuring import volume_mm3
from nodule_pl.detection.nodule import Nodule
from nodule_pl.interchange.dicom_writing import MAKER, uid_of
from nodule_pl.interchange.exports.description import RESEARCH_ONLY, caution, describe
from nodule_pl.interchange.exports.patient import copy_patient_and_study
from nodule_pl.interchange.exports.results import Results
from nodule_pl.interchange.exports.stand_ins import references_to, stand_in

# No standard has a code for a model's score, and a private scheme's name starts with 99.
OUR_SCHEME = "99NODULEPL"
MAX_MEANING = 64
CT = Code("25045-6", "LN", "CT unspecified body region")
ANY_SITE = Code("123037004", "SCT", "Body structure")
CUBIC_MM = Code("mm3", "UCUM", "cubic millimeter")


def measurement_report(results: Results, seg: Dataset | None) -> Dataset:
    header, groups = results.header, list[Any]()
    for nodule in results.nodules:
        groups.append(_centre_group(nodule, results))
        if seg and nodule.name in results.segments:
            groups.append(_outline_group(nodule, seg, results))
    device = sr.DeviceObserverIdentifyingAttributes(uid_of(MAKER, __version__), name=MAKER)
    content = sr.MeasurementReport(
        sr.ObservationContext(observer_device_context=sr.ObserverContext(codes.DCM.Device, device)),
        CT,
        groups,
    )
    image = stand_in(header, SOPInstanceUID=results.series.images[0].uid)
    report = sr.Comprehensive3DSR(
        [image, seg] if seg else [image],
        content,
        is_complete=True,
        coding_schemes=[CodingSchemeIdentificationItem(OUR_SCHEME, name=f"{MAKER} classes")],
        **results.identity("SR", "nodule scores"),
    )
    source = report.CurrentRequestedProcedureEvidenceSequence[0].ReferencedSeriesSequence[0]
    source.ReferencedSOPSequence = references_to(results)
    copy_patient_and_study(header, report)
    return report


def _centre_group(
    nodule: Nodule, results: Results
) -> sr.PlanarROIMeasurementsAndQualitativeEvaluations:
    centre = "POINT", nodule.centre_lps_mm[None], results.header.FrameOfReferenceUID
    group = sr.PlanarROIMeasurementsAndQualitativeEvaluations(
        referenced_region=sr.ImageRegion3D(*centre),
        geometric_purpose=codes.DCM.Center,
        algorithm_id=sr.AlgorithmIdentification(MAKER, __version__),
        measurements=_measurements(nodule, results),
        qualitative_evaluations=_evaluations(nodule, results),
        **_subject(nodule, results),
    )
    # OHIF places a group by its first number, and labels it with its first comment.
    items = group[0].ContentSequence
    diameter = next(item for item in items if item.ValueType == "NUM")
    diameter.ContentSequence = [sr.CoordinatesForMeasurement3D(*centre)]
    comment = results.text(describe(nodule, results.notes))
    items.append(sr.TextContentItem(codes.DCM.Comment, comment, "CONTAINS"))
    return group


def _measurements(nodule: Nodule, results: Results) -> list[sr.Measurement]:
    """OHIF lists only the first five."""
    numbers: list[tuple[Any, float, Code]] = []
    if not nodule.status.is_ok:
        numbers.append((_our_code(f"Caution: {nodule.status}", results), 1, codes.UCUM.NoUnits))
    if not isnan(nodule.probability):
        percent = round(100 * nodule.probability, 2)
        numbers.append((codes.DCM.CertaintyOfFinding, percent, codes.UCUM.Percent))
    numbers += [
        (_our_code(f"{name} score", results), score, codes.UCUM.NoUnits)
        for name, score in nodule.scores.items()
    ]
    return [_diameter(nodule), *(sr.Measurement(*number) for number in numbers)]


def _evaluations(nodule: Nodule, results: Results) -> list[sr.QualitativeEvaluation]:
    warning = caution(nodule) or next(iter(results.notes), RESEARCH_ONLY)
    coded = [
        (codes.DCM.Summary, _our_code(shorten(describe(nodule, []), MAX_MEANING), results)),
        (codes.DCM.QualityFinding, _our_code(warning, results)),
        *(
            (_our_code(name, results), codes.SCT.Present if call else codes.SCT.Absent)
            for name, call in nodule.calls.items()
        ),
    ]
    return [sr.QualitativeEvaluation(name, value) for name, value in coded]


def _outline_group(
    nodule: Nodule, seg: Dataset, results: Results
) -> sr.VolumetricROIMeasurementsAndQualitativeEvaluations:
    volume = volume_mm3(results.segments[nodule.name], results.series.geometry)
    return sr.VolumetricROIMeasurementsAndQualitativeEvaluations(
        referenced_segment=sr.ReferencedSegment(
            seg.SOPClassUID,
            seg.SOPInstanceUID,
            [*results.segments].index(nodule.name) + 1,
            source_series=sr.SourceSeriesForSegmentation(results.header.SeriesInstanceUID),
        ),
        measurements=[
            sr.Measurement(codes.SCT.Volume, round(volume, 1), CUBIC_MM),
            _diameter(nodule),
        ],
        **_subject(nodule, results),
    )


def _subject(nodule: Nodule, results: Results) -> dict[str, Any]:
    """What both groups of a nodule say alike."""
    uid, name = results.uid("nodule", nodule.name), results.text(nodule.name)
    return {
        "tracking_identifier": sr.TrackingIdentifier(uid, name),
        "finding_type": results.finding_type,
        "finding_sites": [sr.FindingSite(codes.SCT.Lung if results.in_lung else ANY_SITE)],
    }


def _diameter(nodule: Nodule) -> sr.Measurement:
    return sr.Measurement(codes.SCT.Diameter, nodule.diameter_mm, codes.UCUM.Millimeter)


def _our_code(words: str, results: Results) -> sr.CodedConcept:
    text = results.text(words)
    meaning = text if len(text) <= MAX_MEANING else text[: MAX_MEANING - 3] + "..."
    return sr.CodedConcept(text.replace(" ", "_"), OUR_SCHEME, meaning)
