"""The command line: Hydra composes a config, and the task that it names runs."""

import io
import os
import signal
import sys
import traceback
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

from nodule_pl.cohort.mapping import check_names
from nodule_pl.errors import InputError
from nodule_pl.runs.tracking_variables import apart_from_the_named_run
from nodule_pl.tasks.arguments import for_hydra
from nodule_pl.tasks.config import read_config
from nodule_pl.tasks.relevance import given_settings, refuse_unused

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the configs inside the package. A checkout has them beside it.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"


class JobFailedError(Exception):
    """A job of a sweep failed, and has already said why."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal may lack some of our characters.
    sys.argv[1:] = for_hydra(sys.argv[1:])
    os.environ["HYDRA_FULL_ERROR"] = "1"  # Hands Hydra's errors to us.
    _share_cores()
    # By default SIGTERM would end the process with its drafts still on disk.
    on_sigterm = signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    try:
        hydra.main(str(CONF), "config", version_base="1.3")(run_job)()
    except JobFailedError:
        sys.exit("Not every job finished. Run the same command again to retry the others.")
    except (HydraException, OmegaConfBaseException, OSError) as error:
        reason = str(error).split("Config search path")[0].split("To append to your config")[0]
        sys.exit(f"Error: {reason.strip()}\nSee `python -m nodule_pl --help` for the settings.")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        signal.signal(signal.SIGTERM, on_sigterm)


def _share_cores() -> None:
    """On a busy machine, a thread that spins while it waits starves the one that it waits for.

    OpenMP reads these when torch is imported. The brief spin keeps most of a quiet machine's speed.
    """
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ["OMP_WAIT_POLICY"] = "PASSIVE"
        os.environ.setdefault("GOMP_SPINCOUNT", "300")


def run_job(composed: DictConfig) -> None:
    launch = HydraConfig.get()
    sweeping = launch.mode == RunMode.MULTIRUN
    try:
        # A config group of the user's own is no setting: it only holds some.
        groups = {*launch.runtime.choices} - {*composed}
        given = [name for name in given_settings(launch.overrides.task) if name not in groups]
        config = read_config(composed, given)
        refuse_unused(config)
        if "basic" not in launch.launcher["_target_"] and not sweeping and config.task != "compare":
            raise InputError("hydra/launcher is used only by a sweep. Add -m, or leave it out.")
        check_names(config.data, also=config.compare.by)
        # Imported only now, so that a mistake in the settings does not wait for torch.
        task = import_module(f"nodule_pl.tasks.{config.task}")
        with apart_from_the_named_run() if sweeping else nullcontext():
            task.run(config)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
    except OSError as error:
        print(f"Error: {error if error.filename else error.strerror or error}", file=sys.stderr)
    except Exception:
        traceback.print_exc()
    else:
        return
    if sweeping:
        raise JobFailedError  # Hydra goes on with the other jobs.
    sys.exit(1)
