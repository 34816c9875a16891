import csv

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nodule_pl.cohort.tables import read_table, write_table
from nodule_pl.errors import InputError

CLEAN = "report_id,text\n007,右上葉に結節。\nNA,石灰化なし\n"
REQUIRED = ["report_id", "text"]


def read(tmp_path, data, **options):
    (tmp_path / "t.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_table(tmp_path / "t.csv", REQUIRED, **options)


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
    assert read_table(path, REQUIRED)["text"].tolist() == texts
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as stream:
        assert not any(row["text"].startswith(tuple("=+-@")) for row in csv.DictReader(stream))


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_a_table_longer_than_a_sample_and_a_chunk_is_read_whole(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("nodule_pl.cohort.tables.SAMPLE_BYTES", 1001)
    rows = "".join(f"{number},右上葉の結節\n" for number in range(4500))
    table = read(tmp_path, f"report_id,text\n{rows}".encode(encoding))
    assert (len(table), table.index[-1], set(table["text"])) == (4500, 4501, {"右上葉の結節"})
