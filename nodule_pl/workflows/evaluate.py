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
from nodule_pl.image.model import ImageModel
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.outputs import Outputs
from nodule_pl.pages.page import REPORT, publish, write_evaluation
from nodule_pl.runs.folder import RunFolder
from nodule_pl.runs.job import Job
from nodule_pl.runs.learned_from import learned_from
from nodule_pl.runs.results import EVALUATION, Run, Study
from nodule_pl.runs.settings import CompareSettings, EvaluateSettings
from nodule_pl.storage import digest, draft_beside, file_digest, write_record
from nodule_pl.supervision.references import Reference, reference_for
from nodule_pl.supervision.report_labels import ReportReader
from nodule_pl.tables.format import TableFormat
from nodule_pl.tables.writing import write_table
from nodule_pl.training.hardware import FULL
from nodule_pl.training.metrics import auc_summary, call_rates
from nodule_pl.workflows.cohorts import check_columns, check_loaded
from nodule_pl.workflows.jobs import job_for
from nodule_pl.workflows.leakage import check_unseen

METHOD = "model"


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


@dataclass(frozen=True)
class Evaluator:
    """`files` are those of the ensemble's models."""

    ensemble: Ensemble
    files: list[Path]
    settings: EvaluateSettings
    report_settings: CompareSettings
    form: TableFormat
    outputs: Outputs

    def evaluate(self, job: Job, folder: Path | None) -> Evaluation:
        """The job gives the cohort, the hardware, and the labeller for one with no image labels."""
        cohort, choice = _with_test_rows(job.cohort, self.settings.split)
        job, names = replace(job, cohort=cohort), _names(self.files)
        records = {name: learned_from(file, job.cache_dir) for name, file in names.items()}
        assurance = check_unseen(cohort, records, self.settings.other_hospitals)
        reference, tested = self._reference(job), cohort.split("test")
        scores = self._scores(job)
        models = [{"name": name, "sha256": file_digest(file)} for name, file in names.items()]
        truth, thresholds, patients = (
            reference.truth,
            self.ensemble.thresholds,
            tested["patient_id"],
        )
        labelled = truth.dropna(how="all").index
        metrics = {
            "kind": EVALUATION,
            "experiment": METHOD,
            "seed": 0,
            "cohort": cohort.name,
            "models": models,
            **auc_summary(scores, truth, patients),
            "calibration": {name: {"threshold": at} for name, at in thresholds.items()},
            "at_threshold": call_rates(calls(scores, thresholds), truth, patients),
            "scored_against": reference.source,
            "scored_nodules": len(labelled),
            "scored_patients": patients[labelled].nunique(),
            **asdict(assurance),
            "synthetic": cohort.synthetic,
            "generated_reports": cohort.generated_reports if reference.notes else 0,
            "notes": [choice, *reference.notes, *self._notes(tested)],
        }
        fingerprint = digest([model["sha256"] for model in models])
        name = next(iter(names)).rpartition("/")[2] if len(names) == 1 else "ensemble"
        usual = Path(f"{cohort.name}-{cohort.fingerprint[:8]}", f"{name}-{fingerprint[:8]}")
        folder = folder or job.output_dir / "evaluations" / usual
        with draft_beside(folder / REPORT) as draft:
            files = RunFolder(draft)
            files.describe(
                job.other_config, cohort.root, cohort.fingerprint, fingerprint, job.hardware
            )
            files.describe_cohort(cohort, truth)
            write_table(files.predictions, scores.reset_index())
            write_record(files.metrics, metrics)
            study = Study([replace(Run.open(files), arm=METHOD)])
            comparison = Comparison.of(study, self.report_settings, form=self.form)
            widest_mean = dict([*comparison.columns.items()][-1:])
            tables = write_evaluation(replace(comparison, columns=widest_mean), draft)
            written = publish(draft, folder, self.outputs)
        return Evaluation(written[REPORT], metrics, tables, scores, truth)

    def _reference(self, job: Job) -> Reference:
        reference = reference_for("test", ReportReader(job))
        if not (reference.truth[self.ensemble.learned_classes].nunique() == 2).any():
            raise InputError(
                f"The nodules to be scored in {job.cohort.root} have no class with both a 1 and a "
                f"0, of {', '.join(self.ensemble.learned_classes)}. Add such a column to "
                "nodules.csv, or get scores alone with task=predict."
            )
        return reference

    def _scores(self, job: Job) -> pd.DataFrame:
        tested = job.cohort.split("test")
        tables = {
            patch: with_patches(tested, patch, job.cache_dir) for patch in self.ensemble.patches
        }
        with job.hardware.claimed() as hardware:
            say(hardware.describe())
            return self.ensemble.score(tables, hardware.device)

    def _notes(self, tested: pd.DataFrame) -> list[str]:
        model, notes = self.ensemble, []
        if model.synthetic:
            notes.append("The model learned from synthetic data.")
        if far := sum(bool(model.novelty(row)) for row in tested.to_dict("records")):
            notes.append(f"Far from training in size or slice spacing: {counted(far, 'nodule')}.")
        labelled = tested[model.label_set.class_names].dropna(axis="columns", how="all")
        if unlearned := [name for name in labelled if name not in model.learned_classes]:
            notes.append(f"The model cannot score {', '.join(unlearned)}.")
        return notes + uncalibrated_note(model.learned_classes, model.thresholds)


