"""Predicting, from a table of nodules or from whole scans to the files of scores.

table ─▶ rows ─▶ Nodule ─┬─▶ Cutter ─▶ scored ─▶ Prediction ─▶ tables, page and exports
scans ─▶ Exam ─▶ search ─┘
"""

import os
from dataclasses import replace
from functools import lru_cache, partial
from math import nan
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from nodule_pl.cohort.for_scoring import read_for_scoring, with_every_mark
from nodule_pl.cohort.nodules import VOUCHED
from nodule_pl.cohort.positions import nodules_in
from nodule_pl.cohort.units import centimetres_fault
from nodule_pl.config.config import Config
from nodule_pl.config.task_settings import TABLES, is_among
from nodule_pl.console import counted, say, track
from nodule_pl.detection.candidates import weighted_probability
from nodule_pl.detection.nodule import Nodule, Status, StatusCode
from nodule_pl.detection.outlining import with_outlines
from nodule_pl.detection.search import Search, Searcher, check_detector
from nodule_pl.errors import InputError
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.pages.html import write_page
from nodule_pl.parallel import default_threads
from nodule_pl.scans.catalogue import Catalogue, catalogues, legible
from nodule_pl.scans.exam import Exam, title_of
from nodule_pl.scans.volumes import Scan, visit_scans
from nodule_pl.tables.names import FreeNames
from nodule_pl.tables.problems import Problems, Row
from nodule_pl.tables.writing import write_table
from nodule_pl.training.hardware import scoring_device
from nodule_pl.workflows import export
from nodule_pl.workflows.prediction import Prediction, ScanResult
from nodule_pl.workflows.scoring import Cutter, Pixels, pictures, scored

CALLS, SCANS, PAGE = ".calls.csv", ".scans.csv", ".review.html"
# The pixels of this many rows, or of this many scans' nodules, are in memory at a time.
ROWS_AT_ONCE, SCANS_AT_ONCE = 512, 200
PART_OF_A_CHEST = "part of a chest: the lungs go on beyond the scan"
SKIPPED = "another series was passed over: "
ILLEGIBLE = "its path holds bytes that are not text, which no table can name. Rename it."


def predict_table(
    config: Config, model: Ensemble, path: Path, given: pd.DataFrame | None = None
) -> Prediction:
    """A `given` table stands in for the file."""
    _refuse_given(config, ["locate"], "a table of nodules")
    rows = read_for_scoring(path, config.data, given)
    export.check_table(config, rows)
    rows = with_every_mark(rows, model.label_set).set_index("nodule_id")
    found, problems = score_rows(config, model, rows), Problems()
    shares_a_row = rows.duplicated(["table_path", "table_row"], keep=False)
    unscored = {name: nodule.status for name, nodule in found.nodules.items() if not nodule.scores}
    for name, status in unscored.items():
        problems.add_for(rows.loc[name], f"{name}: {status}" if shares_a_row[name] else str(status))
    if unscored:
        heading = f"Left the scores of {counted(len(unscored), 'nodule')} empty."
        found.failures = [heading, *problems.lines(all_rows=True)]
    return found


def score_rows(config: Config, model: Ensemble, rows: pd.DataFrame) -> Prediction:
    """For the rows of `read_for_scoring`, by `nodule_id`. Each gets scores, or a status of why."""
    found, problems = Prediction(model, rows), Problems()
    cutter = Cutter(model.patches, model.label_set.in_lung)
    pictured = {*rows.index[: config.review.nodules]}
    confirmed = {*rows.index[rows.filter([VOUCHED]).any(axis=1)]}
    scans, cut = dict[tuple[Path, str], ScanResult](), dict[Nodule, Pixels]()

    def visit(scan: Scan, its_rows: list[Row]) -> None:
        # Measuring and outlining each go over the slices again.
        if config.export or any(np.isnan(row["diameter_mm"]) for row in its_rows):
            scan = scan.remembering()
        nodules = nodules_in(scan, its_rows, problems)
        if config.export:
            nodules = with_outlines(scan, nodules) if cutter.in_lung else nodules
            # A table may name one scan in several ways.
            key = scan.files[0], getattr(scan, "series", "")
            result = ScanResult(title_of(scan), key[0], source=export.source_of(scan))
            found.scan_of |= {nodule.name: scans.setdefault(key, result) for nodule in nodules}
        cut.update(cutter.cut(scan, nodules, pictured, confirmed))

    # The marks of one file share a row of the user's table, so problems are kept by place.
    by_place = rows.assign(table_row=range(len(rows)))
    by_scan = by_place.sort_values(["image", "series"], kind="stable")
    with scoring_device(config.trainer) as device:
        for start in range(0, len(by_scan), ROWS_AT_ONCE):
            chunk = by_scan[start : start + ROWS_AT_ONCE]
            visit_scans(chunk, visit, problems, "Cutting patches")
            # Threads finish in any order, and a score's last digit depends on its batch.
            in_order = sorted(cut, key=lambda nodule: by_scan.index.get_loc(nodule.name))
            _score(found, {nodule: cut.pop(nodule) for nodule in in_order}, device)
    _withhold_if_in_centimetres(found)
    for place, fault in problems.by_row().items():
        name, status = rows.index[place], Status(StatusCode.FAULTY, fault)
        found.nodules[name] = Nodule(np.full(3, nan), nan, name, status=status)
    found.nodules = {name: found.nodules[name] for name in rows.index}
    return found


