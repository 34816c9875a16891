"""A report is joined to its own study, in its latest version, or is left out with the reason."""

from dataclasses import replace
from pathlib import Path

import pytest

from nodule_pl.scans.exam import Exam
from nodule_pl.sources.pacs.joining import join
from nodule_pl.sources.pacs.report import Report
from nodule_pl.sources.pacs.versions import latest

CT = Exam(Path(), "", "s1", "007", "A001", "2024-01-05")
OTHER_DAY = replace(CT, uid="s2", accession="A002", date="2024-06-01")
SAME_DAY = replace(CT, uid="s3", accession="A003")
UNNUMBERED = replace(CT, accession="")


def joined(reports, exams, anonymised=()):
    keys = ["patient_id", "accession_number", "study_date", "text"]
    rows = [Report(dict(zip(keys, [*report, str(report)], strict=False))) for report in reports]
    join(rows, exams, anonymised)
    return [row.exam.uid if row.exam else row.reason for row in rows]


@pytest.mark.parametrize(
    ("reports", "exams", "expected"),
    [
        ([("7", "a1", ""), ("7", "", "2024-06-01")], [CT, OTHER_DAY], ["s1", "s2"]),
        ([("7", "A003", "2024-01-05")], [CT, SAME_DAY], ["s3"]),
        ([("7", "", "2024-01-05")], [CT, SAME_DAY], ["several studies"]),
        ([("7", "A001", "")], [CT, replace(SAME_DAY, accession="A001")], ["several studies"]),
        ([("7", "", "")], [replace(UNNUMBERED, date="")], ["no accession number"]),
        # Every key that both have must agree.
        ([("7", "A001", "2022-01-05")], [CT], ["another date"]),
        ([("7", "A001", "2024-03-05")], [CT], ["another date"]),
        ([("7", "A001", "2024-01-02")], [CT], ["another date"]),
        ([("7", "X9", "2024-01-05")], [CT], ["another accession"]),
        ([("8", "A001", "2024-01-05")], [CT], ["'8', and the DICOM '007'"]),
        ([("7", "A001", "")], [replace(CT, patient_id="anon1")], ["another patient"]),
        ([("7", "A001", "")], [replace(CT, patient_id="")], ["another patient"]),
        # A number is used again.
        ([("7", "A001", "2024-06-01")], [CT, replace(OTHER_DAY, accession="A001")], ["s2"]),
        ([("8", "A001", "")], [CT, replace(OTHER_DAY, accession="A001", patient_id="8")], ["s2"]),
        # A report is signed, or amended, after its scan.
        ([("7", "A001", "2024-01-09")], [CT], ["s1"]),
        ([("7", "", "2024-01-08")], [CT], ["s1"]),
        ([("7", "", "2024-01-25")], [CT], ["no CT study"]),
        ([("7", "A001", "2024-03-05", "【訂正】")], [CT], ["s1"]),
        ([("7", "", "2024-01-05"), ("7", "", "2024-01-08")], [CT], ["s1", "another report"]),
        ([("7", "", "2024-01-08", "胸部単純写真：結節影。")], [CT], ["another modality"]),
        ([("7", "", "2024-01-05", "胸部X線で異常影を指摘。")], [CT], ["s1"]),
        # Only one side has a number.
        ([("7", "X9", "2024-01-05")], [UNNUMBERED], ["s1"]),
        ([("7", "-", "2024-01-05")], [CT], ["s1"]),
        ([("7", "A001", ""), ("7", "", "2024-01-05")], [CT], ["s1", "another report"]),
        ([("7", "X1", "2024-01-05"), ("7", "X2", "2024-01-05")], [UNNUMBERED], ["another"] * 2),
        # Separators tell patients apart.
        ([("123-4567", "", "2024-01-05")], [replace(CT, patient_id="1234567")], ["s1"]),
        (
            [("123-4567", "", "2024-01-05"), ("12-34567", "", "2024-01-05")],
            [replace(CT, patient_id="123-4567")],
            ["s1", "'12-34567', and the DICOM '123-4567'"],
        ),
        (
            [("123-4567", "", "2024-01-05"), ("12-34567", "", "2023-01-05")],
            [replace(CT, patient_id="1234567")],
            ["another patient", "no CT study"],
        ),
    ],
)
def test_a_report_is_joined_to_one_study_or_told_why_not(reports, exams, expected):
    for wanted, found in zip(expected, joined(reports, exams), strict=True):
        assert wanted in found


