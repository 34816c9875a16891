"""Testing trained models on another cohort, and saving a report of it."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from nodule_pl.analysis.comparison import Comparison
from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.cohort.splits import UNUSED
from nodule_pl.config.config import Config
from nodule_pl.console import counted, say
from nodule_pl.errors import InputError
from nodule_pl.image.calibration import calls, uncalibrated_note
from nodule_pl.image.ensemble import Ensemble
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.pages.page import REPORT, publish, write_evaluation
from nodule_pl.runs.folder import RunFolder
from nodule_pl.runs.job import Job
from nodule_pl.runs.learned_from import LearnedFrom, run_of
from nodule_pl.runs.results import EVALUATION, Run, Study
from nodule_pl.runs.settings import EvaluateSettings, LabelSettings
from nodule_pl.storage import digest, draft_beside, file_digest, write_record
from nodule_pl.supervision.references import reference_for
from nodule_pl.supervision.report_labels import ReportReader
from nodule_pl.tables.writing import write_table
from nodule_pl.text.own_labels import OWN_MODEL_FILE
from nodule_pl.training.hardware import FULL
from nodule_pl.training.metrics import auc_summary, call_rates, can_be_scored
from nodule_pl.workflows.cohorts import check_columns, check_loaded
from nodule_pl.workflows.jobs import job_for
from nodule_pl.workflows.labellers import labeller_for
from nodule_pl.workflows.leakage import Overlap, check_unseen, model_names, records_of

METHOD = "model"
THRESHOLD = "min_truth_confidence"


@dataclass(frozen=True, repr=False)
class Evaluation:
    """`metrics` is the saved `metrics.json`, and `tables` are the report's, by name."""

    report: Path
    metrics: dict[str, Any]
    tables: dict[str, pd.DataFrame]
    scores: pd.DataFrame
    truth: pd.DataFrame

    @property
    def path(self) -> Path:
        return self.report.parent

    def __repr__(self) -> str:
        return f"Evaluation {self.path}"


def evaluate(config: Config, files: list[Path], cohort: Cohort | None = None) -> Evaluation:
    _check_output(config)
    ensemble = Ensemble.load(files, trust_code=config.trust_code)
    config = config.with_label_set(ensemble.label_set)
    cohort, records = _checked_cohort(config, cohort), records_of(files, config.cache_dir)
    cohort, choice = _with_test_rows(cohort, config.evaluate, [*records.values()])
    job = job_for(config, cohort)
    remedy = "Take these rows out."
    if cohort.split_automatically and config.evaluate.split != "test":
        remedy += " If the run divided this very cohort itself, add evaluate.split=test."
    assurance = check_unseen(cohort, records, config.evaluate.other_hospitals, remedy)

    job = replace(job, hardware=replace(job.hardware, devices=1, precision=FULL))
    reader = _reader(config, job, run_of(files[0]))
    reference = reference_for("test", reader)
    truth, tested, thresholds = reference.truth, cohort.split("test"), ensemble.thresholds
    if not can_be_scored(truth[ensemble.learned_classes]):
        doubts = reference.notes if reference.doubtful_nodules else ()
        raise InputError(
            f"The nodules to be scored in {cohort.root} have no class with both a 1 and a "
            f"0, of {', '.join(ensemble.learned_classes)}. Add such a column to "
            f"nodules.csv, or get scores alone with task=predict. {' '.join(doubts)}".strip()
        )
    tables = {patch: with_patches(tested, patch, job.cache_dir) for patch in ensemble.patches}
    with job.hardware.claimed() as hardware:
        say(hardware.describe())
        scores = ensemble.score(tables, hardware.device)

    patients, labelled = tested["patient_id"], truth.dropna(how="all").index
    names, by_reports = model_names(files), reference.source == "report labels"
    metrics = {
        "kind": EVALUATION,
        "experiment": METHOD,
        "seed": 0,
        "cohort": cohort.name,
        "models": [{"name": name, "sha256": file_digest(file)} for name, file in names.items()],
        **auc_summary(scores, truth, patients),
        "calibration": {name: {"threshold": at} for name, at in thresholds.items()},
        "at_threshold": call_rates(calls(scores, thresholds), truth, patients),
        "scored_against": reference.source,
        "doubtful_nodules": reference.doubtful_nodules,
        "scored_nodules": len(labelled),
        "scored_patients": patients[labelled].nunique(),
        **asdict(assurance),
        "synthetic": cohort.synthetic,
        "generated_reports": cohort.generated_reports if by_reports else 0,
        "notes": [choice, *reference.notes, *_notes(ensemble, tested)],
    }
    return _saved(config, reader.job, metrics, scores, truth)


def _checked_cohort(config: Config, cohort: Cohort | None) -> Cohort:
    if cohort is not None:
        check_loaded(config, cohort)
        if cohort.joined_from or cohort.label_set != config.label_set:
            raise InputError("Load the cohort with the model's label set, and no data.extra_root.")
        return cohort
    if not config.data.root:
        raise InputError("task=evaluate needs data.root=, as in data.root=COHORT.")
    check_columns(config)
    return load_cohort(config.data.root, config.cache_dir, config.data)