def predict_scans(config: Config, model: Ensemble, place: Path) -> Prediction:
    _refuse_given(config, TABLES, "scans")
    if not model.label_set.in_lung:
        raise InputError(
            "Only lungs can be searched, and this model is not of the lung. "
            "Give a table of its lesions as input=."
        )
    check_detector(config.locate.detector)
    catalogue, found = _catalogue(place, config.cache_dir), Prediction(model)
    export.check_formats(config, {exam.image: bool(exam.uid) for exam in catalogue.exams})
    work = partial(
        _search_and_cut,
        cutter=Cutter(model.patches, in_lung=True),
        min_probability=config.locate.min_chance,
        picturing=config.review.nodules > 0,
        exporting=bool(config.export),
    )
    with scoring_device(config.trainer) as device:
        searcher = Searcher(config.cache_dir, config.locate.detector, device, default_threads())
        for start in range(0, len(catalogue.exams), SCANS_AT_ONCE):
            exams, cut = catalogue.exams[start : start + SCANS_AT_ONCE], {}
            done = searcher.each(work, exams, config.locate.workers)
            for scan, its_cut in track(done, "Searching scans", len(exams)):
                found.scans.append(scan)
                for nodule, pixels in its_cut.items():
                    found.scan_of[nodule.name] = scan
                    is_pictured = len(found.scan_of) <= config.review.nodules
                    cut[nodule] = pixels if is_pictured else replace(pixels, views=None)
            _score(found, cut, device)
    titles = FreeNames(scan.title for scan in found.scans)
    found.scans += [
        ScanResult(titles.take(legible(path.name)), path, faults=(reason,))
        for path, reason in catalogue.unread.items()
    ]
    found.failures = _scan_failures(found.scans)
    return found


def write_prediction(config: Config, found: Prediction, output: Path) -> None:
    """All its files appear together, or none does. A failed export joins the `failures`."""
    notes = [*found.model_notes(), *found.row_notes()]
    with config.outputs.together(output.parent) as files:
        write_table(files.draft(output), found.as_table())
        calls, scans, page = (files.path(output).with_suffix(end) for end in (CALLS, SCANS, PAGE))
        write_table(files.draft(calls), found.calls.astype("Int8").reset_index())
        files.remove([scans])
        if found.scans:
            write_table(files.draft(scans), found.scans_table())
        exporter = export.Exporter(export.folder_for(output), config.export, files, found)
        notes += exporter.write()
        write_page(
            files.draft(page),
            "predictions.html.jinja",
            name=files.path(output).name,
            found=found,
            cautions=notes + found.failures,
        )
    lines = [
        f"Scored {counted(len(found.scored), 'nodule')} with "
        f"{counted(len(found.model.models), 'model')}: {files.path(output)}",
        f"Present or absent, by the thresholds: {files.path(calls)}",
        f"Views and scores: {files.path(page)}",
    ]
    if found.scans:
        lines.append(f"What came of each scan: {files.path(scans)}")
    say("\n".join([*notes, *lines, *exporter.summary()]))


