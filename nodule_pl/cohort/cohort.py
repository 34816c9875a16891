"""A cohort, and the role of each of its rows."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.identity import patient_key, same_scans
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.errors import InputError
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.scans.presence import SHOWN
from nodule_pl.scans.volumes import CENTRE_COLUMNS
from nodule_pl.storage import digest
from nodule_pl.tables.writing import table_digest

# Generated cohorts carry this file, so that every result on them says so.
SYNTHETIC_MARK = "synthetic.json"
# Shorter reports can be the same by chance.
MIN_DUPLICATE_CHARACTERS = 40
FINGERPRINTED = [
    *["patient_id", "split", "report_id", "location", "image_digest", "diameter_mm"],
    "seen_side",
    "seen_status",
    *CENTRE_COLUMNS,
    *IMAGE_CLASSES,
]


@dataclass(frozen=True)
class Cohort:
    """`rows` is the table of nodules by `nodule_id`, and `reports` is by `report_id`."""

    root: Path
    rows: pd.DataFrame
    reports: pd.DataFrame
    extra_root: Path | None = None

    @cached_property
    def nodules(self) -> pd.DataFrame:
        """The rows that show a nodule. No others are trained on or scored."""
        return self.rows[self.rows["seen_status"] == SHOWN]

    @property
    def left_out(self) -> pd.DataFrame:
        return self.rows.drop(self.nodules.index)

    @property
    def name(self) -> str:
        return "+".join(root.resolve().name for root in (self.root, self.extra_root) if root)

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
        rows = self.rows[FINGERPRINTED].assign(seen_status=self.rows["seen_status"] == SHOWN)
        return digest(table_digest(rows.reset_index()), table_digest(self.reports.reset_index()))

    def split(self, name: str) -> pd.DataFrame:
        return self.nodules[self.nodules["split"] == name]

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
                name: table[name].map(lambda each: each and f"{extra.name}/{each}")
                for name in columns
            }
            return table.assign(**ids).rename(index=lambda each: f"{extra.name}/{each}")

        nodules = marked(extra.rows, "patient_id", "report_id").assign(split="train")
        reports = marked(extra.reports, "patient_id")
        joined = pd.concat([self.rows, nodules]), pd.concat([self.reports, reports])
        return Cohort(self.root, *joined, extra.root)

    def _refuse_held_out_patients(self, extra: "Cohort") -> None:
        held_out = self.rows[self.rows["split"] != "train"]
        patients, in_their_scans = {*held_out["seen_patient"]}, pd.Series(False, extra.rows.index)
        for pair in same_scans(pd.concat([held_out, extra.rows])):
            if min(pair) < len(held_out) <= max(pair):
                in_their_scans.iloc[max(pair) - len(held_out)] = True
        rename = " If they are other people, give them other ids."
        for shared, what, remedy in [
            (in_their_scans, "nodules of {} lie in {} scans", ""),
            (extra.rows["seen_patient"].isin(patients), "nodules of {} are of {} patients", rename),
            (
                extra.reports["patient_id"].map(patient_key).isin(patients),
                "reports of {} are of {} patients",
                rename,
            ),
        ]:
            if shared.any():
                raise InputError(
                    f"{shared.sum()} {what.format(extra.root, 'val or test')} of {self.root}, such "
                    f"as {shared.idxmax()}. Take them out of the extra cohort.{remedy}"
                )
