"""The findings as a DICOM SR that follows TID 1500, the Measurement Report.

A group may refer to a point or to a segment, but not to both. So each nodule has a group for its
centre, diameter and scores, and another for its outline, under one tracking UID.
"""

from typing import Any

from highdicom import sr
from highdicom.coding_schemes import CodingSchemeIdentificationItem
from pydicom import Dataset
from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code

from nodule_pl import __version__
from nodule_pl.interchange.dicom_writing import uid_of
from nodule_pl.interchange.exports.finding import RESEARCH_ONLY, Finding
from nodule_pl.interchange.exports.patient import copy_patient_and_study
from nodule_pl.interchange.exports.results import MAKER, Results, one_line
from nodule_pl.interchange.exports.stand_ins import references_to, stand_in

# No standard has a code for a model's score, and a private scheme's name starts with 99.
OUR_SCHEME = "99NODULEPL"
MAX_MEANING = 64
CT = Code("25045-6", "LN", "CT unspecified body region")
CUBIC_MM = Code("mm3", "UCUM", "cubic millimeter")


def measurement_report(results: Results, seg: Dataset | None) -> Dataset:
    header, groups = results.header, list[Any]()
    for finding in results.findings:
        groups.append(_centre_group(finding, results))
        if seg and finding.tracing:
            groups.append(_outline_group(finding, finding.tracing.volume_mm3, seg, results))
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
    source.ReferencedSOPSequence = references_to(header, results.series)
    copy_patient_and_study(header, report)
    return report


def _centre_group(
    finding: Finding, results: Results
) -> sr.PlanarROIMeasurementsAndQualitativeEvaluations:
    measurements = [sr.Measurement(codes.SCT.Diameter, finding.diameter_mm, codes.UCUM.Millimeter)]
    if finding.chance is not None:
        percent = round(100 * finding.chance, 2)
        measurements.append(
            sr.Measurement(codes.DCM.CertaintyOfFinding, percent, codes.UCUM.Percent)
        )
    measurements += [
        sr.Measurement(_our_code(f"{name} score"), score, codes.UCUM.NoUnits)
        for name, score in finding.scores.items()
    ]
    calls = [
        sr.QualitativeEvaluation(_our_code(name), codes.SCT.Present if call else codes.SCT.Absent)
        for name, call in finding.calls.items()
    ]
    group = sr.PlanarROIMeasurementsAndQualitativeEvaluations(
        _tracking(finding, results),
        sr.ImageRegion3D("POINT", finding.centre_lps_mm[None], results.header.FrameOfReferenceUID),
        geometric_purpose=codes.DCM.Center,
        finding_type=results.finding_type,
        finding_sites=[sr.FindingSite(codes.SCT.Lung)] if results.in_lung else None,
        algorithm_id=sr.AlgorithmIdentification(MAKER, __version__),
        measurements=measurements,
        qualitative_evaluations=calls,
    )
    for comment in filter(None, [RESEARCH_ONLY, finding.caution, *results.notes]):
        group[0].ContentSequence.append(sr.TextContentItem(codes.DCM.Comment, comment, "CONTAINS"))
    return group


def _outline_group(
    finding: Finding, volume_mm3: float, seg: Dataset, results: Results
) -> sr.VolumetricROIMeasurementsAndQualitativeEvaluations:
    return sr.VolumetricROIMeasurementsAndQualitativeEvaluations(
        _tracking(finding, results),
        referenced_segment=sr.ReferencedSegment(
            seg.SOPClassUID,
            seg.SOPInstanceUID,
            results.segment_numbers[finding.name],
            source_series=sr.SourceSeriesForSegmentation(results.header.SeriesInstanceUID),
        ),
        finding_type=results.finding_type,
        measurements=[sr.Measurement(codes.SCT.Volume, round(volume_mm3, 1), CUBIC_MM)],
    )


def _tracking(finding: Finding, results: Results) -> sr.TrackingIdentifier:
    return sr.TrackingIdentifier(results.uid("nodule", finding.name), one_line(finding.name))


def _our_code(words: str) -> sr.CodedConcept:
    return sr.CodedConcept(words.replace(" ", "_"), OUR_SCHEME, words[:MAX_MEANING])
