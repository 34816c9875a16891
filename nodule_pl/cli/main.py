"""The command line: Hydra composes a config, and the task that it names runs."""

import io
import os
import signal
import sys
import traceback
from contextlib import nullcontext
from importlib import import_module

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

from nodule_pl.cli.search import check_direction, is_search
from nodule_pl.config.arguments import for_hydra, given_settings
from nodule_pl.config.composing import refuse_unused, short_reason
from nodule_pl.config.config import read_config
from nodule_pl.console import showing
from nodule_pl.errors import InputError
from nodule_pl.parallel import using_threads
from nodule_pl.runs.wandb_run import apart_from_the_named_run
from nodule_pl.settings import CONF
from nodule_pl.storage import explaining_a_full_disk
from nodule_pl.training.quiet import quieten_libraries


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
        sys.exit(
            f"Error: {short_reason(error)}\nSee `python -m nodule_pl --help` for the settings."
        )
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


def run_job(composed: DictConfig) -> float | None:
    launch = HydraConfig.get()
    sweeping = launch.mode == RunMode.MULTIRUN
    try:
        config = read_config(
            composed, launch.runtime.choices, given_settings(launch.overrides.task)
        )
        config = config.model_copy(update={"searching": is_search(launch)})
        check_direction(launch)
        refuse_unused(config)
        if "basic" not in launch.launcher["_target_"] and not sweeping and config.task != "compare":
            raise InputError("hydra/launcher is used only by a sweep. Add -m, or leave it out.")
        if config.searching and (
            config.task != "train" or not (sweeping or "WANDB_SWEEP_ID" in os.environ)
        ):
            raise InputError("A search is a sweep of task=train. Add -m, or leave the sweeper out.")
        # Imported only now, so that a mistake in the settings does not wait for torch.
        task = import_module(f"nodule_pl.tasks.{config.task}")
        apart = apart_from_the_named_run() if sweeping else nullcontext()
        places = f"the output, the cache in {config.cache_dir} or a temporary file"
        with showing(), using_threads(config.threads), apart, explaining_a_full_disk(places):
            quieten_libraries()
            if config.needs_torch:
                from nodule_pl.training.hardware import prepare_process

                prepare_process(config.torch_threads)
            return task.run(config)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
    except OSError as error:
        print(f"Error: {error if error.filename else error.strerror or error}", file=sys.stderr)
    except Exception:
        traceback.print_exc()
    if sweeping:
        raise JobFailedError  # Hydra goes on with the other jobs.
    sys.exit(1)
