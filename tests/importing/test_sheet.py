from datetime import date

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nodule_pl.errors import InputError
from nodule_pl.sources.pacs.dates import read_date
from nodule_pl.sources.pacs.sheet import read_sheet
from nodule_pl.tables.format import AS_FOUND


@given(st.dates(date(2019, 5, 1), date(2060, 1, 1)))
def test_a_date_is_read_however_it_is_spelt(day):
    year = day.year - 2018
    spellings = [
        day.isoformat(),
        f"{day:%Y%m%d}",
        f"{day.year}/{day.month}/{day.day} 14:05",
        f"{day.isoformat()} 00:00:00",
        f"{day.year}年{day.month}月{day.day}日(月)",
        f"令和{'元' if year == 1 else year}年{day.month}月{day.day}日",
        f"Ｒ{year}.{day.month}.{day.day}",
        f"{day:%d-%b-%Y}",
        f"{day:%B %d, %Y}",
        # Excel's serial number of 2000-01-01 is 36526.
        f"{36526 + (day - date(2000, 1, 1)).days}.6",
    ]
    assert {read_date(cell) for cell in spellings} == {day}


def sheet(tmp_path, **columns):
    pd.DataFrame({"patient_id": "7", "text": "結節", **columns}).to_csv(
        tmp_path / "ris.csv", index=False
    )
    return pd.DataFrame(row.cells for row in read_sheet(tmp_path / "ris.csv", AS_FOUND).rows)


def test_the_column_tells_whether_the_day_or_the_month_is_first(tmp_path):
    assert sheet(tmp_path, study_date=["3/4/2024", "25/4/2024"])["study_date"][0] == "2024-04-03"
    assert sheet(tmp_path, study_date=["3/4/2024", "4/25/2024"])["study_date"][0] == "2024-03-04"
    with pytest.raises(InputError, match="row 2: study_date '3/4/2024' may have its day or"):
        sheet(tmp_path, study_date=["3/4/2024"])


def test_a_date_stands_in_for_a_spoilt_number(tmp_path):
    table = sheet(
        tmp_path, accession_number=["12", "12", "1.23E+15"], study_date="2024/1/5", 科="内科"
    )
    assert table["accession_number"].tolist() == ["12", "12", ""]
    with pytest.raises(InputError, match="a spreadsheet has spoilt"):
        sheet(tmp_path, accession_number=["1.23E+15"])
