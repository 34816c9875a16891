"""The patients that a model learned from, and finding them again in another cohort."""

from collections.abc import Iterable
from itertools import chain
from typing import Self

import pandas as pd

from nodule_pl.cohort.identity import HEADERS_ID, in_scans_of, patient_key
from nodule_pl.settings import Settings


class KnownPatients(Settings):
    """Those of one cohort. Ids are kept as `patient_key` gives them.

    An id means something only within one hospital. `marks` and `swatches` know a scan anywhere.
    `nodule_ids` stand in for the patients of a run that did not record them. `val_ids` are those of
    `ids` who only chose or calibrated the model, and `test_ids` are those that its run held out.
    """

    cohort: str
    ids: tuple[str, ...] = ()
    nodule_ids: tuple[str, ...] = ()
    val_ids: tuple[str, ...] = ()
    test_ids: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    swatches: tuple[dict[str, str], ...] = ()

    @classmethod
    def with_ids(cls, cohort: str, patient_ids: Iterable[str]) -> Self:
        return cls(cohort=cohort, ids=tuple(sorted({*map(patient_key, patient_ids)})))

    @classmethod
    def in_rows(cls, cohort: str, rows: pd.DataFrame, other_patients: Iterable[str] = ()) -> Self:
        """For a `Cohort`'s rows, and patients who have none."""
        ids = {*map(patient_key, other_patients)}.union(*_ids(rows))
        # A scan's own swatches come with each of its nodules, and once is enough.
        swatches, kept = [], set[tuple[str, str]]()
        for own in rows["seen_swatches"]:
            if new := own.items() - kept:
                swatches.append(dict(sorted(new)))
                kept |= new
        marks = {mark for mark in chain(*rows["seen_scan"]) if not mark.startswith(HEADERS_ID)}
        return cls(
            cohort=cohort,
            ids=(*sorted(ids),),
            val_ids=(*sorted({*rows.loc[rows["split"] == "val", "seen_patient"]}),),
            marks=(*sorted(marks),),
            swatches=(*swatches,),
        )

    def has_scan_of(self, rows: pd.DataFrame) -> pd.Series:
        swatches = [{}, *self.swatches]
        marks = [self.marks, *[()] * len(self.swatches)]
        return in_scans_of(rows, pd.DataFrame({"seen_scan": marks, "seen_swatches": swatches}))

    def has_id_of(self, rows: pd.DataFrame) -> pd.Series:
        return has_id_among(rows, self.ids) | rows.index.isin(self.nodule_ids)


def has_id_among(rows: pd.DataFrame, keys: Iterable[str]) -> pd.Series:
    wanted = {*keys}
    return pd.Series([not wanted.isdisjoint(own) for own in _ids(rows)], rows.index, bool)


def _ids(rows: pd.DataFrame) -> list[set[str]]:
    """Each row's patient, as the table and as the DICOM header name them."""
    return [
        {patient, *(mark.removeprefix(HEADERS_ID) for mark in marks if mark.startswith(HEADERS_ID))}
        for patient, marks in zip(rows["seen_patient"], rows["seen_scan"], strict=True)
    ]
