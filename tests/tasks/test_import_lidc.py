import errno
import tarfile
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

from experiments.lidc_writer import write_download, write_xml
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.sources.lidc.ratings import classes_from
from tests.helpers import SHARED_DATA, editing, needs_shared_data, refusal, run_here


@pytest.fixture
def download(tmp_path):
    """Eleven scans of ten patients, an XML file with no scan, and two that cannot be read."""
    root = tmp_path / "download"
    write_download(root, 11, patients=10)
    write_xml(root / "xml" / "lost.xml", "1.9")
    (root / "xml" / "broken.xml").write_text("<Lidc")
    (root / "xml" / "notes.xml").write_text('<?xml version="1.0" encoding="Shift_JIS"?><a/>')
    return root


def run_import(download, *arguments):
    run_here(
        "task=import_lidc", f"input={download}", f"output={download.parent / 'cohort'}", *arguments
    )
    return load_cohort(download.parent / "cohort", download.parent)


def test_outlines_become_nodules_and_skips_are_explained(download):
    nodules = run_import(download).nodules
    assert len(nodules) == 22
    large, small = nodules.loc["P3-0"], nodules.loc["P3-1"]
    assert large[["x_lps", "y_lps", "z_lps", "diameter_mm", "readers"]].tolist() == [
        -89.5,
        -40,
        10,
        13,
        "2",
    ]
    assert large[["well_defined", "lobulated", "solid", "calcification"]].tolist() == [1, 1, 1, 0]
    assert (small["ground_glass"], np.isnan(small["cavity"])) == (1, True)
    assert nodules.groupby("patient_id")["split"].nunique().max() == 1
    reasons = " ".join(pd.read_csv(download.parent / "cohort" / "skipped.csv")["why"])
    for expected in ["damaged", "1.9 is not in the download", "slice at z = 77 is missing"]:
        assert expected in reasons


def test_a_second_import_resumes_and_can_filter_and_add_reports(download, monkeypatch):
    run_import(download)
    monkeypatch.delattr("nodule_pl.sources.lidc.download._read_scan")
    cohort = run_import(download, "lidc.min_diameter_mm=10", "lidc.reports=true")
    paired = cohort.nodules[cohort.nodules["report_id"] != ""]
    assert (len(cohort.nodules), paired["patient_id"].nunique()) == (11, 6)
    assert cohort.generated_reports == len(paired)
    assert paired["solid"].isna().all()
    assert cohort.reports["solid"].any()
    assert not cohort.reports[["cavity_absent", "smooth", "spiculated"]].any(axis=None)


def test_an_edited_cohort_is_not_overwritten(download, capsys):
    run_import(download)
    with editing(download.parent / "cohort" / "nodules.csv") as nodules:
        nodules["mine"] = "1"
    arguments = [f"input={download}", f"output={download.parent / 'cohort'}"]
    assert "has been changed since" in refusal(capsys, "task=import_lidc", *arguments)


@pytest.mark.parametrize(
    ("name", "ratings", "expected"),
    [
        ("margin", [3, 4], {"well_defined": 1}),
        ("spiculation", [2, 2, 3], {"spiculated": 0}),
        ("texture", [2, 2, 3], {"solid": 0, "part_solid": 1, "ground_glass": 0}),
        ("texture", [3, 4, 4], {"solid": 0, "part_solid": 1, "ground_glass": 0}),
        ("calcification", [6, 3], {"calcification": 1}),
        ("calcification", [6, 6, 3], {"calcification": 0}),
    ],
)
def test_the_rating_rules_at_their_edges(name, ratings, expected):
    assert classes_from([{name: rating} for rating in ratings]) == expected


@needs_shared_data
def test_the_real_download_gives_one_nodule_that_can_be_scored(finished_run, tmp_path):
    with tarfile.open(SHARED_DATA / "lidc_dicom.tar.xz") as archive:
        archive.extractall(tmp_path / "download", filter="data")
    (nodule,) = run_import(tmp_path / "download").nodules.itertuples()
    assert nodule.readers == "4"
    assert (
        np.linalg.norm(np.subtract([nodule.x_lps, nodule.y_lps, nodule.z_lps], [57.6, 85.3, -115]))
        < 2
    )
    table, output = tmp_path / "cohort" / "nodules.csv", tmp_path / "scores.csv"
    run_here("task=predict", f"model={finished_run}", f"input={table}", f"output={output}")
    assert 0 < pd.read_csv(output)["solid"].item() < 1


def test_linked_folders_are_followed_and_an_archive_is_listed(download):
    for name in ("scan 3", "xml"):
        (download / name).symlink_to((download / name).rename(download.parent / name))
    (download / "more.zip").write_bytes(b"PK")
    assert len(run_import(download).nodules) == 22
    assert "more.zip is an archive" in (download.parent / "cohort" / "skipped.csv").read_text()


def test_an_import_that_fails_while_writing_leaves_the_earlier_cohort(
    download, monkeypatch, capsys
):
    def tables():
        return {file.name: file.read_bytes() for file in root.glob("*.csv")}

    root = download.parent / "cohort"
    run_import(download, "lidc.reports=true")
    before, full = tables(), Mock(side_effect=OSError(errno.ENOSPC, "No space left on device"))
    monkeypatch.setattr("nodule_pl.sources.lidc.cohort.write_record", full)
    arguments = [f"input={download}", f"output={root}", "lidc.min_diameter_mm=10"]
    assert "No space" in refusal(capsys, "task=import_lidc", *arguments)
    assert tables() == before
    monkeypatch.undo()
    run_import(download)
    assert {*tables()} == {"nodules.csv", "skipped.csv"}
