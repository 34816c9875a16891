"""Finished runs, read back and grouped into studies."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from nodule_pl.image.calibration import calls
from nodule_pl.runs.folder import RunFolder
from nodule_pl.runs.settings import BUILT_IN, built_in_experiment
from nodule_pl.runs.wandb_run import PRIVATE
from nodule_pl.storage import digest, read_record
from nodule_pl.tables.format import OUR_FORMAT
from nodule_pl.tables.reading import read_table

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
TITLES = (
    {name: str(built_in_experiment(name).title) for name in BUILT_IN}
    | TEXT_TITLES
    | ATTRIBUTE_TITLES
)
RUN_NAME = re.compile(r"([\w-]+?)(?:-fold\d+)?-seed(\d+)")
# The `kind` of what `task=evaluate` saves. It is read as a run is, but belongs to no study.
EVALUATION = "evaluation"


@dataclass(frozen=True, repr=False)
class Run:
    """A finished run. In a comparison it may stand for one of its baselines, or for an `arm`."""

    folder: RunFolder
    metrics: dict[str, Any]
    provenance: dict[str, Any]
    baseline: str | None = None
    arm: str | None = None
    # The run whose baseline this is. It reads the tables that they share, once.
    network: "Run | None" = field(default=None, kw_only=True)
    # The test labels that a comparison leaves out, since its other runs do not share them.
    disputed: pd.DataFrame | None = field(default=None, kw_only=True, compare=False)

    @classmethod
    def open(cls, folder: RunFolder) -> "Run":
        return cls(folder, read_record(folder.metrics), read_record(folder.provenance))

    def __repr__(self) -> str:
        return f"Run {self.path}"

    @property
    def path(self) -> Path:
        return self.folder.path

    @property
    def method(self) -> str:
        return self.arm or str(self.metrics["experiment"])

    @property
    def title(self) -> str:
        own = self.metrics.get("title")
        if self.arm or not own or own in TITLES.values():  # A copy does not pass for its original.
            return TITLES.get(self.method, self.method)
        return str(own)

    @property
    def aucs(self) -> pd.Series:
        """On the test nodules, by class. NaN where a class was not measured."""
        return pd.Series(self.metrics["auc"], dtype=float)

    @property
    def mean_auc(self) -> float | None:
        return self.metrics.get("mean_auc")

    @property
    def val_mean_auc(self) -> float | None:
        """At the epoch that was kept."""
        return self.metrics.get("val_mean_auc")

    @cached_property
    def config(self) -> dict[str, Any]:
        return dict(yaml.safe_load(self.folder.config.read_bytes()))

    def setting(self, name: str) -> Any:
        return setting_in(self.config, name)

    def choice(self, name: str) -> str:
        """A setting's value or, for a config group, the name of the option that was chosen.

        It is logged, so a digest stands for words that may come from reports.
        """
        if option := self.config.get("choices", {}).get(name):
            return str(option)
        value = self.setting(name)
        has_words = bool(value) and not isinstance(value, int | float)
        return digest(value)[:8] if has_words and name.startswith(PRIVATE) else str(value)

    @property
    def seed(self) -> int:
        return int(self.metrics["seed"])

    @property
    def fraction(self) -> float:
        return float(self.metrics.get("train_fraction", 1))

    @property
    def fold(self) -> int | None:
        return self.metrics.get("fold")

    @cached_property
    def cohort_rows(self) -> pd.DataFrame:
        """Every split's rows, as text. Runs before format version 4 kept only the test nodules."""
        if self.folder.cohort_rows.exists():
            return _by_nodule(self.folder.cohort_rows)
        nodules = self.test_nodules
        return nodules.assign(scan=nodules["image_digest"], shown="1", extra="0")

    @cached_property
    def test_nodules(self) -> pd.DataFrame:
        return self.network.test_nodules if self.network else _by_nodule(self.folder.test_nodules)

    @cached_property
    def truth(self) -> pd.DataFrame:
        truth = _numbers(self.test_nodules[self.aucs.index])
        return truth if self.disputed is None else truth.mask(self.disputed)

    @property
    def doubtful_nodules(self) -> int:
        """The test nodules whose report labels were too doubtful to be the truth."""
        return int(self.metrics.get("doubtful_nodules", 0))

    @cached_property
    def scores(self) -> pd.DataFrame:
        if self.network:
            scores = self.network._baseline_scores[self.baseline]
        else:
            scores = _numbers(_by_nodule(self.folder.predictions))
        return scores.loc[self.truth.index, self.aucs.index]

    @cached_property
    def _baseline_scores(self) -> dict[str | None, pd.DataFrame]:
        cells = _by_nodule(self.folder.baselines)
        return dict(iter(_numbers(cells.drop(columns="baseline")).groupby(cells["baseline"])))

    @cached_property
    def calls(self) -> pd.DataFrame:
        """1 where a test score reaches its threshold, 0 where it does not, and NaN with none."""
        lines = self.metrics.get("calibration", {})
        return calls(self.scores, {name: line["threshold"] for name, line in lines.items()})

    @cached_property
    def baselines(self) -> dict[str, "Run"]:
        """Each baseline, as if it were the run's model. Runs of format version 1 have none."""
        return {
            name: replace(self, metrics=self.metrics | aucs, baseline=name, network=self)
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
    def data(self) -> str:
        return str(self.runs[0].provenance["data_fingerprint"])

    @property
    def titles(self) -> dict[str, str]:
        """By method. One whose title another has already taken goes by its name."""
        titles: dict[str, str] = {}
        for method, (run, *_) in self.by_method.items():
            titles[method] = method if run.title in titles.values() else run.title
        return titles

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
        return {
            name: [run for run in whole if run.method == name]
            for name in _in_order(run.method for run in whole)
        }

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
            name: Study(runs)
            for name in dict.fromkeys(name for run in self.runs for name in run.baselines)
            if (runs := [run.baselines[name] for run in self.runs if name in run.baselines])
        }

    def was_run_with(self, settings: dict[str, Any]) -> bool:
        """`settings` are by dotted name. A text or attribute run records only its own."""
        saved = {name: self.runs[0].setting(name) for name in settings}
        recorded = [name for name in settings if self.kind == "image" or saved[name] is not None]
        return all(saved[name] == settings[name] for name in recorded)

    def gaps(self) -> list[str]:
        """Names the seeds that a method lacks, though another has them or they were started."""
        started = {(run.method, run.seed) for run in self.runs if run.fraction == 1}
        for path in self.runs[0].path.parent.glob("*-seed*") if not self.runs[0].arm else []:
            if name := RUN_NAME.fullmatch(path.name):
                started.add((name[1], int(name[2])))
        methods, seeds = {method for method, _ in started}, {seed for _, seed in started}
        gaps = []
        for method in _in_order(methods):
            if missing := sorted(seeds - {run.seed for run in self.by_method.get(method, [])}):
                gaps.append(f"{method} is missing seed {', '.join(map(str, missing))}.")
        return gaps


