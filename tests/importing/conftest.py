"""A synthetic archive in small, and the ways in which a hospital uses it."""

import os
import shutil
from datetime import date

import numpy as np
import pandas as pd
import pydicom
import pytest

import nodule_pl
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.sources.synthetic.export import WORDS
from nodule_pl.supervision.report_labels import ReportReader
from nodule_pl.workflows.jobs import job_for
from tests.app.conftest import Reviewer
from tests.helpers import config_for, run_here


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """Patients 101 to 106 in January, of whom 103 and 106 have two nodules in one lobe."""
    root = tmp_path_factory.mktemp("example") / "例"
    run_here("task=example_export", f"output={root}", "example.studies=6")
    return root


@pytest.fixture(scope="session")
def truth(example):
    tables = [pd.read_csv(month / "truth.csv") for month in (example, example / "next_month")]
    return pd.concat(tables, ignore_index=True)


class Hospital:
    """One cohort, and the exports and sheets that go into it."""

    def __init__(self, example, folder, cache_dir):
        self.example, self.folder, self.cache_dir = example, folder, cache_dir
        self.root = folder / "cohort"

    def export(self, name, *patients, **tags):
        """A copy of those patients' studies. A tag may be a function of the header."""
        for patient in patients:
            (study,) = self.example.glob(f"dicom/{patient:07}/*")
            copy = shutil.copytree(study, self.folder / name / str(patient))
            for file in copy.glob("*/*") if tags else ():
                header = pydicom.dcmread(file)
                header.update({t: new(header) if callable(new) else new for t, new in tags.items()})
                header.save_as(file)
        return self.folder / name

    def report(self, patient, text, **cells):
        day = date(2024, 1, patient - 97).isoformat()
        keys = {"patient_id": patient, "accession_number": patient + 4099, "study_date": day}
        return keys | {"text": text} | cells

    def arguments(self, sheet=None, export=None, *settings):
        if isinstance(sheet, list):
            rows, sheet = sheet, self.folder / "ris.csv"
            pd.DataFrame(rows, dtype=object).to_csv(sheet, index=False)
        files = [f"input={export or self.example / 'dicom'}", f"output={self.root}"]
        files += [f"reports={sheet or self.example / 'ris.xlsx'}", f"cache_dir={self.cache_dir}"]
        return ["task=import_pacs", *files, "review.reports=0", "threads=1", *settings]

    def take(self, *arguments):
        run_here(*self.arguments(*arguments))

    def take_next_month(self):
        self.take(self.example / "next_month/ris.xlsx", self.example / "next_month/dicom")

    def table(self, name):
        return pd.read_csv(self.root / f"{name}.csv", dtype=str, keep_default_na=False)

    def reasons(self):
        return "\n".join(self.table("left_out")["reason"])

    def files(self):
        return {
            f.name: f.read_bytes() for f in self.root.iterdir() if f.is_file() and f.name[0] != "."
        }

    def load(self):
        return nodule_pl.load_cohort(self.root, cache_dir=self.cache_dir)

    def labels(self):
        """By nodule, the labels that training would take from the reports."""
        config = config_for(f"cache_dir={self.cache_dir}", "text_model=rules")
        job = job_for(config, self.load())
        labels = ReportReader(job).by_hand(job.cohort.rows).labels
        return {name: {*row.index[row == 1]} for name, row in labels.iterrows()}

    def reviewer(self):
        return Reviewer(self.root)

    def check_against(self, truth):
        """Every nodule is a true one of its own patient and study, with that one's own labels."""
        cohort, labels, found = self.load(), self.labels(), []
        for name, row in cohort.rows.iterrows():
            header = pydicom.dcmread(os.path.join(row["image"], "IM0001"))  # noqa: PTH118
            assert int(header.PatientID) == int(row["patient_id"])
            own = truth[truth["study_date"].str.replace("-", "") == header.StudyDate]
            misses_mm = np.linalg.norm(
                own[CENTRE_COLUMNS] - row[CENTRE_COLUMNS].astype(float), axis=1
            )
            assert misses_mm.min() < 4
            true = own.iloc[misses_mm.argmin()]
            assert labels[name] == {label for label in WORDS if true[label]}
            found.append(true.name)
        assert sorted(found) == [*truth.index]


@pytest.fixture
def hospital(example, tmp_path, cache_dir):
    return Hospital(example, tmp_path, cache_dir)
