"""The record, beside a model, of the patients that it trained on or was chosen on.

A model may go to another hospital, so it names no patient. Its record does, and stays behind.
"""

from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from nodule_pl.cohort.identity import patient_key
from nodule_pl.cohort.loading import load_cohort
from nodule_pl.cohort.overlap import KnownPatients
from nodule_pl.errors import InputError
from nodule_pl.runs.folder import RunFolder
from nodule_pl.runs.results import Run
from nodule_pl.settings import Settings
from nodule_pl.storage import file_digest, read_record, write_record
from nodule_pl.tables.format import OUR_FORMAT, TableFormat
from nodule_pl.tables.reading import read_table

SUFFIX = ".patients.json"
# Each completes "Model NAME …".
NO_RECORD = "came with no record of its patients, so none of them could be checked"
NOT_READABLE = "has a record of its patients that you may not read, so none could be checked"
OF_ANOTHER_FILE = "is not the file that its record was written for, so it may know others"
STARTED_FROM = "was fine-tuned from a model that "


class LearnedFrom(Settings):
    """`gaps` say what `patients` may lack."""

    patients: tuple[KnownPatients, ...] = ()
    gaps: tuple[str, ...] = ()

    def as_start_of(self, patients: Iterable[KnownPatients]) -> "LearnedFrom":
        """The record of a model that began as this one, and went on to learn from `patients`."""
        gaps = tuple(STARTED_FROM + gap for gap in self.gaps)
        return LearnedFrom(patients=(*self.patients, *patients), gaps=gaps)


def record_of(model: Path) -> Path:
    return model.with_suffix(SUFFIX)


def write_learned_from(model: Path, record: LearnedFrom, *, to: Path | None = None) -> None:
    """Once the `model` file is written, since the record is of those very bytes."""
    stored = {"model_sha256": file_digest(model), **record.model_dump(exclude_defaults=True)}
    write_record(to or record_of(model), stored, private=True)


def learned_from(model: Path, cache_dir: Path) -> LearnedFrom:
    """From the model's record or, for a run that kept none, from what its folder tells."""
    run = run_of(model)
    if record_of(model).exists():
        record = _recorded(model)
    elif run and run.folder.training_labels.exists():
        record = _reconstructed(run, cache_dir)
    else:
        return LearnedFrom(gaps=(NO_RECORD,))
    return _with_held_out(record, run) if run and record.patients else record


def run_of(model: Path) -> Run | None:
    """The finished run whose model this file is."""
    folder = RunFolder(model.parent)
    files = [folder.metrics, folder.provenance, folder.config, folder.test_nodules]
    return Run.open(folder) if model == folder.model and all(map(Path.exists, files)) else None


def _with_held_out(record: LearnedFrom, run: Run) -> LearnedFrom:
    """With the `val` and `test` patients that the run's folder names."""
    patients, rows = [*record.patients], run.cohort_rows
    own = -2 if run.setting("data.extra_root") else -1

    def ids_in(split: str) -> tuple[str, ...]:
        return (*sorted({*map(patient_key, rows.loc[rows["split"] == split, "patient_id"])}),)

    held_out = {"val_ids": ids_in("val") or patients[own].val_ids, "test_ids": ids_in("test")}
    patients[own] = patients[own].model_copy(update=held_out)
    return LearnedFrom(patients=(*patients,), gaps=record.gaps)


def _recorded(model: Path) -> LearnedFrom:
    try:
        stored = read_record(path := record_of(model))
        record = LearnedFrom(patients=stored.get("patients", ()), gaps=stored.get("gaps", ()))
    except ValidationError as error:
        raise InputError(f"{path} is damaged. Restore it from a copy.") from error
    except PermissionError:  # A colleague may use the model, but not see who its patients were.
        return LearnedFrom(gaps=(NOT_READABLE,))
    if stored.get("model_sha256") == file_digest(model):
        return record
    return LearnedFrom(patients=record.patients, gaps=(*record.gaps, OF_ANOTHER_FILE))


def _reconstructed(run: Run, cache_dir: Path) -> LearnedFrom:
    """Such a run names its training nodules, and its cohorts, which may still be there."""
    trained = read_table(run.folder.training_labels, ["nodule_id"], OUR_FORMAT)["nodule_id"]
    patients, gaps = [], []
    roots = [run.provenance["cohort"], run.setting("data.extra_root")]
    for place, root in enumerate(Path(root) for root in roots if root):
        prefix = f"{root.resolve().name}/" if place else ""
        ids = [name.removeprefix(prefix) for name in trained if name.startswith(prefix)]
        if found := _still_there(run, root, ids, cache_dir, is_extra=bool(place)):
            patients.append(found)
            gap = f"so they were read from the cohort {found.cohort} as it is now"
        else:
            patients.append(KnownPatients(cohort=root.resolve().name, nodule_ids=(*ids,)))
            gap = (
                f"and its cohort {root.name} has moved or changed. Only the ids of its training "
                "nodules are known, so its patient ids, scans and val split could not be checked"
            )
        gaps.append(f"is of a run that kept no record of its patients, {gap}")
    before = _of_starting_model(run, cache_dir).as_start_of(patients)
    return LearnedFrom(patients=before.patients, gaps=(*gaps, *before.gaps))


def _still_there(
    run: Run, root: Path, trained: list[str], cache_dir: Path, *, is_extra: bool
) -> KnownPatients | None:
    told = {name: run.setting(f"data.{name}") for name in ("columns", "encoding", "dicom_ids")}
    told["label_set"] = run.setting("label_set")
    form = TableFormat(**{name: value for name, value in told.items() if value is not None})
    try:
        cohort = load_cohort(root, cache_dir, form)
    except (InputError, OSError):
        return None
    rows = cohort.rows.assign(split=cohort.rows["seen_split"])  # An automatic one may have changed.
    if not rows.index.isin(trained).any():
        return None
    tested = rows.index.isin(run.test_nodules.index) | (rows["split"] == "test")
    unseen = {*rows.loc[tested & (not is_extra), "patient_id"]}
    unseen -= {*rows.loc[rows.index.isin(trained), "patient_id"]}
    rows, reported = rows[~rows["patient_id"].isin(unseen)], cohort.reports["patient_id"]
    return KnownPatients.in_rows(cohort.name, rows, reported[~reported.isin(unseen)])


def _of_starting_model(run: Run, cache_dir: Path) -> LearnedFrom:
    if not (digest := run.metrics.get("started_from")):
        return LearnedFrom()
    named = Path(str(run.setting("model")))
    start = named if named.is_file() else RunFolder(named).model
    if start.is_file() and file_digest(start) == digest:
        return learned_from(start, cache_dir)
    return LearnedFrom(gaps=(NO_RECORD,))
