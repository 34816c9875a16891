import re
import shutil
from contextlib import suppress
from unittest.mock import patch

import pandas as pd
import pytest
import SimpleITK as sitk

from experiments.dicom_writer import write_series
from nodule_pl.image.views import three_views
from tests.helpers import CommandFailedError, ball, editing, keep_rows, refusal, run_here


def check(root, tmp_path, *arguments):
    run_here("task=check", f"data.root={root}", f"output_dir={tmp_path}", *arguments)


def page_in(folder):
    return next(folder.glob("check-*.html")).read_text(encoding="utf-8")


def test_every_fault_is_listed_at_once_and_the_rest_is_still_shown(own_cohort, tmp_path, capsys):
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules.loc[:29, "image"] = [f"gone{number}.nii" for number in range(30)]
        nodules.loc[40, "nodule_id"] = nodules.loc[41, "nodule_id"]
    file = own_cohort / nodules.loc[50, "image"]
    sitk.WriteImage(sitk.ReadImage(file) + 1024, file)
    with pytest.raises(CommandFailedError):
        check(own_cohort, tmp_path)
    errors = capsys.readouterr().err
    assert errors.count("does not exist") == 30
    assert "rows 42, 43: nodule_id" in errors
    assert "row 52:" in errors
    assert page_in(tmp_path).count("<img") == 69


def test_few_more_nodules_are_drawn_than_the_page_shows(own_cohort, tmp_path):
    file = own_cohort / pd.read_csv(own_cohort / "nodules.csv").loc[90, "image"]
    sitk.WriteImage(sitk.ReadImage(file) * 0 - 1000, file)
    with patch("nodule_pl.tasks.check.three_views", wraps=three_views) as drawing:
        check(own_cohort, tmp_path, "review.nodules=4")
    assert re.findall(r"· row (\d+) ·", page_in(tmp_path)) == ["92", "2", "3", "4"]
    assert "4 of 100 nodules" in page_in(tmp_path)
    assert drawing.call_count < 30


def test_rows_with_no_nodule_come_first_and_copied_reports_are_noted(own_cohort, tmp_path, capsys):
    keep_rows(own_cohort / "nodules.csv", "report_id != '' or split != 'train'")
    with editing(own_cohort / "nodules.csv") as nodules:
        nodules.loc[30, "nodule_id"] = "<b>air</b>"
    file = own_cohort / nodules.loc[30, "image"]
    sitk.WriteImage(sitk.ReadImage(file) * 0 - 1000, file)
    with editing(own_cohort / "reports.csv") as reports:
        reports.loc[[0, 100], "text"] = "同じ所見です。" * 8
        reports.loc[100, "patient_id"] = nodules.loc[16, "patient_id"]
    check(own_cohort, tmp_path)
    printed = capsys.readouterr().out
    for expected in [
        "reports, rows 2, 102: the same text is in several splits",
        "row 32: no nodule of this size is seen here: air",
        "runs will leave out 1 row",
        "experiment=proposed can run",
        "experiment=combined needs train nodules with image classes",
    ]:
        assert expected in printed
    assert page_in(tmp_path).partition("<figcaption><b>")[2].startswith("&lt;b&gt;air")


def test_an_extra_cohort_is_checked_too_and_counts_towards_the_experiments(
    cohort_root, own_cohort, tmp_path, capsys
):
    extra = shutil.copytree(cohort_root, tmp_path / "extra")
    keep_rows(own_cohort / "nodules.csv", "report_id != '' or split != 'train'")
    both = ["task=check", f"data.root={own_cohort}", f"data.extra_root={extra}"]
    both.append(f"output_dir={tmp_path}")
    assert "lie in val or test scans" in refusal(capsys, *both)

    keep_rows(extra / "nodules.csv", "report_id == '' and split == 'train'")
    with editing(extra / "nodules.csv") as nodules:
        nodules["split"] = "test"
    run_here(*both)
    assert "experiment=combined can run" in capsys.readouterr().out
    assert (tmp_path / "check-cohort-extra.html").read_text(encoding="utf-8").count("<img") == 15

    (extra / nodules.loc[0, "image"]).unlink()
    assert f"{extra / 'nodules.csv'}, row 2" in refusal(capsys, *both)


def test_a_hospitals_own_headings_and_headers_give_tables_five_and_six(tmp_path, capsys):
    facts = {
        "SliceThickness": 2.5,
        "Exposure": 120,
        "ContrastBolusAgent": "x",
        "PatientAge": "067Y",
        "PatientSex": "F",
    }
    write_series(
        tmp_path / "院内 (1)" / "CT",
        ball((17, 31, 31), diameter=6),
        [(0, 0, z) for z in range(17)],
        **facts,
    )
    row = {
        "結節番号": 1,
        "患者 ID": "007",
        "image": ".\\CT",
        "x_lps": 15,
        "y_lps": 15,
        "z_lps": 8,
        "径(mm)": "６",
    }
    pd.DataFrame([row]).to_excel(tmp_path / "院内 (1)" / "nodules.xlsx", index=False)
    names = {"nodule_id": "結節番号", "patient_id": "患者 ID", "diameter_mm": "径(mm)"}
    check(
        tmp_path / "院内 (1)",
        tmp_path,
        *(f"data.columns.{ours}={theirs}" for ours, theirs in names.items()),
    )
    printed = capsys.readouterr().out
    for expected in [
        "thickness (mm): 2 to < 3",
        "(mAs): 100 to < 150",
        "contrast: yes",
        "age: 60 to < 70",
        "sex: female",
        "no fault",
    ]:
        assert expected in printed


@pytest.mark.parametrize("fewest", [3, 8, 30])
def test_check_and_training_agree_on_which_experiments_can_run(quick, tmp_path, capsys, fewest):
    arguments = [*quick, f"labels.min_per_value={fewest}", f"output_dir={tmp_path}"]
    run_here("task=check", *arguments)
    printed = capsys.readouterr().out
    for experiment in ("proposed", "supervised", "self_training"):
        with suppress(CommandFailedError):
            run_here(*arguments, f"experiment={experiment}", "trainer.max_epochs=1")
        finished = any(tmp_path.rglob(f"{experiment}-seed0/metrics.json"))
        assert (f"experiment={experiment} can run" in printed) == finished