def _score(found: Prediction, cut: dict[Nodule, Pixels], device: torch.device) -> None:
    found.nodules |= {nodule.name: nodule for nodule in scored(found.model, cut, device)}
    found.pictures |= pictures(found.model, cut)


def _withhold_if_in_centimetres(found: Prediction) -> None:
    nodules = found.nodules.values()
    unseen = [nodule.status.code is StatusCode.NOT_SHOWN for nodule in nodules]
    if fault := centimetres_fault([nodule.diameter_mm for nodule in nodules], unseen):
        status, found.pictures = Status(StatusCode.FAULTY, fault), {}
        found.nodules = {
            nodule.name: replace(nodule, status=status, scores={}, calls={}) for nodule in nodules
        }


def _catalogue(place: Path, cache_dir: Path) -> Catalogue:
    place = Path(os.path.abspath(place))  # noqa: PTH100
    catalogue = catalogues([place], cache_dir)[place]
    if not catalogue.exams:
        raise InputError(
            "\n".join(catalogue.unread.values())
            or f"{place} holds no DICOM CT, and no NIfTI, NRRD or MetaImage file. "
            "Name a scan, a folder of scans or a table of nodules."
        )
    return catalogue


def _search_and_cut(
    searcher: Searcher,
    exam: Exam,
    *,
    cutter: Cutter,
    min_probability: float,
    picturing: bool,
    exporting: bool,
) -> tuple[ScanResult, dict[Nodule, Pixels]]:
    """All that is done to a scan, in whichever process has opened it."""
    result = ScanResult(exam.title, exam.image, exam.patient_id, faults=exam.faults)
    if any(legible(str(series.image)) != str(series.image) for series in exam.series):
        return replace(result, faults=(ILLEGIBLE,)), {}
    opened = lru_cache(maxsize=1)(lambda series: series.open().remembering())
    series, search = searcher.search_exam(exam, opened=opened)
    errors = [SKIPPED + error if error == search.skipped else error for error in search.errors]
    faults = (*filter(None, [search.fault, *errors, *exam.faults]),)
    result = replace(result, faults=faults)
    if series:
        result = replace(result, image=series.image, series=search.series or series.name)
    if search.fault:
        return result, {}
    nodules = [
        replace(nodule, name=f"{exam.title}-{number}", probability=round(nodule.probability, 4))
        for number, nodule in enumerate(search.candidates, start=1)
        if weighted_probability(nodule) >= min_probability
    ]
    pictured, cut, source = [nodule.name for nodule in nodules if picturing], {}, None
    try:
        if nodules:
            cut = cutter.cut(opened(series), nodules, pictured)
            source = export.source_of(opened(series)) if exporting else None
    except (InputError, OSError, MemoryError) as error:
        return replace(result, faults=(str(error), *faults)), {}
    result = replace(result, is_searched=True, caution=_caution(search), source=source)
    return result, {_without_hint(nodule): pixels for nodule, pixels in cut.items()}


def _without_hint(nodule: Nodule) -> Nodule:
    """Where no nodule is seen, the detail guesses at mistakes in a table."""
    is_unseen = nodule.status.code is StatusCode.NOT_SHOWN
    return replace(nodule, status=Status(StatusCode.NOT_SHOWN)) if is_unseen else nodule


def _caution(search: Search) -> str:
    if search.flaw or search.is_cut_off:
        return search.flaw or PART_OF_A_CHEST
    return search.skipped and SKIPPED + search.skipped


def _scan_failures(scans: list[ScanResult]) -> list[str]:
    unsearched = [f"{scan.title}: {scan.status}" for scan in scans if not scan.is_searched]
    if len(unsearched) == len(scans):
        # An empty table would pass for scans that hold no nodule.
        raise InputError("\n".join(["No scan could be searched.", *unsearched]))
    damaged = [f"{scan.title}: {scan.status}" for scan in scans if scan.is_searched and scan.faults]
    total, lines = counted(len(scans), "scan"), []
    if unsearched:
        lines += [f"Could not search {len(unsearched):,} of {total}.", *unsearched]
    if damaged:
        lines += [f"Could read only a part of {len(damaged):,} of {total}.", *damaged]
    return lines


def _refuse_given(config: Config, settings: list[str], kind: str) -> None:
    for name in config.given:
        if is_among(name, settings):
            raise InputError(f"With {kind} as input, {name} would have no effect. Leave it out.")
