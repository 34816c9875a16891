import csv
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from nodule_pl.cohort.reports import read_reports
from nodule_pl.errors import InputError
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.names import FreeNames
from nodule_pl.tables.problems import Problems
from nodule_pl.tables.reading import read_table
from nodule_pl.tables.writing import write_table

CLEAN = "report_id,text\n007,右上葉に結節。\nNA,石灰化なし\n"
REQUIRED = ["report_id", "text"]


def read(tmp_path, data, **options):
    (tmp_path / "t.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_table(tmp_path / "t.csv", REQUIRED, TableFormat(**options))


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ["utf-8", "utf-8-sig", "cp932", "utf-16"]),
        *(CLEAN.replace(",", separator) for separator in ["\t", ";", " , "]),
        *(CLEAN.replace("\n", ending) for ending in ["\r\n", "\r", "\n\n", "\n,\n", ",,\n"]),
        CLEAN.replace("report_id,text", "Report ID,ＴＥＸＴ"),
        "胸部CT 2026年\n\n" + CLEAN,
    ],
)
def test_a_file_as_users_save_it_reads_like_a_clean_one(tmp_path, data):
    expected = {"report_id": ["007", "NA"], "text": ["右上葉に結節。", "石灰化なし"]}
    assert read(tmp_path, data).to_dict("list") == expected


def test_a_setting_names_any_other_encoding(tmp_path):
    assert read(tmp_path, CLEAN.encode("euc_jp"), encoding="euc_jp")["text"][3] == "石灰化なし"


def test_rows_are_numbered_as_a_spreadsheet_shows_them(tmp_path):
    assert read(tmp_path, 'Title\nreport_id,text\n1,"a\nb"\n\n2,c\n').index.tolist() == [3, 5]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "no column report_id, text"),
        ("report_id,body\n1,a\n", "no column text"),
        ("report_id,text\n", "no rows"),
        ("report_id,text,Text\n1,a,b\n", "repeats text"),
        ("report_id,text\n1,a,b\n", "row 2: 3 cells"),
        ("report_id,text\n1,a\n2", "row 3: 1 cells"),
        ('report_id,text\n1,"a\n2,b\n', "row 2: not valid CSV"),
    ],
)
def test_a_broken_table_is_refused_with_its_cause(tmp_path, data, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, data)


