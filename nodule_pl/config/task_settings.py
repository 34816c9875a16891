"""The tasks, and the settings that each uses."""

# Facts about the machine, which one script may pass to every command.
ANYWHERE = ["task", "threads", "output_dir", "cache_dir", "wandb", "logger", "trainer.accelerator"]
TABLES = ["data.columns", "data.encoding"]
COHORT = [*TABLES, "data.root", "data.extra_root", "data.dicom_ids", "data.language"]
READER = ["recipe", "labeller", "text_model", "text"]
DETECTOR = [
    *["recipe", "attribute_model", "attributes.parser", "attributes.builtin_sentences"],
    *["attributes.added_builtin_sentences", "attributes.dimensions", "attributes.network"],
    *["attributes.optimiser", "attributes.epochs", "attributes.patience"],
]
STUDY = [*COHORT, *READER, *DETECTOR, "data.synthetic", "labels", "image", "baselines", "trainer"]
STUDY += ["label_set", "network", "patch", "augmentation", "loss", "callbacks", "baseline"]
STUDY += ["data.folds"]
RUN = [*STUDY, "experiment", "seed", "train_fraction", "model", "trust_code", "data.fold"]
RUN += ["evaluate.other_hospitals"]
FILES = ["model", "input", "output"]
OWN_TERMS = ["attributes.vocabulary", "data.language"]
SEARCHING = ["locate.detector", "locate.workers", "trainer.devices"]
LOCATING = [*FILES, *TABLES, *SEARCHING, "data.language", "data.dicom_ids", "text.lexicon"]
LOCATING += ["locate.min_confidence", "locate.candidates", "locate.shards", "locate.shard"]
LOCATING += ["labeller", "trust_code"]
SCORING = [*FILES, *TABLES, "trust_code", "trainer.devices", "evaluate.other_hospitals"]
EVALUATING = ["model", "output", *TABLES, "data.root", "data.dicom_ids", "data.language"]
EVALUATING += ["trust_code", "trainer.devices", "evaluate", "compare.by", "compare.examples"]
EVALUATING += ["labels.min_truth_confidence"]
REVIEWING = [*TABLES, "data.root", "data.language", "label_set", "text.lexicon", "model"]
REVIEWING += ["labeller", "trust_code"]
LABELLING = [*FILES, *COHORT, *READER, *DETECTOR, "seed", "label_set", "trust_code"]
SETTINGS_OF = {
    "train": RUN,
    "check": [*RUN, "review.nodules"],
    "review": [*REVIEWING, "review.port", "review.sample"],
    "compare": [*STUDY, "compare"],
    "predict": [*SCORING, *SEARCHING, "review.nodules", "locate.min_chance", "export"],
    "calibrate": [*SCORING, "labels.min_per_value"],
    "evaluate": EVALUATING,
    "label": [*LABELLING, "review.reports"],
    "train_text": [*COHORT, *READER, "seed"],
    "attributes": [*FILES, *DETECTOR, *OWN_TERMS, "seed"],
    "train_attributes": ["input", *DETECTOR, *OWN_TERMS, "attributes.vectors", "seed"],
    "locate": [*LOCATING, "review.reports"],
    "import_pacs": [*LOCATING, "review.reports", "reports"],
    "example_export": ["output", "example", "data.language"],
    "import_lidc": ["input", "output", "lidc"],
}
# What only the making of a text model or a detector uses.
MAKING_A_MODEL = [*READER, *DETECTOR, "seed", "data.root", "data.extra_root", "data.dicom_ids"]
MAKING_A_MODEL += ["label_set"]
# What fine-tuning takes from the model.
IN_A_MODEL = ["network", "patch", "image.patch", "image.windows_hu", "image.transforms"]
IN_A_MODEL += ["image.average_flips"]
# In any other task, `model=` stands in for `MAKING_A_MODEL`.
DECIDED_BY_A_MODEL = {
    "train": IN_A_MODEL,
    "check": IN_A_MODEL,
    "evaluate": [],
    "review": ["text", "labeller"],
}


def is_among(name: str, settings: list[str]) -> bool:
    """A group stands for its members, and they for it."""
    return any(
        f"{name}.".startswith(f"{setting}.") or setting.startswith(f"{name}.")
        for setting in settings
    )
