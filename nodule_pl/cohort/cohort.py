"""A cohort, and the role of each of its rows."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from nodule_pl.cohort.fingerprint import table_digest
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.cohort.volumes import CENTRE_COLUMNS
from nodule_pl.errors import InputError
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.storage import digest

# Generated cohorts carry this file, so that every result on them says so.
SYNTHETIC_MARK = "synthetic.json"
FINGERPRINTED = [
    *["patient_id", "split", "report_id", "location", "image_digest", "diameter_mm"],
    *CENTRE_COLUMNS,
    *IMAGE_CLASSES,
]


@dataclass(frozen=True)
class Cohort:
    """`nodules` is indexed by `nodule_id` and `reports` by `report_id`, both sorted."""

    root: Path
    nodules: pd.DataFrame
    reports: pd.DataFrame
    extra_root: Path | None = None

    @property
    def name(self) -> str:
        return "+".join(root.resolve().name for root in (self.root, self.extra_root) if root)

    @property
    def synthetic(self) -> bool:
        return (self.root / SYNTHETIC_MARK).exists()

    @property
    def generated_reports(self) -> int:
        return int((self.reports["generated"] == 1).sum())

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that can change a result, and not when the folder moves."""
        return digest(
            table_digest(self.nodules[FINGERPRINTED].reset_index()),
            table_digest(self.reports.reset_index()),
        )

    def split(self, name: str) -> pd.DataFrame:
        return self.nodules[self.nodules["split"] == name]

    def trainable_reports(self) -> pd.DataFrame:
        """The paper's dataset 1: every report but those of `val` and `test` patients."""
        held_out = self.nodules.loc[self.nodules["split"] != "train", "patient_id"]
        return self.reports[~self.reports["patient_id"].isin(held_out)]

    def labelled_training_reports(self) -> pd.DataFrame:
        """The paper's dataset 2: labelled reports that no nodule points to."""
        reports = self.trainable_reports()
        return reports[is_labelled(reports) & ~reports.index.isin(self.nodules["report_id"])]

    def with_extra(self, extra: "Cohort") -> "Cohort":
        """This cohort, with all of `extra` as more training data. Its ids get its name in front."""
        held_out = self.nodules.loc[self.nodules["split"] != "train", "image_digest"]
        if (shared := extra.nodules["image_digest"].isin(held_out)).any():
            raise InputError(
                f"{shared.sum()} nodules of {extra.root}, such as {shared.idxmax()}, lie in val or "
                f"test scans of {self.root}. Take them out of the extra cohort."
            )

        def marked(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
            ids = {
                name: table[name].map(lambda each: each and f"{extra.name}/{each}")
                for name in columns
            }
            return table.assign(**ids).rename(index=lambda each: f"{extra.name}/{each}")

        nodules = marked(extra.nodules, "patient_id", "report_id").assign(split="train")
        reports = marked(extra.reports, "patient_id")
        joined = pd.concat([self.nodules, nodules]), pd.concat([self.reports, reports])
        return Cohort(self.root, *joined, extra.root)
