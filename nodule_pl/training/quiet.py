"""Silencing Lightning's banners, and its warnings about choices that we made on purpose."""

import logging
import warnings

from nodule_pl.scans.quiet import NIBABEL_LOGGER, quieten_readers

LIGHTNING_LOGGERS = ["pytorch_lightning", "lightning_fabric"]
LIBRARY_LOGGERS = [*LIGHTNING_LOGGERS, NIBABEL_LOGGER]
EXPECTED_WARNINGS = (
    r".*does not have many workers",  # Augmentation runs on the device, not in the loader.
    r".*is smaller than the logging interval",  # We log once an epoch.
    r".*Total length of `list` across ranks is zero",  # The run says that it has no `val`.
    r".*The `srun` command is available",
    r".*GPU available but not used",  # The run says which device it has, and text needs none.
    r".*LeafSpec.* is deprecated",
)


def quieten_libraries() -> None:
    quieten_readers()
    for name in LIGHTNING_LOGGERS:
        logging.getLogger(name).setLevel(logging.WARNING)
    for message in EXPECTED_WARNINGS:
        warnings.filterwarnings("ignore", message)