@pytest.mark.parametrize(
    ("patients", "pseudonyms", "expected"),
    [
        ("778", ["a1", "a1", "a2"], [True] * 3),
        ("789", ["a1", "a1", "a2"], [False, False, True]),
        ("778", ["a1", "a2", "a3"], [False, False, True]),
        ("789", ["", "", "ANONYMOUS"], [True] * 3),
    ],
)
def test_an_anonymised_exports_patients_must_map_one_to_one(patients, pseudonyms, expected):
    exams = [Exam(Path(), "", f"s{n}", name, f"A{n + 1}") for n, name in enumerate(pseudonyms)]
    reports = [(patient, f"A{n + 1}", "") for n, patient in enumerate(patients)]
    found = joined(reports, exams, {exam.uid for exam in exams})
    assert [one == exam.uid for one, exam in zip(found, exams, strict=True)] == expected


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ({"version": "9"}, {"version": "10"}),
        ({"版数": "初版"}, {"版数": "第２版"}),
        ({"rev.": "1.0", "text": "訂正"}, {"rev.": "1.1"}),
        ({"確定日時": "2024/1/5 9:30"}, {"確定日時": "2024/1/5 14:05"}),
        ({"signed_at": "2024-01-05 11:30 AM"}, {"signed_at": "2024-01-05 1:05 PM"}),
        ({"report_date": "2024/1/9"}, {"report_date": "2024/1/10"}),
        ({"last_modified": "45296.4"}, {"last_modified": "45296.6"}),
        ({"signed": "1/4/2024 11:05 AM"}, {"signed": "1/4/2024 1:05 PM"}),
        ({"report_time": "09:30"}, {"report_time": "14:05"}),
        ({"study_date": "2024-01-05"}, {"study_date": "2024-01-08"}),
        ({"status": "Preliminary"}, {"status": "Final"}),
        ({"status": "Final"}, {"status": "Amended"}),
        ({"レポート状態": "確定"}, {"レポート状態": "訂正"}),
        ({}, {"text": "【訂正】左下葉に結節。"}),
        ({}, {"text": "左下葉に結節。\n※左右を訂正しました。"}),
        ({}, {"text": "（修正）左下葉に結節。"}),
        ({"text": "第2版 訂正"}, {"text": "第3版 訂正"}),
        ({"text": "仮報告: 右上葉に結節。"}, {}),
        ({}, {"text": "*** CORRECTED REPORT *** A nodule."}),
        ({}, {"text": "AMENDED: a nodule in the left lung."}),
        ({}, {"text": "A nodule. Addendum: it is in the left lung."}),
        ({"text": "A nodule. Addendum: a."}, {"text": "A nodule. Addendum: a. Addendum: b."}),
    ],
)
def test_the_latest_version_wins_in_either_order(earlier, later):
    earlier, later = (
        Report({"accession_number": "1", "text": "結節"} | own) for own in (earlier, later)
    )
    assert latest([earlier, later]) is later
    assert latest([later, earlier]) is later


@pytest.mark.parametrize(
    "other",
    [
        {"text": "左下葉に結節。"},
        {"text": "CT for attenuation correction. Revised Fleischner guidelines apply."},
        {"text": "修正大血管転位。"},
        {"signed_by": "2024"},
        {"accession_number": "", "確定日時": "2024/1/6"},
    ],
)
def test_where_nothing_says_which_version_is_the_latest_neither_is(other):
    first = {"accession_number": "1", "text": "結節", "signed_by": "2023", "確定日時": "2024/1/5"}
    assert latest([Report(first), Report(first | other)]) is None
