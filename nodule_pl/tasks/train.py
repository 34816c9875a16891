"""`task=train`: one run of one experiment."""

from nodule_pl.cohort.cohort import Cohort
from nodule_pl.cohort.splits import RESERVED
from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.image.model import ImageModel
from nodule_pl.image.patch_cache import PatchCache
from nodule_pl.runs.job import Job
from nodule_pl.runs.results import Run
from nodule_pl.runs.settings import StartingModel
from nodule_pl.storage import file_digest
from nodule_pl.tasks.cohorts import check_columns, check_loaded, load_named_cohort
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.score_tables import SYNTHETIC_NOTE, print_aucs, print_notes
from nodule_pl.training.hardware import choose_hardware, prepare_process
from nodule_pl.workflows.train import run_job

RESERVED_NOTE = (
    "The table's own test split is reserved, and is in no fold. "
    "To cross-validate on every patient, empty the column split."
)


def run(config: Config) -> float | None:
    """Returns the objective of a search: the mean AUC on `val` at the epoch that was kept."""
    prepare_process(config.torch_threads)
    finished = train(config)
    metrics, name = finished.metrics, f"{finished.method}, seed {finished.seed}"
    if finished.fold is not None:
        name += f", fold {finished.fold}"
    if config.searching:
        if finished.val_mean_auc is None:
            raise InputError("A search needs val nodules with positive and negative labels.")
        say(f"{name}: mean AUC on val {finished.val_mean_auc:.3f}")
    else:
        data = "synthetic test nodules" if metrics["synthetic"] else "test nodules"
        print_aucs(f"{name}: AUC on the {data}", metrics)
    print_notes(metrics, SYNTHETIC_NOTE)
    say(f"Run folder: {finished.path}")
    return finished.val_mean_auc


def train(config: Config, cohort: Cohort | None = None) -> Run:
    choose_hardware(config.trainer)  # Refuse a missing device or fold before reading any scan.
    config.data.chosen_fold()
    config = with_starting_model(config)
    if cohort is None:
        check_columns(config)
        patches = PatchCache(config.study_settings().image.patch, config.cache_dir)
        cohort = load_named_cohort(config, patches)
    else:
        check_loaded(config, cohort)
    if "label_set" in config.given and config.label_set != cohort.label_set:
        raise InputError("The cohort was loaded with another label set. Load it with this one.")
    job = job_for(config.with_label_set(cohort.label_set), cohort)
    say(f"{job.cohort}.")
    if len(job.cohort.split(RESERVED)):
        say(RESERVED_NOTE)
    say(f"Run {job.folder.path.name}.")
    return run_job(job)


def with_starting_model(config: Config) -> Config:
    """With `model=`, the network, its preprocessing and by default the classes are its own."""
    if config.model is None:
        return config
    path = config.model_file("model.pt")
    model = ImageModel.load(path, trust_code=config.trust_code)
    image = config.image.model_copy(update=dict(model.settings))
    start = StartingModel(path=path, digest=file_digest(path))
    choices = config.choices | {"network": "fine-tuned", "patch": None}
    config = config.model_copy(update={"image": image, "start": start, "choices": choices})
    return config if config.names_a_label_set else config.with_label_set(model.label_set)


def job_for(config: Config, cohort: Cohort) -> Job:
    fold = config.data.chosen_fold()
    return Job(
        cohort.in_fold(*fold) if fold else cohort,
        config.study_settings(),
        config.experiment,
        config.seed,
        config.output_dir,
        config.cache_dir,
        config.tracking,
        train_fraction=config.train_fraction,
        hardware=choose_hardware(config.trainer),
        searching=config.searching,
        other_config=config.model_dump(mode="json"),
    )
