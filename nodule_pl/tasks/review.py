"""`task=review`: serve the page on which a person corrects reports, places nodules and rates."""

import os
from contextlib import suppress
from pathlib import Path

from nodule_pl.app.desk import Desk
from nodule_pl.app.folder import Folder
from nodule_pl.app.guard import Tokens
from nodule_pl.app.routes import create_app
from nodule_pl.app.server import LOOPBACK, serve_in_background
from nodule_pl.cohort.decisions import Decision
from nodule_pl.cohort.loading import cohort_of_reports
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.cohort.reviewed import reviewed_nodules, reviewed_reports
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.supervision.labellers import LabellerSource
from nodule_pl.tables.problems import Problems
from nodule_pl.tasks.cohorts import check_columns
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.labellers import labeller_for, with_stored_label_set
from nodule_pl.text.labeller import Labeller


def run(config: Config) -> None:
    root = _writable_root(config)
    config = with_stored_label_set(config)
    check_columns(config)
    folder = Folder(root, config.data)
    folder.tables()
    folder.log.standing(Decision)
    desk, tokens = Desk(folder, config.review.sample), Tokens()
    port = serve_in_background(create_app(desk, tokens), config.review.port)
    say(f"Review {root} at http://{LOOPBACK}:{port}/?token={tokens.full}")
    say(f"For a rater, with the images alone: http://{LOOPBACK}:{port}/?token={tokens.blind}")
    say(f"Each decision is saved in {folder.log.path} at once. Stop with Ctrl-C.")
    with suppress(KeyboardInterrupt):
        if config.label_set.labels:
            desk.reader.labeller.set_result(_labeller(config, folder))
        if len(folder.tables().nodules) or folder.tables().unplaced:
            _prepare_for_scans(config.threads)
        desk.rank_forever()
    _sum_up(folder)


def _writable_root(config: Config) -> Path:
    if (root := config.data.root) is None:
        raise InputError("task=review needs data.root=, as in data.root=COHORT.")
    if root.is_dir() and not os.access(root, os.W_OK):
        raise InputError(f"{root} is read-only, and decisions are saved in it. Review a copy.")
    return root


def _labeller(config: Config, folder: Folder) -> Labeller:
    """Unless a model is named, the rules, with the words that earlier reviews have taught."""
    if config.model:
        labeller = labeller_for(config)
        if missing := {*config.label_set.labels} - {*labeller.labels}:
            raise InputError(f"{config.model} does not read {min(missing)}. Leave model= out.")
        return labeller
    tables = folder.tables()
    reports, _ = reviewed_reports(tables.reports, folder.log, config.label_set)
    teaching = is_labelled(reports) & ~reports["report_id"].isin(tables.nodules["report_id"])
    cohort = None
    if teaching.any():
        cohort = cohort_of_reports(folder.root, reports[teaching], config.label_set)
    return LabellerSource(config.study_settings(), cohort, config.seed).without_networks()


def _prepare_for_scans(threads: int | None) -> None:
    """Imported only now, so that the page opens without torch, and before the first click."""
    from nodule_pl.scans.outlining import CPU, WEIGHTS
    from nodule_pl.scans.unet import Outliner, trained
    from nodule_pl.training.hardware import prepare_process

    prepare_process(threads)
    trained(Outliner, WEIGHTS, CPU)


def _sum_up(folder: Folder) -> None:
    tables, label_set = folder.tables(), folder.label_set
    reports, notes = reviewed_reports(tables.reports, folder.log, label_set)
    nodules = reviewed_nodules(tables.nodules, reports, folder.log, label_set, Problems())
    say("\n".join(["", *notes, *nodules.notes]))
