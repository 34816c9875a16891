"""`task=compare`: statistics and a report from the finished runs in `output_dir`."""

from nodule_pl.config.config import Config
from nodule_pl.workflows.compare import compare


def run(config: Config) -> None:
    compare(config)
