"""An addendum in a row of its own is appended to its report, and a whole version replaces it."""

from pathlib import Path

import pytest

from nodule_pl import label_lesions
from nodule_pl.scans.exam import Exam
from nodule_pl.sources.imported.ledger import Ledger, ReportEntry
from nodule_pl.sources.pacs.reconciling import Reconciler
from nodule_pl.sources.pacs.report import Report

CT = Exam(Path(), "", "s1", "7", "A1", "2024-01-05")
KEYS = {"patient_id": "7", "accession_number": "A1", "study_date": "2024-01-05"}
JA = "右上葉に20mmの充実性結節があります。分葉状です。"
EN = "A 20 mm solid nodule in the right upper lobe. It is lobulated."
REISSUED = "Corrected report: a 9 mm nodule in the left lower lobe."
TO_12, TO_14 = (f"Addendum: the size should read {size} mm." for size in (12, 14))


def text_after(*sheets, reports=None, ledger=None):
    """The text in force, or `None`. A row is its text, or its cells."""
    reports, ledger = reports or {}, ledger or Ledger()
    for sheet in sheets:
        cells = [row if isinstance(row, dict) else {"text": row} for row in sheet]
        rows = [Report(KEYS | row, source="sheet") for row in cells]
        Reconciler(reports, ledger, []).take_up(rows, [CT])
    (report,) = reports.values()
    return report["text"] if report.exam else None


@pytest.mark.parametrize(
    ("original", "row", "lesion"),
    [
        (JA, "【追記】結節はスピキュラを伴います。", "right 20 solid lobulated"),
        (JA, "【追記】右上葉に20mmのすりガラス結節があります。", "right 20 lobulated"),
        (JA, "【追記】結節は分葉状ではありません。", "right 20 solid"),
        (JA, "【訂正】右上葉は左上葉の誤りでした。", "left 20 solid lobulated"),
        (JA, {"text": "結節は12mmです。", "状態": "追記"}, "right 12 solid lobulated"),
        (EN, "Addendum: the nodule is in the left lung.", "left 20 solid lobulated"),
        (EN, 'ADDENDUM: "right" should read "left".', "left 20 solid lobulated"),
        (EN, "Correction: it is in the left upper lobe, not the right.", "left 20 solid lobulated"),
        (EN, {"text": "The nodule is 12 mm.", "status": "Addendum"}, "right 12 solid lobulated"),
    ],
)
def test_an_addendum_changes_only_what_it_corrects_whenever_it_comes(original, row, lesion):
    orders = [[[original, row]], [[row, original]], [[original], [row]], [[row], [original]]]
    (text,) = {text_after(*sheets * again) for sheets in orders for again in (1, 2)}
    assert text.startswith(original)
    (read,) = label_lesions([text], language="ja" if original == JA else "en").to_dict("records")
    labels = [name for name in ("solid", "lobulated") if read[name]]
    assert " ".join([read["side"], f"{read['size_mm']:g}", *labels]) == lesion


@pytest.mark.parametrize(
    "row",
    [
        REISSUED,
        "Corrected report: the side was in error. A 20 mm nodule in the left upper lobe.",
        "Correction: a 9 mm nodule in the left lower lobe.",
        f"Addendum: it is also spiculated.\n{EN}",
    ],
)
def test_a_whole_version_replaces_its_report(row):
    assert text_after([EN], [row]) == text_after([row, EN]) == row


@pytest.mark.parametrize(
    "row", ["ADDENDUM: dictated on the wrong patient.", "追記: 別の患者です。"]
)
def test_a_retraction_withdraws_its_report(row):
    assert text_after([EN], [row]) is None


def test_addenda_are_appended_in_the_order_of_their_times():
    rows = [
        {"text": text, "report_time": f"2024-01-05 1{hour}:00"}
        for hour, text in enumerate([EN, TO_14, TO_12])
    ]
    assert text_after(rows[::-1]) == f"{EN}\n{TO_14}\n{TO_12}"


def test_an_addendum_holds_only_if_it_is_later_than_the_version_in_force():
    assert text_after([EN], [REISSUED], [TO_12]) == f"{REISSUED}\n{TO_12}"
    assert text_after([EN, TO_12], [REISSUED], [EN, TO_12], [EN, TO_12, REISSUED]) == REISSUED
    rewritten = "A 9 mm nodule in the left lower lobe."
    numbered = [
        {"text": text, "version": f"{at}"} for at, text in enumerate([EN, TO_12, rewritten])
    ]
    assert text_after(numbered) == text_after([EN, TO_12], [rewritten], [EN, TO_12]) == rewritten


def test_a_report_that_an_addendum_once_replaced_comes_back_with_its_sheet():
    stored = Report(KEYS | {"report_id": "A1", "text": TO_12})
    entry = ReportEntry(texts=[Report({"text": EN}).digest, stored.digest])
    text = text_after([EN, TO_12], reports={"A1": stored}, ledger=Ledger(reports={"A1": entry}))
    assert text == f"{EN}\n{TO_12}"
