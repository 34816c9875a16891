"""The cohort that a config names."""

from nodule_pl.cohort.cohort import Cohort, load_cohort, load_reports_only
from nodule_pl.cohort.splits import SPLITS
from nodule_pl.console import say
from nodule_pl.sources.synthetic.cohort import synthetic_cohort
from nodule_pl.study.text_models import TextSource
from nodule_pl.tasks.config import Config


def open_cohort(config: Config) -> Cohort:
    root = config.data.root or synthetic_cohort(config.data.synthetic, config.cache_dir)
    encoding = config.data.encoding if config.data.root else None
    cohort = load_cohort(root, config.cache_dir, encoding=encoding)
    splits = ", ".join(f"{len(cohort.split(name)):,} {name}" for name in SPLITS)
    say(
        f"Cohort {cohort.name}: {len(cohort.nodules):,} nodules ({splits}), "
        f"{len(cohort.reports):,} reports."
    )
    return cohort


def text_source(config: Config) -> TextSource:
    """A text model needs no CT: with no `data.root` it has no cohort, and reports alone will do."""
    root, cohort = config.data.root, None
    if root and (root / "reports.csv").is_file() and not (root / "nodules.csv").exists():
        cohort = load_reports_only(root, encoding=config.data.encoding)
    elif root:
        cohort = open_cohort(config)
    return TextSource(config.text_model, config.text, cohort, config.seed)
