"""Scoring the table or the scans that a config names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd
import torch

from nodule_pl.cohort.every_mark import with_every_mark
from nodule_pl.cohort.nodules import read_nodules
from nodule_pl.config.config import Config
from nodule_pl.config.task_settings import TABLES, is_among
from nodule_pl.console import counted, say
from nodule_pl.detection.search import Searcher, check_detector
from nodule_pl.errors import InputError
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.model import ImageModel
from nodule_pl.parallel import default_threads
from nodule_pl.scans.catalogue import catalogues
from nodule_pl.tables.problems import Problems
from nodule_pl.training.hardware import FULL, choose_hardware
from nodule_pl.workflows import exporting
from nodule_pl.workflows.predict import Prediction, predict
from nodule_pl.workflows.predict_scans import predict_scans


@dataclass(frozen=True)
class Outcome:
    """A table has its `nodules`, and a search its `scans`. `failures` are lines of an error."""

    found: Prediction
    failures: list[str] = field(default_factory=list)
    nodules: pd.DataFrame | None = None
    scans: pd.DataFrame | None = None


def ensemble_for(config: Config) -> Ensemble:
    files = config.model_files("model.pt")
    return Ensemble([ImageModel.load(file, trust_code=config.trust_code) for file in files])


def score(config: Config, model: Ensemble, nodules: pd.DataFrame, problems: Problems) -> Prediction:
    with _device(config) as device:
        return predict(
            model,
            nodules,
            problems,
            device=device,
            pictured=config.review.nodules,
            exporting=bool(config.export),
        )


def score_table(
    config: Config, model: Ensemble, path: Path, given: pd.DataFrame | None = None
) -> Outcome:
    _refuse_given(config, ["locate"], "a table of nodules")
    problems = Problems()
    rows = read_nodules(path, problems, config.data, for_training=False, given=given)
    problems.raise_if_any()
    exporting.check_table(config, rows)
    nodules = with_every_mark(rows, model.label_set).set_index("nodule_id")
    found = score(config, model, nodules, problems)
    if failures := problems.lines(all_rows=True):
        failures.insert(0, f"Left the scores of {counted((~found.scored).sum(), 'nodule')} empty.")
    return Outcome(found, failures, nodules=nodules)


def score_scans(config: Config, model: Ensemble, place: Path) -> Outcome:
    _refuse_given(config, TABLES, "scans")
    if not model.label_set.in_lung:
        raise InputError(
            "Only lungs can be searched, and this model is not of the lung. "
            "Give a table of its lesions as input=."
        )
    check_detector(config.locate.detector)
    threads = config.threads or default_threads()
    place = Path(os.path.abspath(place))  # noqa: PTH100
    catalogue = catalogues([place], config.cache_dir)[place]
    if not (exams := catalogue.exams):
        raise InputError(
            catalogue.unread.get(place)
            or f"{place} holds no DICOM CT, and no NIfTI, NRRD or MetaImage file. "
            "Unpack any archive, or name a table of nodules."
        )
    exporting.check_formats(config, {exam.image: bool(exam.uid) for exam in exams})
    with _device(config) as device:
        found, scans = predict_scans(
            model,
            exams,
            Searcher(config.cache_dir, config.locate.detector, device, threads),
            config.locate,
            pictured=config.review.nodules,
            exporting=bool(config.export),
        )
    failures = [f"{scan.title}: {scan.fault}" for scan in scans if scan.fault]
    if len(failures) == len(scans):
        # An empty table would pass for scans that hold no nodule.
        raise InputError("\n".join(["No scan could be searched.", *failures]))
    if failures:
        failures.insert(0, f"Could not search {len(failures):,} of {counted(len(scans), 'scan')}.")
    table = pd.DataFrame([scan.as_row() for scan in scans]).astype({"nodules": "Int64"})
    return Outcome(found, failures, scans=table)


@contextmanager
def _device(config: Config) -> Iterator[torch.device]:
    with replace(choose_hardware(config.trainer), devices=1, precision=FULL).claimed() as hardware:
        say(hardware.describe())
        yield hardware.device


def _refuse_given(config: Config, settings: list[str], kind: str) -> None:
    for name in config.given:
        if is_among(name, settings):
            raise InputError(f"With {kind} as input, {name} would have no effect. Leave it out.")