def find_studies(output_dir: Path, *, cohort: Path | None = None) -> list[Study]:
    """The studies under `output_dir`: the one with most runs first and, of equals, the newest."""
    grouped: dict[tuple[str, str], dict[tuple[int, float, str, int], Run]] = defaultdict(dict)
    for path in sorted(output_dir.rglob("metrics.json")):
        folder = RunFolder(path.parent)
        if folder.provenance.exists() and (run := Run.open(folder)).metrics["kind"] != EVALUATION:
            study = (run.provenance["data_fingerprint"], run.provenance["settings_fingerprint"])
            # A copy of a run is not another seed.
            grouped[study].setdefault((run.seed, run.fraction, run.method, run.fold or 0), run)
    studies = [Study([runs[key] for key in sorted(runs)]) for runs in grouped.values()]
    if cohort:  # It may have moved between one run and the next.
        root = str(cohort.resolve())
        studies = [
            study
            for study in studies
            if any(run.provenance["cohort"] == root for run in study.runs)
        ]
    return sorted(studies, key=_size_and_age, reverse=True)


def setting_in(config: dict[str, Any], name: str) -> Any:
    """By its name on the command line, where the network and the loss are not under `image`."""
    found: Any = config["image"] if name.partition(".")[0] in config.get("image", {}) else config
    for key in name.split("."):
        found = found.get(key) if isinstance(found, dict) else None
    return found


def _in_order(methods: Iterable[str]) -> list[str]:
    """The paper's order, and then the others as they came."""
    places = {name: place for place, name in enumerate(TITLES)}
    return sorted(dict.fromkeys(methods), key=lambda name: places.get(name, len(places)))


def _size_and_age(study: Study) -> tuple[int, float]:
    return len(study.runs), max(run.folder.metrics.stat().st_mtime for run in study.runs)


def _by_nodule(path: Path) -> pd.DataFrame:
    return read_table(path, ["nodule_id"], OUR_FORMAT).set_index("nodule_id")


def _numbers(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.apply(pd.to_numeric, errors="coerce").astype(float)
