"""How much a careless centre and diameter cost, on the development labels.

python -m experiments.robustness data.root=COHORT threads=1
"""

import sys

import numpy as np

from experiments.development import Development, auc_row, print_rows
from nodule_pl.detection.nodule import CENTRE_COLUMNS
from nodule_pl.image.model import ImageModel
from nodule_pl.image.patch_cache import with_patches
from nodule_pl.labels.lung import IMAGE_CLASSES
from nodule_pl.training.metrics import auc_summary

SEEDS, DRAWS = range(3), range(6)
SHIFT_MM, DIAMETER_ERROR = 1, 0.15


def misplaced(nodules, draw):
    """Every centre moves by the whole shift, and every diameter is off by the whole error."""
    random = np.random.default_rng(draw)
    moves = random.normal(size=(len(nodules), 3))
    moves *= SHIFT_MM / np.linalg.norm(moves, axis=1, keepdims=True)
    factors = 1 + DIAMETER_ERROR * random.choice([-1, 1], len(nodules))
    centres = nodules[CENTRE_COLUMNS] + moves
    return nodules.assign(**centres, diameter_mm=nodules["diameter_mm"] * factors)


def main(overrides):
    development = Development(overrides)
    job = development.job()
    models = [ImageModel.load(development.run(f"seed={seed}").folder.model) for seed in SEEDS]
    exact = job.cohort.split("test")

    def aucs(nodules):
        nodules = with_patches(nodules, job.settings.image.patch, job.cache_dir)
        return [auc_summary(each.score(nodules), exact[IMAGE_CLASSES])["auc"] for each in models]

    careless = [each for draw in DRAWS for each in aucs(misplaced(exact, draw))]
    print_rows([auc_row("exact", aucs(exact)), auc_row("misplaced", careless)])


if __name__ == "__main__":
    main(sys.argv[1:])
