"""A run in W&B, with settings and metrics and nothing else. It needs no Lightning.

W&B's environment variables hold here as they do elsewhere, but they send nothing online.
"""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.training.settings import Mode, WandbSettings

if TYPE_CHECKING:
    from wandb import Run

PRIVATE = ("text.lexicon", "label_set", "sources", "labeller")
# By default W&B also records the console, the command line, the host, the user and the code.
RECORD_NOTHING_ELSE: dict[str, Any] = {
    "console": "off",
    "host": "nodule_pl",
    "disable_git": True,
    "disable_code": True,
    "save_code": False,
    "disable_job_creation": True,
    "x_disable_meta": True,
    "x_disable_stats": True,
    "x_disable_machine_info": True,
    "x_save_requirements": False,
}
# These describe one run, as an agent sets them. Only the job that was asked for may take them.
ONE_RUNS_VARIABLES = [
    *["WANDB_RUN_ID", "WANDB_NAME", "WANDB_RESUME"],
    *["WANDB_SWEEP_ID", "WANDB_SWEEP_PARAM_PATH"],
]


@contextmanager
def wandb_run(
    settings: WandbSettings,
    folder: Path,
    *,
    group: str,
    job_type: str,
    config: Mapping[str, Any],
    name: str | None = None,
) -> Iterator["Run"]:
    defaults = {
        "WANDB_SILENT": "true",
        "WANDB_DIR": str(folder.resolve()),
        # Its service would otherwise keep logs and staged tables in the home folder.
        "WANDB_CACHE_DIR": str(folder.resolve() / "wandb"),
        "WANDB_DATA_DIR": str(folder.resolve() / "wandb"),
        "WANDB_NAME": name or folder.name,
        "WANDB_RUN_GROUP": group,
        "WANDB_JOB_TYPE": job_type,
    }
    unset = {variable: value for variable, value in defaults.items() if not os.getenv(variable)}
    mode = _chosen_mode(settings)
    # Even an offline run would otherwise send error reports and usage figures.
    fixed = {"WANDB_ERROR_REPORTING": "false", "WANDB_MODE": mode}
    with _environment(unset | fixed), _open_run(settings, mode, folder, config) as run:
        yield run


@contextmanager
def _open_run(
    settings: WandbSettings, mode: Mode, folder: Path, config: Mapping[str, Any]
) -> Iterator["Run"]:
    import wandb

    folder.mkdir(parents=True, exist_ok=True)
    for earlier_attempt in folder.glob("wandb/offline-run-*"):
        shutil.rmtree(earlier_attempt)
    try:
        wandb.teardown()  # W&B reads its variables once after this.
        run = wandb.init(
            mode=mode,
            project=settings.project,
            entity=settings.entity,
            config=flattened(config),
            settings=wandb.Settings(**RECORD_NOTHING_ELSE),
        )
    except wandb.Error as error:
        raise InputError(
            f"W&B did not start: {error} Run `wandb login`, or set wandb.mode=offline."
        ) from error
    run.define_metric("train/*", step_metric="epoch")
    run.define_metric("val/*", step_metric="epoch")
    try:
        yield run
    except BaseException:
        # The signal that stops a job also stops W&B's service. Its error must not hide ours.
        with suppress(Exception):
            run.finish(exit_code=1)
        with suppress(Exception):
            wandb.teardown()
        raise
    run.finish(exit_code=0)
    wandb.teardown()


def flattened(config: Mapping[str, Any]) -> dict[str, Any]:
    """Without the user's lexicon, label set and labeller, whose words may come from reports."""
    flat = pd.json_normalize(dict(config)).to_dict("records")[0]
    return {name: value for name, value in flat.items() if not name.startswith(PRIVATE)}


def apart_from_the_named_run() -> AbstractContextManager[None]:
    """Runs that are opened in here get ids of their own."""
    return _environment(dict.fromkeys(ONE_RUNS_VARIABLES))


def _chosen_mode(settings: WandbSettings) -> Mode:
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
def _environment(changes: Mapping[str, str | None]) -> Iterator[None]:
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