@given(st.lists(st.text("=+-@'\",;\n肺a 1").map(str.strip), min_size=1, max_size=5))
def test_text_survives_writing_and_never_becomes_a_formula(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "round_trip.csv"
    write_table(path, pd.DataFrame({"report_id": "肺の所見", "text": texts}))
    assert read_table(path, REQUIRED, TableFormat())["text"].tolist() == texts
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as stream:
        assert not any(row["text"].startswith(tuple("=+-@")) for row in csv.DictReader(stream))


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_a_table_longer_than_a_sample_and_a_chunk_is_read_whole(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("nodule_pl.tables.sources.SAMPLE_BYTES", 1001)
    rows = "".join(f"{number},右上葉の結節\n" for number in range(4500))
    table = read(tmp_path, f"report_id,text\n{rows}".encode(encoding))
    assert (len(table), table.index[-1], set(table["text"])) == (4500, 4501, {"右上葉の結節"})


def test_a_setting_maps_the_users_own_headings(tmp_path):
    columns = {"report_id": ["検査番号", "レポートID"], "text": "所見"}
    table = read(tmp_path, CLEAN.replace("report_id,text", "ﾚﾎﾟｰﾄＩＤ,所見"), columns=columns)
    assert table["report_id"].tolist() == ["007", "NA"]


def test_a_workbook_reads_as_excel_shows_it(tmp_path):
    book = Workbook()
    book.active.append(["読み方"])
    sheet = book.create_sheet("所見")
    for row in [
        ["胸部CT"],
        [],
        ["Report ID", "text", "solid", "size"],
        [7, "結節\n空洞", True, 2.5],
        [],
        [8.0, "なし"],
    ]:
        sheet.append(row)
    sheet["A4"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    assert read_table(tmp_path / "t.xlsx", REQUIRED, TableFormat()).to_dict("index") == {
        4: {"report_id": "007", "text": "結節\n空洞", "solid": "True", "size": "2.5"},
        6: {"report_id": "8", "text": "なし", "solid": "", "size": ""},
    }
    book.copy_worksheet(sheet)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="on the sheets 所見, 所見 Copy"):
        read_table(tmp_path / "t.xlsx", REQUIRED, TableFormat())


def test_a_signed_decimal_stays_a_number(tmp_path):
    write_table(tmp_path / "t.csv", pd.DataFrame({"a": ["+0.5", "-0.5+A1"]}))
    assert (tmp_path / "t.csv").read_text().split() == ["a", "+0.5", "'-0.5+A1"]


def test_a_table_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "t.csv").open("wb") as sparse:
        sparse.truncate(2**30 + 1)
    with pytest.raises(InputError, match="limit of 1 GiB"):
        read_table(tmp_path / "t.csv", REQUIRED, TableFormat())


@pytest.mark.parametrize("text", ["Zoë Müßig-Façadé", "5 µm"])
def test_accented_utf_8_is_not_taken_for_cp932(tmp_path, text):
    assert read(tmp_path, f"report_id,text\n1,{text}\n")["text"].item() == text


def workbook(tmp_path, rows, *merges):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    book.save(tmp_path / "t.xlsx")
    return tmp_path / "t.xlsx"


def test_a_merged_cell_gives_its_value_to_each_row_and_column(tmp_path):
    rows = [["report_id", "text", "a", "b"], [1, "x", 1, 0], [2, "y"], [3, "z", 0]]
    table = read_table(workbook(tmp_path, rows, "C2:C3", "C4:D4"), REQUIRED, TableFormat())
    assert table[["a", "b"]].to_dict("list") == {"a": ["1", "1", "0"], "b": ["0", "", "0"]}


def test_merged_titles_tiers_of_headings_and_tall_rows_read_like_plain_ones(tmp_path):
    rows = [["胸部CT"], ["report_id", "text", "labels"], [None, None, "a", "b"], [1, "x", 1, 0], []]
    tall = [f"{column}4:{column}5" for column in "ABCD"]
    path = workbook(tmp_path, rows, "A1:D1", "A2:A3", "B2:B3", "C2:D2", *tall)
    assert read_table(path, REQUIRED, TableFormat()).to_dict("index") == {
        4: {"report_id": "1", "text": "x", "a": "1", "b": "0"}
    }


def test_a_formula_with_no_saved_value_is_refused_where_it_is_needed(tmp_path):
    rows = [["report_id", "text", "note"], [1, "x", "=1+1"], [2, "=B2", ""]]
    read_reports(workbook(tmp_path, rows), problems := Problems())
    (line,) = problems.lines()
    assert "row 3: text is a formula with no saved value" in line


def test_a_cell_of_any_length_is_read_so_that_only_its_row_is_at_fault(tmp_path):
    table = read(tmp_path, f"report_id,text\n1,{'x' * 300_000}\n2,a\n")
    assert table["text"].str.len().tolist() == [300_000, 1]


def test_a_workbook_that_is_damaged_anywhere_is_read_rightly_or_refused(tmp_path):
    book, path = Workbook(), tmp_path / "t.xlsx"
    for row in [REQUIRED, *([f"R{number}", f"text {number}"] for number in range(50))]:
        book.active.append(row)
    book.save(path)
    whole, expected = path.read_bytes(), read_table(path, REQUIRED, TableFormat())
    for at in range(0, len(whole), 37):
        (damaged := tmp_path / f"{at}.xlsx").write_bytes(whole[:at] + b"\xa5" * 4 + whole[at + 4 :])
        with suppress(InputError):
            assert read_table(damaged, REQUIRED, TableFormat()).equals(expected)


def test_thousands_may_share_a_name():
    names = FreeNames(["CT_3"])
    taken = [names.take("ct") for _ in range(50_000)]
    assert taken == ["ct", "ct_2", *(f"ct_{number}" for number in range(4, 50_002))]
    assert [names.take(name) for name in ("CT", "ct_2")] == ["CT_50002", "ct_2_2"]
