"""The job that a config and a cohort describe."""

from nodule_pl.cohort.cohort import Cohort
from nodule_pl.config.config import Config
from nodule_pl.image.model import ImageModel
from nodule_pl.runs.job import Job
from nodule_pl.runs.settings import StartingModel
from nodule_pl.storage import file_digest
from nodule_pl.training.hardware import choose_hardware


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
