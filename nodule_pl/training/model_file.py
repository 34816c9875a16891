"""Model files hold tensors and plain values only, so loading one never runs code."""

import io
import zipfile
from pathlib import Path
from typing import Any

import torch

from nodule_pl.console import say
from nodule_pl.errors import DamagedError
from nodule_pl.storage import FORMAT_VERSION, check_format, write_bytes


def save_plain(path: Path, contents: dict[str, Any]) -> None:
    torch.save({"format_version": FORMAT_VERSION, **contents}, saved := io.BytesIO())
    write_bytes(path, saved.getvalue())


def load_plain(path: Path) -> dict[str, Any]:
    saved = io.BytesIO(path.read_bytes())
    try:
        # torch writes a checksum for each tensor, and never reads it.
        if member := zipfile.ZipFile(saved).testzip():
            raise zipfile.BadZipFile(member)
        saved.seek(0)
        contents: dict[str, Any] = torch.load(saved, map_location="cpu", weights_only=True)
    except Exception as error:  # Each part of the file has its own errors.
        raise DamagedError(
            f"{path} is damaged, or was not written by nodule_pl. "
            "Copy it again, or delete its run folder and train again."
        ) from error
    check_format(contents, path)
    return contents


def load_if_whole(path: Path) -> dict[str, Any] | None:
    """For a file that can be made again. A damaged one is deleted."""
    try:
        return load_plain(path) if path.exists() else None
    except DamagedError:
        say(f"{path} is damaged, so it is made again.")
        path.unlink()
        return None
