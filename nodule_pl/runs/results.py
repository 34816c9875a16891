"""Finished runs, read back and grouped into studies."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from omegaconf import OmegaConf

from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.runs.folder import RunFolder
from nodule_pl.storage import read_record
from nodule_pl.tables.format import OUR_FORMAT
from nodule_pl.tables.reading import read_table

METHOD_TITLES = {
    "proposed": "(i) proposed",
    "supervised": "(ii) supervised",
    "self_training": "(iii) self-training",
    "manual": "(iv) manual",
    "combined": "(i) + (ii) combined",
    "filled": "(i) with gaps filled",
}
TEXT_TITLES = {
    "rules": "rules",
    "svm": "SVM",
    "cnn": "CNN",
    "han": "HAN",
    "han_sa": "HAN+SA",
    "hybrid": "hybrid",
}
ATTRIBUTE_TITLES = {
    "cnn_rules": "CNN + rules",
    "multi_head": "multi-head",
    "multi_head_rules": "multi-head + rules",
}
TITLES = METHOD_TITLES | TEXT_TITLES | ATTRIBUTE_TITLES
RUN_NAME = re.compile(r"(\w+)-seed(\d+)")


@dataclass(frozen=True)
class Run:
    folder: RunFolder
    metrics: dict[str, Any]
    provenance: dict[str, Any]
    baseline: str | None = None

    @property
    def method(self) -> str:
        return str(self.metrics["experiment"])

    @property
    def seed(self) -> int:
        return int(self.metrics["seed"])

    @property
    def fraction(self) -> float:
        return float(self.metrics.get("train_fraction", 1))

    @cached_property
    def test_nodules(self) -> pd.DataFrame:
        return _by_nodule(self.folder.test_nodules)

    @cached_property
    def truth(self) -> pd.DataFrame:
        return _numbers(self.test_nodules[IMAGE_CLASSES])

    @cached_property
    def scores(self) -> pd.DataFrame:
        if self.baseline:
            cells = _by_nodule(self.folder.baselines)
            cells = cells[cells["baseline"] == self.baseline]
        else:
            cells = _by_nodule(self.folder.predictions)
        return _numbers(cells[IMAGE_CLASSES]).loc[self.truth.index]

    @cached_property
    def baselines(self) -> dict[str, "Run"]:
        """Each baseline, as if it were the run's model. Runs of format version 1 have none."""
        return {
            name: replace(self, metrics=self.metrics | aucs, baseline=name)
            for name, aucs in self.metrics.get("baselines", {}).items()
        }

    @cached_property
    def history(self) -> pd.DataFrame:
        return _numbers(read_table(self.folder.history, ["epoch"], OUR_FORMAT)).set_index("epoch")


@dataclass(frozen=True)
class Study:
    """Runs with the same data, test set and settings: the only ones that may be pooled."""

    runs: list[Run]

    @property
    def kind(self) -> str:
        """image, text or attributes."""
        return str(self.runs[0].metrics["kind"])

    @property
    def folder(self) -> Path:
        return Path(os.path.commonpath([run.folder.path.parent for run in self.runs]))

    @property
    def name(self) -> str:
        return "/".join(self.runs[0].folder.path.resolve().parts[-3:-1])

    @cached_property
    def by_method(self) -> dict[str, list[Run]]:
        """The runs that trained on every patient, in the paper's order of methods."""
        whole = [run for run in self.runs if run.fraction == 1]
        found = {name: [run for run in whole if run.method == name] for name in TITLES}
        return {name: runs for name, runs in found.items() if runs}

    @cached_property
    def aucs(self) -> dict[str, pd.DataFrame]:
        """Per method, the logged AUCs by seed, for the classes that all of its seeds measured."""
        return {
            method: pd.DataFrame(
                [run.metrics["auc"] for run in runs], [run.seed for run in runs], dtype=float
            ).dropna(axis="columns")
            for method, runs in self.by_method.items()
        }

    @cached_property
    def baselines(self) -> dict[str, "Study"]:
        """For each baseline, the same study with it in place of the network."""
        return {
            name: Study([run.baselines[name] for run in self.runs])
            for name in self.runs[0].baselines
        }

    def was_run_with(self, settings: dict[str, Any]) -> bool:
        """`settings` are by dotted name. A text or attribute run records only its own."""
        saved = OmegaConf.create(yaml.safe_load(self.runs[0].folder.config.read_bytes()))
        return all(
            OmegaConf.select(saved, name, default=None if self.kind == "image" else value) == value
            for name, value in settings.items()
        )

    def gaps(self) -> list[str]:
        """Names the seeds that a method lacks, though another has them or they were started."""
        begun = [run.folder.path for run in self.runs] + list(self.folder.glob("*-seed*"))
        names = filter(None, (RUN_NAME.fullmatch(path.name) for path in begun))
        started = {(name[1], int(name[2])) for name in names if name[1] in TITLES}
        methods, seeds = {method for method, _ in started}, {seed for _, seed in started}
        gaps = []
        for method in filter(methods.__contains__, TITLES):
            if missing := sorted(seeds - {run.seed for run in self.by_method.get(method, [])}):
                gaps.append(f"{method} is missing seed {', '.join(map(str, missing))}.")
        return gaps


def find_studies(output_dir: Path, *, cohort: Path | None = None) -> list[Study]:
    """The studies under `output_dir`: the one with most runs first and, of equals, the newest."""
    grouped: dict[tuple[str, str], dict[tuple[int, float, str], Run]] = defaultdict(dict)
    for path in sorted(output_dir.rglob("metrics.json")):
        folder = RunFolder(path.parent)
        if folder.provenance.exists():
            run = Run(folder, read_record(path), read_record(folder.provenance))
            study = (run.provenance["data_fingerprint"], run.provenance["settings_fingerprint"])
            # A copy of a run is not another seed.
            grouped[study].setdefault((run.seed, run.fraction, run.method), run)
    studies = [Study([runs[key] for key in sorted(runs)]) for runs in grouped.values()]
    if cohort:  # It may have moved between one run and the next.
        root = str(cohort.resolve())
        studies = [
            study
            for study in studies
            if any(run.provenance["cohort"] == root for run in study.runs)
        ]
    return sorted(studies, key=_size_and_age, reverse=True)


def _size_and_age(study: Study) -> tuple[int, float]:
    return len(study.runs), max(run.folder.metrics.stat().st_mtime for run in study.runs)


def _by_nodule(path: Path) -> pd.DataFrame:
    return read_table(path, ["nodule_id", *IMAGE_CLASSES], OUR_FORMAT).set_index("nodule_id")


def _numbers(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.apply(pd.to_numeric, errors="coerce").astype(float)
