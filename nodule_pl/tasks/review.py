"""`task=review`: serve the page on which a person corrects reports, places nodules and rates.

Whatever needs torch is imported where it is used, so that the page opens without waiting for it.
"""

import os
from contextlib import suppress
from pathlib import Path

from nodule_pl.app.folder import Folder
from nodule_pl.app.guard import Tokens
from nodule_pl.app.review_state import ReviewState
from nodule_pl.app.routes import LOOPBACK, create_app, serve_in_background
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.loading import cohort_of_reports
from nodule_pl.cohort.reports import is_labelled
from nodule_pl.cohort.review.decisions import Decision
from nodule_pl.cohort.review.reviewed import after_review, reviewed_reports
from nodule_pl.config.config import Config
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.supervision.text_models import TextSource
from nodule_pl.tables.problems import Problems
from nodule_pl.text.labeller import Labeller
from nodule_pl.text.labelling import LungLabeller
from nodule_pl.text.languages import grammar_of
from nodule_pl.text.own_labels import OwnLabeller
from nodule_pl.workflows.cohorts import check_columns


def run(config: Config) -> None:
    root = _writable_root(config)
    config, named = (
        _with_named_labeller(config) if config.model or config.labeller else (config, None)
    )
    check_columns(config)
    folder = Folder(root, config.data)
    folder.tables()  # A fault in either is told here, and not on the page.
    folder.log.standing(Decision)
    review, tokens = ReviewState(folder, config.review.sample), Tokens()
    port = serve_in_background(create_app(review, tokens), config.review.port)
    say(f"Review {root} at http://{LOOPBACK}:{port}/?token={tokens.full}")
    say(f"For a rater, with the images alone: http://{LOOPBACK}:{port}/?token={tokens.blind}")
    say(f"Each decision is saved in {folder.log.path} at once. Stop with Ctrl-C.")
    with suppress(KeyboardInterrupt):
        if config.label_set.labels:
            review.reader.labeller.set_result(named or _taught_rules(config, folder))
        if len(folder.tables().nodules) or folder.tables().unplaced:
            _prepare_for_scans(config.threads)
        review.rank_forever()
    _sum_up(folder)


def _writable_root(config: Config) -> Path:
    if (root := config.data.root) is None:
        raise InputError("task=review needs data.root=, as in data.root=COHORT.")
    if root.is_dir() and not os.access(root, os.W_OK):
        raise InputError(f"{root} is read-only, and decisions are saved in it. Review a copy.")
    return root


def _with_named_labeller(config: Config) -> tuple[Config, Labeller | None]:
    from nodule_pl.workflows.labellers import labeller_for, with_stored_label_set

    stored = with_stored_label_set(config)
    config = config if config.names_a_label_set else stored
    labeller = labeller_for(config)
    if missing := {*config.label_set.labels} - {*labeller.labels}:
        raise InputError(f"{config.model} does not read {min(missing)}. Leave model= out.")
    return config, labeller


def _taught_rules(config: Config, folder: Folder) -> Labeller:
    """With the words that the labelled reports teach, and no network, which would need training."""
    label_set, language, lung = config.label_set, config.data.language, None
    if label_set.lung_labels:
        source = TextSource("hybrid", config.text, _teachers(folder), config.seed, language)
        lung = LungLabeller(source.taught_rules)
    if lung and not label_set.own_labels:
        return lung
    return OwnLabeller(label_set, grammar_of(language), lung)


def _teachers(folder: Folder) -> Cohort | None:
    """As in training, the labelled reports that no nodule points to."""
    tables = folder.tables()
    reports, _ = reviewed_reports(tables.reports, folder.log, folder.label_set)
    teaching = is_labelled(reports) & ~reports["report_id"].isin(tables.nodules["report_id"])
    if not teaching.any():
        return None
    return cohort_of_reports(folder.root, reports[teaching], folder.label_set)


def _prepare_for_scans(threads: int | None) -> None:
    """So that the first click does not wait for the outliner."""
    from nodule_pl.detection.outlining import CPU, WEIGHTS
    from nodule_pl.detection.unet import Outliner, trained
    from nodule_pl.training.hardware import prepare_process

    prepare_process(threads)
    trained(Outliner, WEIGHTS, CPU)


def _sum_up(folder: Folder) -> None:
    tables = folder.tables()
    done = after_review(tables.nodules, tables.reports, folder.log, folder.label_set, Problems())
    say("\n".join(["", *done.notes]))
