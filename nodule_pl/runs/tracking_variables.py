"""W&B's environment variables, which hold here as they do elsewhere but send nothing online."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from nodule_pl.console import say
from nodule_pl.training.settings import Mode, WandbSettings

# These describe one run, as an agent sets them. Only the job that was asked for may take them.
ONE_RUNS_VARIABLES = [
    *["WANDB_RUN_ID", "WANDB_NAME", "WANDB_RESUME"],
    *["WANDB_SWEEP_ID", "WANDB_SWEEP_PARAM_PATH"],
]


@contextmanager
def apart_from_the_named_run() -> Iterator[None]:
    """Runs that are opened in here get ids of their own."""
    with environment(dict.fromkeys(ONE_RUNS_VARIABLES)):
        yield


def chosen_mode(settings: WandbSettings) -> Mode:
    if settings.mode:
        return settings.mode
    asked = os.getenv("WANDB_MODE", "").lower()
    if asked == "disabled" or os.getenv("WANDB_DISABLED", "").lower() in ("true", "1"):
        return "disabled"
    if asked not in ("", "offline", "dryrun"):
        # A shell may have this from another project.
        say(f"W&B stays offline in spite of WANDB_MODE={asked}. To send, set wandb.mode=online.")
    return "offline"


@contextmanager
def environment(changes: Mapping[str, str | None]) -> Iterator[None]:
    def apply(values: Mapping[str, str | None]) -> None:
        for variable, value in values.items():
            os.environ.pop(variable, None)
            os.environ.update({variable: value} if value is not None else {})

    before = {variable: os.getenv(variable) for variable in changes}
    apply(changes)
    try:
        yield
    finally:
        apply(before)
