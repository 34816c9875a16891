"""Pooling the folds of a cross-validation, as if one run had scored every patient."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from nodule_pl.errors import InputError
from nodule_pl.runs.results import Run, Study
from nodule_pl.training.metrics import auc_summary

# The split of the patients who are tested in one fold, and train or validate in the others.
CROSS_VALIDATED = "cross-validated"
# By the key of `metrics.json` that lists the classes.
UNEVEN = {
    "learned_classes": "Only some folds learned {}, so there is no pooled AUC.",
    "calibration": "Only some folds calibrated {}. Their calls are not pooled, and their scores "
    "are on different scales, which can put the pooled AUC below the folds' own.",
}


@dataclass(frozen=True, repr=False)
class PooledRun(Run):
    """One method and seed. Each nodule has the score and the call of the fold that tested it."""

    folds: tuple[Run, ...] = ()

    @classmethod
    def of(cls, folds: list[Run]) -> "PooledRun":
        first = folds[0]
        run = cls(
            first.folder,
            first.metrics,
            first.provenance,
            first.baseline,
            first.arm,
            (*folds,),
            disputed=first.disputed,
        )
        metrics = auc_summary(run.scores, run.truth, run.test_nodules["patient_id"])
        metrics["doubtful_nodules"] = sum(fold.doubtful_nodules for fold in folds)
        return replace(run, metrics=first.metrics | metrics | _mean_counts(folds))

    @cached_property
    def test_nodules(self) -> pd.DataFrame:
        return pd.concat(fold.test_nodules for fold in self.folds)

    @cached_property
    def truth(self) -> pd.DataFrame:
        return pd.concat(fold.truth for fold in self.folds)

    @cached_property
    def scores(self) -> pd.DataFrame:
        return pd.concat(fold.scores for fold in self.folds)

    @cached_property
    def calls(self) -> pd.DataFrame:
        """Only for a class that has a threshold in every fold."""
        calls = pd.concat(fold.calls for fold in self.folds)
        return calls.dropna(axis="columns").reindex(columns=calls.columns)

    @cached_property
    def history(self) -> pd.DataFrame:
        return pd.concat(fold.history for fold in self.folds).groupby("epoch").mean()

    @cached_property
    def cohort_rows(self) -> pd.DataFrame:
        rows = self.folds[0].cohort_rows
        tested = [fold.cohort_rows["split"] == "test" for fold in self.folds]
        ever = pd.concat(tested, axis="columns").any(axis=1)
        return rows.assign(split=rows["split"].mask(ever, CROSS_VALIDATED))

    @cached_property
    def baselines(self) -> dict[str, Run]:
        return {
            name: PooledRun.of([fold.baselines[name] for fold in self.folds])
            for name in self.folds[0].baselines
        }


def pooled(study: Study) -> tuple[Study, list[str]]:
    """With one run for each method and seed that has all of its folds, and cautions."""
    if not (count := study.runs[0].metrics.get("folds")):
        return study, []
    grouped = defaultdict(list)
    for run in study.runs:
        grouped[run.method, run.fraction, run.seed].append(run)
    runs, gaps = [], []
    for (method, fraction, seed), folds in grouped.items():
        if missing := sorted({*range(count)} - {fold.fold for fold in folds}):
            share = f" with train_fraction={fraction:g}" if fraction < 1 else ""
            numbers = ",".join(map(str, missing))
            gaps.append(
                f"{method}, seed {seed}{share}, is missing fold {numbers} of {count}, and is left "
                f"out. Repeat its command with -m data.folds={count} data.fold={numbers}."
            )
        else:
            runs.append(PooledRun.of(folds))
    if not runs:
        raise InputError("\n".join([f"No run in {study.folder} has all of its folds.", *gaps]))
    return Study([*runs]), [*gaps, *_uneven(runs)]


def _mean_counts(folds: list[Run]) -> dict[str, Any]:
    counts = pd.concat(pd.DataFrame(fold.metrics["training_counts"]) for fold in folds)
    return {
        "training_counts": counts.groupby(level=0).mean().to_dict(),
        "training_nodules": sum(fold.metrics["training_nodules"] for fold in folds) / len(folds),
    }


def _uneven(runs: list[PooledRun]) -> list[str]:
    notes = []
    for key, note in UNEVEN.items():
        patchy: dict[str, set[str]] = defaultdict(set)
        for run in runs:
            sets = [{*fold.metrics[key]} for fold in run.folds]
            for name in sorted(set.union(*sets) - set.intersection(*sets)):
                patchy[run.method].add(name)
        if patchy:
            classes = ", ".join(sorted(set.union(*patchy.values())))
            notes.append(note.format(f"{classes} (in {', '.join(patchy)})"))
    return notes
