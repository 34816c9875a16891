from nodule_pl.cohort.facts import facts_of
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.tables.format import TableFormat
from tests.helpers import write_ball_series, write_nodules


def test_facts_come_from_the_headers_unless_a_cell_gives_them(tmp_path):
    tags = {"Manufacturer": "Acme", "ManufacturerModelName": "One", "PatientAge": "063Y"}
    tags |= {"ConvolutionKernel": ["I70f", "2"], "PatientSex": "M"}
    rows = [{}, {"年齢": "７０歳", "Sex": "女", "Slice Thickness": "1.25 mm", "model": "Two"}]
    for number, row in enumerate(rows):
        row["image"] = write_ball_series(tmp_path / f"ct{number}", seed=number, **tags)
    root = write_nodules(tmp_path / "cohort", *rows)
    facts = facts_of(load_cohort(root, tmp_path / "cache", TableFormat(dicom_ids=False)).rows)
    assert facts[["age", "sex", "manufacturer", "scanner_model", "kernel"]].to_numpy().tolist() == [
        [63, "male", "Acme", "One", "I70f 2"],
        [70, "female", "Acme", "Two", "I70f 2"],
    ]
    assert facts["thickness_mm"].iloc[1] == 1.25
