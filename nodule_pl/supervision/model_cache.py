"""Training a text model or an attribute detector once, and finding it again."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import pandas as pd

from nodule_pl.console import say
from nodule_pl.storage import exclusive
from nodule_pl.tables.writing import write_table


class Saveable(Protocol):
    def save(self, path: Path) -> None: ...


def cached_model(
    path: Path, train: Callable[[], tuple[Saveable, pd.DataFrame | None]], what: str
) -> tuple[Path, Path | None]:
    """The files of the model in the folder `path`, and of its history if it has one."""
    # Imported only now, so that the rules alone start without torch.
    from nodule_pl.runs.folder import RunFolder
    from nodule_pl.training.fitting import CHECKPOINT
    from nodule_pl.training.model_file import load_if_whole

    folder = RunFolder(path)
    with exclusive(path):
        if load_if_whole(folder.text_model):
            say(f"Reusing {what}.")
        else:
            model, history = train()
            if history is not None:
                write_table(folder.history, history)
            model.save(folder.text_model)
            (path / CHECKPOINT).unlink(missing_ok=True)
    return folder.text_model, folder.history if folder.history.exists() else None
