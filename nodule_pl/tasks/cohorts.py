"""The cohort that a config names."""

from nodule_pl.cohort.cohort import Cohort, load_cohort
from nodule_pl.cohort.splits import SPLITS
from nodule_pl.console import say
from nodule_pl.sources.synthetic.cohort import synthetic_cohort
from nodule_pl.tasks.config import Config


def open_cohort(config: Config) -> Cohort:
    root = config.data.root or synthetic_cohort(config.data.synthetic, config.cache_dir)
    encoding = config.data.encoding if config.data.root else None
    cohort = load_cohort(root, config.cache_dir, encoding=encoding)
    splits = ", ".join(f"{len(cohort.split(name)):,} {name}" for name in SPLITS)
    say(
        f"Cohort {root.resolve().name}: {len(cohort.nodules):,} nodules ({splits}), "
        f"{len(cohort.reports):,} reports."
    )
    return cohort
