"""Hospitals' files break the standards in many harmless ways, each with its warning."""

import logging
import warnings

NIBABEL_LOGGER = "nibabel.global"


def quieten_readers() -> None:
    logging.getLogger(NIBABEL_LOGGER).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", module="pydicom")
