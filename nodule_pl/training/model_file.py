"""Model files hold tensors and plain values only, so loading one never runs code."""

import pickle
from pathlib import Path
from typing import Any

import torch

from nodule_pl.errors import InputError
from nodule_pl.storage import FORMAT_VERSION, atomic, check_format


def save_plain(path: Path, contents: dict[str, Any]) -> None:
    with atomic(path) as draft, draft.open("wb") as stream:
        torch.save({"format_version": FORMAT_VERSION, **contents}, stream)


def load_plain(path: Path) -> dict[str, Any]:
    try:
        contents: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, LookupError) as error:
        raise InputError(
            f"{path} is damaged, or was not written by nodule_pl. "
            "Copy it again, or delete it and train again."
        ) from error
    check_format(contents, path)
    return contents
