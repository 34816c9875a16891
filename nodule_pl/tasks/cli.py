"""The command line: Hydra composes a config, and the task that it names runs."""

import io
import os
import sys
import traceback
from importlib import import_module
from pathlib import Path

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

from nodule_pl.errors import InputError
from nodule_pl.tasks.arguments import for_hydra
from nodule_pl.tasks.config import read_config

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
    try:
        hydra.main(str(CONF), "config", version_base="1.3")(run_job)()
    except JobFailedError:
        sys.exit("Not every job finished. Run the same command again to retry the others.")
    except (HydraException, OmegaConfBaseException, OSError) as error:
        reason = str(error).split("Config search path")[0].split("To append to your config")[0]
        sys.exit(f"Error: {reason.strip()}\nSee `python -m nodule_pl --help` for the settings.")
    except KeyboardInterrupt:
        sys.exit(130)


def run_job(composed: DictConfig) -> None:
    launch = HydraConfig.get()
    sweeping = launch.mode == RunMode.MULTIRUN
    if "basic" not in launch.launcher["_target_"]:
        # Jobs may share cores, where a thread that spins while it waits starves the others.
        os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        config = read_config(composed, job_number=launch.job.num if sweeping else 0)
        # Imported only now, so that a mistake in the settings does not wait for torch.
        import_module(f"nodule_pl.tasks.{config.task}").run(config)
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
    except Exception:
        traceback.print_exc()
    else:
        return
    if sweeping:
        raise JobFailedError  # Hydra goes on with the other jobs.
    sys.exit(1)
