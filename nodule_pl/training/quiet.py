"""Silencing Lightning's banners, and its warnings about choices that we made on purpose."""

import logging
import warnings

LIBRARY_LOGGERS = {
    "pytorch_lightning": logging.WARNING,
    "lightning_fabric": logging.WARNING,
    "nibabel.global": logging.CRITICAL,
}
EXPECTED_WARNINGS = (
    r".*does not have many workers",  # Augmentation runs on the device, not in the loader.
    r".*is smaller than the logging interval",  # We log once an epoch.
    r".*Total length of `list` across ranks is zero",  # The run says that it has no `val`.
    r".*The `srun` command is available",
    r".*GPU available but not used",  # The run says which device it has, and text needs none.
    r".*LeafSpec.* is deprecated",
)


def quieten_libraries() -> None:
    for name, level in LIBRARY_LOGGERS.items():
        logging.getLogger(name).setLevel(level)
    # Hospitals' files break the standard in many harmless ways, each with its warning.
    warnings.filterwarnings("ignore", module="pydicom")
    for message in EXPECTED_WARNINGS:
        warnings.filterwarnings("ignore", message)
