"""Everything that is worked out from a study's runs."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from nodule_pl.analysis.estimates import mean_auc_of
from nodule_pl.analysis.flow import described_rows
from nodule_pl.analysis.resampling import Weights, mean_aucs, patient_resamples
from nodule_pl.analysis.statistics import TEST_COLUMNS, class_sets, compare_methods, table_classes
from nodule_pl.analysis.subgroups import groupings, subgroup_aucs
from nodule_pl.cohort.reports import GENERATED_NOTE
from nodule_pl.console import counted
from nodule_pl.errors import InputError
from nodule_pl.runs.results import Study
from nodule_pl.runs.settings import CompareSettings
from nodule_pl.tables.format import AS_FOUND, TableFormat


@dataclass(frozen=True)
class Comparison:
    study: Study
    settings: CompareSettings
    columns: dict[str, list[str]]
    tests: pd.DataFrame
    baseline_tests: pd.DataFrame
    subgroups: pd.DataFrame
    cohort_rows: pd.DataFrame
    further_cautions: tuple[str, ...] = ()

    @classmethod
    def of(cls, study: Study, settings: CompareSettings, *, form: TableFormat = AS_FOUND) -> Self:
        if not study.by_method:
            raise InputError(
                f"Every run in {study.folder} used a fraction of the patients. "
                "Add a run with train_fraction=1."
            )
        classes = list(study.runs[0].aucs.index)
        if not (columns := table_classes(study.aucs, class_sets(classes))):
            raise InputError(
                f"The runs in {study.folder} have no measured class in common. "
                "They need test nodules with both positive and negative labels."
            )
        weights = patient_resamples(study.runs[0].test_nodules["patient_id"], settings.resamples)
        resampled = _resampled(study, weights)
        tests = compare_methods(study.aucs, resampled, margin=settings.margin, classes=classes)
        subgroups = subgroup_aucs(study, groupings(study, settings.by, form=form), _shared(study))
        baseline_tests = _baseline_tests(study, resampled, weights, settings.margin)
        rows = described_rows(study.runs[0], form)
        return cls(study, settings, columns, tests, baseline_tests, subgroups, rows)

    @property
    def measured_classes(self) -> list[str]:
        """Those that any method measured."""
        names = self.study.runs[0].truth.columns
        return [name for name in names if any(name in aucs for aucs in self.study.aucs.values())]

    def label_efficiency(self) -> pd.DataFrame:
        """Mean AUC by method and `train_fraction`, over the classes that every run measured."""
        runs = self.study.runs
        aucs = pd.DataFrame([run.aucs for run in runs]).dropna(axis="columns")
        table = pd.DataFrame(
            {
                "method": [run.method for run in runs],
                "train_fraction": [run.fraction for run in runs],
                "nodules": [run.metrics["training_nodules"] for run in runs],
                "auc": aucs.mean(axis=1),
            }
        )
        summary = table.groupby(["method", "train_fraction"]).agg(
            nodules=("nodules", "mean"),
            seeds=("auc", "size"),
            auc=("auc", "mean"),
            sd=("auc", "std"),
        )
        estimates = [
            mean_auc_of([run for run in runs if (run.method, run.fraction) == point], [*aucs])
            for point in summary.index
        ]
        return summary.reset_index().assign(classes="|".join(aucs), estimate=estimates)

    def cautions(self) -> list[str]:
        """What a reader must know before trusting the figures."""
        metrics, cautions = self.study.runs[0].metrics, []
        if metrics["synthetic"]:
            cautions.append("The cohort is synthetic. These figures say nothing about patients.")
        if metrics["generated_reports"]:
            cautions.append(GENERATED_NOTE.format(metrics["generated_reports"]))
        if metrics["scored_against"] == "report labels":
            cautions.append(
                "The test nodules have no image labels. These AUCs measure agreement with "
                "held-out patients' reports, not with their images."
            )
        if doubtful := self.study.runs[0].doubtful_nodules:
            cautions.append(
                f"The labels of {counted(doubtful, 'test nodule')} were left out, since the "
                "labeller was in doubt. The AUCs describe the more plainly reported nodules."
            )
        cautions += [*self.further_cautions, *self.study.gaps()]
        for method, runs in self.study.by_method.items():
            ever = {name for run in runs for name in run.aucs.dropna().index}
            if patchy := sorted(ever - {*self.study.aucs[method]}):
                cautions.append(
                    f"{method} leaves out {', '.join(patchy)}: not every seed learned it."
                )
        return cautions


def _resampled(study: Study, weights: Weights) -> dict[str, pd.DataFrame]:
    return {
        method: mean_aucs(runs, list(study.aucs[method]), weights)
        for method, runs in study.by_method.items()
    }


def _baseline_tests(
    study: Study, resampled: dict[str, pd.DataFrame], weights: Weights, margin: float
) -> pd.DataFrame:
    """Each method's network (A) against each baseline (B) that learned from the same labels."""
    aucs, resampled, pairs = dict(study.aucs), dict(resampled), []
    for baseline, stand_in in study.baselines.items():
        for method, draws in _resampled(stand_in, weights).items():
            pairs.append((method, name := f"{baseline}/{method}"))
            aucs[name], resampled[name] = stand_in.aucs[method], draws
    if not pairs:
        return pd.DataFrame(columns=TEST_COLUMNS)
    tests = compare_methods(
        aucs, resampled, margin=margin, classes=list(study.runs[0].aucs.index), pairs=pairs
    )
    return tests.assign(method_b=tests["method_b"].str.partition("/")[0])


def _shared(study: Study) -> list[str]:
    first, *others = study.aucs.values()
    return [name for name in first if all(name in aucs for aucs in others)]
