"""Volumes and their geometry, from DICOM and other files, and what can be seen in them."""

import sys

# python-gdcm looks for Python 2's module `dl`, and breaks on finding a user's folder of that name.
if "dl" not in sys.modules:
    sys.modules["dl"] = None  # type: ignore[assignment]
    try:
        import gdcm  # noqa: F401
    finally:
        del sys.modules["dl"]