def _with_test_rows(
    cohort: Cohort, settings: EvaluateSettings, records: list[LearnedFrom]
) -> tuple[Cohort, str]:
    """With the rows to be scored as its `test` split, and a sentence on which they are."""
    split = settings.split or ("all" if cohort.split_automatically else "test")
    if split == "all":
        return cohort.with_splits("test"), "Every patient of the cohort was scored."
    chosen = cohort.rows["split"] == split
    note = f"Only the split {split} was scored. evaluate.split=all scores every patient."
    if split == "test" and cohort.split_automatically:
        # The run may have divided this cohort otherwise: in release 0.4, or when it was small.
        overlap = Overlap.of(cohort.rows, records, settings.other_hospitals)
        unseen = (chosen | overlap.of_test_patients) & ~overlap.learned_from
        is_own_cohort = (overlap.of_test_patients & unseen).any() and not overlap.hint
        if is_own_cohort and not unseen.equals(chosen):
            chosen = unseen
            note = (
                "The cohort is no longer divided as it was in training. The run's own test "
                "patients were scored, with any others of the test split that are new to the model."
            )
    if not chosen[cohort.nodules.index].any():
        raise InputError(
            f"{cohort.root} has no nodule in the split {split}. "
            "To score every row, add evaluate.split=all."
        )
    return cohort.with_splits(chosen.map({True: "test", False: UNUSED})), note


def _reader(config: Config, job: Job, run: Run | None) -> ReportReader:
    """A run's own test patients have their reports read as the run read them."""
    scans = job.cohort.split("test")["image_digest"]
    if run is None or not scans.isin(run.test_nodules["image_digest"]).any():
        return ReportReader(job)
    language = run.setting("language") or config.data.language
    # A run that records no threshold had none.
    chosen = dict(job.settings.labels) | {THRESHOLD: 0} | run.setting("labels")
    if f"labels.{THRESHOLD}" in config.given:
        chosen[THRESHOLD] = config.labels.min_truth_confidence
    labels = LabelSettings(**chosen)
    as_in_training = {"language": language, "labels": labels, "text_model": "rules"}
    reader = ReportReader(replace(job, settings=job.settings.model_copy(update=as_in_training)))
    has_labeller = run.folder.text_model.exists() or (run.path / OWN_MODEL_FILE).exists()
    if run.metrics["scored_against"] == "report labels" and has_labeller:
        data = config.data.model_copy(update={"language": language})
        stored = config.model_copy(update={"model": run.path, "data": data})
        reader.labeller = labeller_for(stored).labeller
    return reader


def _notes(model: Ensemble, tested: pd.DataFrame) -> list[str]:
    notes = ["The model learned from synthetic data."] if model.synthetic else []
    if far := sum(bool(model.novelty(row)) for row in tested.to_dict("records")):
        notes.append(f"Far from training in size or slice spacing: {counted(far, 'nodule')}.")
    labelled = tested[model.label_set.class_names].dropna(axis="columns", how="all")
    if unlearned := [name for name in labelled if name not in model.learned_classes]:
        notes.append(f"The model cannot score {', '.join(unlearned)}.")
    return notes + uncalibrated_note(model.learned_classes, model.thresholds)


def _saved(
    config: Config, job: Job, metrics: dict[str, Any], scores: pd.DataFrame, truth: pd.DataFrame
) -> Evaluation:
    cohort, models = job.cohort, metrics["models"]
    fingerprint = digest([model["sha256"] for model in models])
    name = models[0]["name"].rpartition("/")[2] if len(models) == 1 else "ensemble"
    usual = Path(f"{cohort.name}-{cohort.fingerprint[:8]}", f"{name}-{fingerprint[:8]}")
    folder = config.output or job.output_dir / "evaluations" / usual
    settings = {key: job.other_config[key] for key in ("task", "model", "data", "evaluate")}
    settings["labels"] = job.settings.labels.model_dump(include={THRESHOLD})
    with draft_beside(folder / REPORT) as draft:
        files = RunFolder(draft)
        files.describe(settings, cohort.root, cohort.fingerprint, fingerprint, job.hardware)
        files.describe_cohort(cohort, truth)
        write_table(files.predictions, scores.reset_index())
        write_record(files.metrics, metrics)
        study = Study([replace(Run.open(files), arm=METHOD)])
        comparison = Comparison.of(study, config.compare, form=config.data)
        widest_mean = dict([*comparison.columns.items()][-1:])
        tables = write_evaluation(replace(comparison, columns=widest_mean), draft)
        report = publish(draft, folder, config.outputs)[REPORT]
    return Evaluation(report, metrics, tables, scores, truth)


def _check_output(config: Config) -> None:
    if (output := config.output) is None:
        return
    if output.is_file() or output.suffix.lower() in (".csv", ".html", ".json", ".xlsx"):
        raise InputError(f"output={output} names a file. An evaluation has many, so name a folder.")
    folder = RunFolder(output)
    config.outputs.refuse_if_taken(
        output / REPORT, folder.metrics, folder.predictions, folder.config, folder.left_out
    )
