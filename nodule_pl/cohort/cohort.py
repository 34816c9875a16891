"""A cohort, and the role of each of its rows."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.identity import in_scans_of, patient_key
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.cohort.splits import RESERVED, SPLITS, Fold, split_for_fold
from nodule_pl.detection.nodule import CENTRE_COLUMNS, StatusCode
from nodule_pl.errors import InputError
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.storage import digest
from nodule_pl.tables.writing import table_digest

# Generated cohorts carry this file, so that every result on them says so.
SYNTHETIC_MARK = "synthetic.json"
# Shorter reports can be the same by coincidence.
MIN_DUPLICATE_CHARACTERS = 40
FINGERPRINTED = [
    *["patient_id", "split", "report_id", "location", "image_digest", "diameter_mm"],
    "seen_side",
    "seen_status",
    *CENTRE_COLUMNS,
]


@dataclass(frozen=True, repr=False, eq=False)
class Cohort:
    """`rows` is the table of nodules by `nodule_id`, and `reports` is by `report_id`.

    A cohort with extra training data is `joined_from` its own tables and the extra ones.
    """

    root: Path
    rows: pd.DataFrame
    reports: pd.DataFrame
    label_set: LabelSet
    joined_from: tuple["Cohort", ...] = ()
    fold: Fold | None = None

    def __post_init__(self) -> None:
        _ = self.fingerprint

    @cached_property
    def nodules(self) -> pd.DataFrame:
        """The rows that show a nodule. No others are trained on or scored."""
        return self.rows[self.rows["seen_status"] == StatusCode.OK]

    @property
    def left_out(self) -> pd.DataFrame:
        return self.rows[self.rows["seen_status"] != StatusCode.OK]

    @property
    def name(self) -> str:
        return "+".join(part.root.resolve().name for part in self.parts)

    @property
    def parts(self) -> tuple["Cohort", ...]:
        return self.joined_from or (self,)

    @property
    def synthetic(self) -> bool:
        return (self.root / SYNTHETIC_MARK).exists()

    @property
    def split_automatically(self) -> bool:
        return bool(self.rows["seen_split"].iloc[0] == "")

    @property
    def generated_reports(self) -> int:
        return int((self.reports["generated"] == 1).sum())

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that can change a result, and not when the folder moves."""
        return self._digest(self.rows)

    @property
    def study_fingerprint(self) -> str:
        """The same for all folds of one cross-validation."""
        return digest(self.fold.whole, self.fold.count) if self.fold else self.fingerprint

    @property
    def was_edited(self) -> bool:
        """Since it was loaded. An edit has passed none of the checks."""
        whole = pd.concat([self.nodules, self.left_out]).reindex(self.rows.index)
        added = len(self.nodules) + len(self.left_out) != len(self.rows)
        return added or {self._digest(whole), self._digest(self.rows)} != {self.fingerprint}

    def _digest(self, rows: pd.DataFrame) -> str:
        links = rows.filter(["lesion", "lesion_key"])
        rows = rows.reindex(columns=[*FINGERPRINTED, *links, *self.label_set.classes])
        rows["seen_status"] = rows["seen_status"] == StatusCode.OK
        return digest(table_digest(rows.reset_index()), table_digest(self.reports.reset_index()))

    def __repr__(self) -> str:
        names = [*SPLITS, RESERVED] if len(self.split(RESERVED)) else SPLITS
        splits = ", ".join(f"{len(self.split(name)):,} {name}" for name in names)
        fold = f", fold {self.fold.number} of {self.fold.count}" if self.fold else ""
        return (
            f"Cohort {self.name}{fold}: {len(self.nodules):,} nodules ({splits}), "
            f"{len(self.reports):,} reports"
        )

    def split(self, name: str) -> pd.DataFrame:
        return self.nodules[self.nodules["split"] == name]

    def with_splits(self, splits: pd.Series | str) -> "Cohort":
        return replace(self, rows=self.rows.assign(split=splits))

    def in_fold(self, number: int, count: int) -> "Cohort":
        """With the splits of one fold of a cross-validation. An extra cohort only ever trains."""
        own, *extras = self.parts
        folded = own.with_splits(split_for_fold(own.rows, self.label_set, number, count))
        for extra in extras:
            folded = folded.with_extra(extra)
        return replace(folded, fold=Fold(number, count, self.fingerprint))

    def trainable_reports(self) -> pd.DataFrame:
        """The paper's dataset 1: all but the reports of held-out patients, and their copies."""
        held_out = self.rows.loc[self.rows["split"] != "train", "patient_id"]
        theirs, texts = self.reports["patient_id"].isin(held_out), self.reports["text"]
        copied = texts.isin(texts[theirs]) & (texts.str.len() >= MIN_DUPLICATE_CHARACTERS)
        return self.reports[~(theirs | copied)]

    def labelled_training_reports(self) -> pd.DataFrame:
        """The paper's dataset 2: labelled reports that no nodule points to."""
        reports = self.trainable_reports()
        return reports[is_labelled(reports) & ~reports.index.isin(self.rows["report_id"])]

    def with_extra(self, extra: "Cohort") -> "Cohort":
        """This cohort, with all of `extra` as more training data. Its ids get its name in front."""
        self._refuse_held_out_patients(extra)

        def marked(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
            ids = {
                name: table[name].map(lambda given: given and f"{extra.name}/{given}")
                for name in columns
            }
            return table.assign(**ids).rename(index=lambda given: f"{extra.name}/{given}")

        nodules = marked(extra.rows, "patient_id", "report_id").assign(split="train")
        rows = pd.concat([self.rows, nodules])
        # A column of text that only one has is empty in the other, where NaN would pass for a cell.
        unshared = rows[self.rows.columns.symmetric_difference(nodules.columns)]
        rows = rows.fillna(dict.fromkeys(unshared.select_dtypes(exclude="number"), ""))
        reports = pd.concat([self.reports, marked(extra.reports, "patient_id")])
        return Cohort(self.root, rows, reports, self.label_set, (self, extra.with_splits("train")))

    def _refuse_held_out_patients(self, extra: "Cohort") -> None:
        held_out = self.rows[self.rows["split"] != "train"]
        patients = {*held_out["seen_patient"]}
        rename = " If they are other people, give them other ids."
        reported = extra.reports["patient_id"].map(patient_key)
        for shared, what, remedy in [
            (in_scans_of(extra.rows, held_out), "nodules of {} lie in {} scans", ""),
            (extra.rows["seen_patient"].isin(patients), "nodules of {} are of {} patients", rename),
            (reported.isin(patients), "reports of {} are of {} patients", rename),
        ]:
            if shared.any():
                raise InputError(
                    f"{shared.sum()} {what.format(extra.root, 'val or test')} of {self.root}, such "
                    f"as {shared.idxmax()}. Take them out of the extra cohort.{remedy}"
                )
