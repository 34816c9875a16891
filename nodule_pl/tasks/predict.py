"""`task=predict`: score a table of nodules with a trained run."""

from pathlib import Path
from tempfile import TemporaryDirectory

from nodule_pl.cohort.nodules import has_image_labels, read_nodules
from nodule_pl.cohort.problems import Problems
from nodule_pl.cohort.tables import write_table
from nodule_pl.console import say
from nodule_pl.image.model import ImageModel
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.labels import IMAGE_CLASSES
from nodule_pl.tasks.config import Config
from nodule_pl.tasks.score_tables import SYNTHETIC_NOTE, print_aucs
from nodule_pl.training.hardware import choose_device, prepare_process
from nodule_pl.training.metrics import auc_summary


def run(config: Config) -> None:
    table_path = config.needs("input", "nodules.csv")
    output = config.output_table("scores.csv")
    model = ImageModel.load(config.model_file("model.pt"))
    prepare_process(config.threads)

    problems = Problems()
    nodules = read_nodules(table_path, problems, for_training=False, encoding=config.data.encoding)
    problems.raise_if_any()
    # These patches last only for this call, so the path tells their images apart well enough.
    nodules = nodules.assign(image_digest=nodules["image"]).set_index("nodule_id")
    with TemporaryDirectory() as scratch:
        nodules = with_patches(nodules, model.settings.patch, Path(scratch))
        scores = model.score(nodules, choose_device(config.trainer))
    write_table(output, scores.reset_index())

    if has_image_labels(nodules).any():
        metrics = auc_summary(scores, nodules[IMAGE_CLASSES])
        print_aucs("AUC on the labelled nodules", metrics)
    if unlearned := [name for name in IMAGE_CLASSES if name not in model.learned_classes]:
        say(f"The model had too few training labels to score {', '.join(unlearned)}.")
    if model.synthetic:
        say(SYNTHETIC_NOTE)
    say(f"Scored {len(scores):,} nodules: {output}")
