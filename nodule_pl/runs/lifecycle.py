"""What happens to a run of any kind: it is made once, and is finished when its metrics are."""

from collections.abc import Callable
from typing import Any

from nodule_pl.console import say
from nodule_pl.runs.folder import RunFolder
from nodule_pl.runs.results import Run
from nodule_pl.storage import exclusive, write_record
from nodule_pl.training.fitting import CHECKPOINT
from nodule_pl.training.model_file import load_plain


def finished_run(folder: RunFolder, make: Callable[[], dict[str, Any]]) -> Run:
    """`make` fills the folder, or goes on where it stopped, and returns the metrics."""
    with exclusive(folder.path):
        if folder.metrics.exists():
            for model in folder.path.glob("*.pt"):
                load_plain(model)  # A run with a damaged model must not pass for whole.
            say(f"{folder.path.name} is already finished. Delete its folder to make it again.")
        else:
            write_record(folder.metrics, make())
            (folder.path / CHECKPOINT).unlink(missing_ok=True)
    return Run.open(folder)