def _with_test_rows(cohort: Cohort, split: str | None) -> tuple[Cohort, str]:
    """With the rows to be scored as its `test` split, and a sentence on which they are."""
    split = split or ("all" if cohort.split_automatically else "test")
    if split == "all":
        return cohort.with_splits("test"), "Every patient of the cohort was scored."
    if cohort.split(split).empty:
        raise InputError(
            f"{cohort.root} has no nodule in the split {split}. "
            "To score every row, add evaluate.split=all."
        )
    chosen = (cohort.rows["split"] == split).map({True: "test", False: UNUSED})
    note = f"Only the split {split} was scored. evaluate.split=all scores every patient."
    return cohort.with_splits(chosen), note


def _names(files: list[Path]) -> dict[str, Path]:
    """Each file by its run's name or its own, with as much of its path as tells them apart."""
    paths = [file.parent if file.name == "model.pt" else file for file in map(Path.resolve, files)]
    depth = 1
    while len({path.parts[-depth:] for path in paths}) < len({*paths}):
        depth += 1
    return {"/".join(path.parts[-depth:]): file for path, file in zip(paths, files, strict=True)}


def evaluate(config: Config, files: list[Path], cohort: Cohort | None = None) -> Evaluation:
    _check_output(config)
    ensemble = Ensemble([ImageModel.load(file, trust_code=config.trust_code) for file in files])
    config = config.with_label_set(ensemble.label_set)
    if cohort is not None:
        check_loaded(config, cohort)
        if cohort.joined_from or cohort.label_set != ensemble.label_set:
            raise InputError("Load the cohort with the model's label set, and no data.extra_root.")
    elif config.data.root:
        check_columns(config)
        cohort = load_cohort(config.data.root, config.cache_dir, config.data)
    else:
        raise InputError("task=evaluate needs data.root=, as in data.root=COHORT.")
    job = job_for(config, cohort)
    saved = {name: job.other_config[name] for name in ("task", "model", "data", "evaluate")}
    hardware = replace(job.hardware, devices=1, precision=FULL)
    job = replace(job, hardware=hardware, other_config=saved)
    evaluator = Evaluator(
        ensemble, files, config.evaluate, config.compare, config.data, config.outputs
    )
    return evaluator.evaluate(job, config.output)


def _check_output(config: Config) -> None:
    if (output := config.output) is None:
        return
    if output.is_file() or output.suffix.lower() in (".csv", ".html", ".json", ".xlsx"):
        raise InputError(f"output={output} names a file. An evaluation has many, so name a folder.")
    folder = RunFolder(output)
    config.outputs.refuse_if_taken(
        output / REPORT, folder.metrics, folder.predictions, folder.config, folder.left_out
    )
