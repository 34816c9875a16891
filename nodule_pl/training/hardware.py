"""The device and the precision of a run, which are chosen here and nowhere else."""

import ctypes
import os
import platform
import re
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout
from torch import cuda

from nodule_pl.console import say
from nodule_pl.errors import InputError
from nodule_pl.parallel import ITK_THREADS, default_threads
from nodule_pl.storage import digest
from nodule_pl.training.quiet import quieten_libraries

# Parameters of glibc's mallopt.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
GPU = "cuda"
FULL, BF16, FP16 = "32-true", "bf16-mixed", "16-mixed"
PRECISIONS = {"32": FULL, FULL: FULL, "bf16": BF16, BF16: BF16, "16": FP16, FP16: FP16}
NO_GPU = "torch finds no CUDA GPU that it can use. docs/hardware.md says which torch to install."


@dataclass(frozen=True)
class Hardware:
    """A run takes `devices` of the `gpus` that it is allowed. With none, it runs on the CPU.

    `skipped` says why any GPU that is there cannot be used.
    """

    precision: str = FULL
    devices: int = 1
    gpus: tuple[int, ...] = ()
    skipped: tuple[str, ...] = ()

    @property
    def device(self) -> torch.device:
        """Where work that is not spread out goes."""
        return torch.device(GPU, self.gpus[0]) if self.gpus else torch.device("cpu")

    @property
    def name(self) -> str:
        if not self.gpus:
            return "cpu" if self.devices == 1 else f"cpu, in {self.devices} processes"
        return ", ".join(
            f"cuda:{gpu} ({cuda.get_device_name(gpu)})" for gpu in self.gpus[: self.devices]
        )

    def describe(self) -> str:
        return "\n".join([*self.skipped, f"Device {self.name}, precision {self.precision}."])

    def trainer_options(self) -> dict[str, Any]:
        """Left to itself, Lightning would take a Mac's GPU, or one whose driver is too old."""
        return {
            "accelerator": "cuda" if self.gpus else "cpu",
            "devices": list(self.gpus[: self.devices]) or self.devices,
            "precision": self.precision,
        }

    @contextmanager
    def claimed(self) -> Iterator["Hardware"]:
        """Narrowed to those of the GPUs on which the fewest of this user's other jobs run."""
        with ExitStack() as held:
            held.enter_context(true_fp32())
            taken: list[int] = []
            for turn in count():
                for gpu in self.gpus:
                    if len(taken) < self.devices and gpu not in taken:
                        with suppress(Timeout):
                            held.enter_context(_gpu_lock(gpu, turn))
                            taken.append(gpu)
                if len(taken) == min(self.devices, len(self.gpus)):
                    break
            yield replace(self, gpus=tuple(taken))


ONE_CPU = Hardware()


def choose_hardware(trainer: Mapping[str, Any]) -> Hardware:
    """From the `accelerator`, `devices` and `precision` among a Trainer's arguments."""
    accelerator = trainer.get("accelerator", "auto")
    if accelerator == "mps":
        raise InputError("A Mac's GPU gives wrong gradients here. Leave trainer.accelerator out.")
    if accelerator not in ("auto", "cpu", "gpu", "cuda"):
        raise InputError(f"trainer.accelerator={accelerator} is not auto, cpu or cuda.")
    present = cuda.device_count() if accelerator != "cpu" and cuda.is_available() else 0
    faults = {gpu: _lack_of_kernels(gpu) for gpu in range(present)}
    usable = tuple(gpu for gpu, fault in faults.items() if not fault)
    skipped = tuple(filter(None, faults.values()))
    if accelerator in ("gpu", "cuda") and not usable:
        raise InputError(f"trainer.accelerator={accelerator}, but {_what_is_there((), skipped)}")
    devices, gpus = _devices(wanted := trainer.get("devices", 1), usable)
    if not {*gpus} <= {*usable} or 0 < len(gpus) < devices:
        raise InputError(f"trainer.devices={wanted}, but {_what_is_there(usable, skipped)}")
    precision = _precision(trainer.get("precision") or FULL, on_gpu=bool(gpus))
    return Hardware(precision, devices, gpus, skipped)


def prepare_process(threads: int | None) -> None:
    """Fix the thread count, whatever a launcher put in the environment: sums depend on it."""
    quieten_libraries()
    torch.set_num_threads(threads or default_threads())
    os.environ[ITK_THREADS] = str(default_threads())
    if platform.libc_ver()[0] == "glibc":
        # Reuse freed tensors. By default each step returns them, and faults their pages in again.
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 2**25)
        libc.mallopt(M_TRIM_THRESHOLD, 2**30)


@contextmanager
def true_fp32() -> Iterator[None]:
    """By default, cuDNN rounds the inputs of an fp32 convolution to ten bits."""
    convolutions = torch.backends.cudnn.conv  # type: ignore[attr-defined]
    before, convolutions.fp32_precision = convolutions.fp32_precision, "ieee"
    try:
        yield
    finally:
        convolutions.fp32_precision = before


def cpu_has_bf16() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _lack_of_kernels(gpu: int) -> str:
    """Torch calls such a GPU available, and fails only at its first kernel."""
    with warnings.catch_warnings(action="ignore"):  # Its own warning runs to twenty lines.
        major, minor = cuda.get_device_capability(gpu)
    own = 10 * major + minor
    built = re.findall(r"(sm|compute)_(\d+)", " ".join(cuda.get_arch_list()))
    # Machine code serves the later GPUs of its generation, and `compute` code serves all later.
    older = [(kind, int(level)) for kind, level in built if int(level) <= own]
    if not built or any(kind == "compute" or level // 10 == major for kind, level in older):
        return ""
    build = "a build for a newer CUDA" if older else "the cu126 build"
    return (
        f"This torch has no kernels for GPU {gpu} ({cuda.get_device_name(gpu)}). "
        f"To use it, install {build} from pytorch.org: see docs/hardware.md."
    )


def _what_is_there(usable: tuple[int, ...], skipped: tuple[str, ...]) -> str:
    if not (usable or skipped):
        return NO_GPU
    found = f"the GPUs that can be used are {[*usable]}." if usable else "no GPU can be used."
    return " ".join([found, *skipped])


@contextmanager
def scoring_device(trainer: Mapping[str, Any]) -> Iterator[torch.device]:
    """One device, in full precision."""
    with replace(choose_hardware(trainer), devices=1, precision=FULL).claimed() as hardware:
        say(hardware.describe())
        yield hardware.device


def _devices(wanted: object, usable: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    """Lightning's forms: a number of devices, all of them, or a list of GPUs."""
    text = str(wanted).strip("[]() ")
    if text in ("auto", "-1"):
        return max(len(usable), 1), usable
    numbers = [part.strip() for part in text.rstrip(",").split(",")]
    if not all(map(str.isdecimal, numbers)) or wanted in (0, "0"):
        raise InputError(f"trainer.devices={wanted}: give a number, or GPUs such as [2,3].")
    if isinstance(wanted, list | tuple) or "," in text:
        gpus = tuple(dict.fromkeys(map(int, numbers)))
        return len(gpus), gpus
    return int(text), usable


def _precision(wanted: object, *, on_gpu: bool) -> str:
    """`auto` is mixed where the hardware has instructions for it, and `auto_gpu` on a GPU only."""
    if wanted in ("auto", "auto_gpu"):
        if on_gpu:
            return BF16 if cuda.is_bf16_supported(including_emulation=False) else FP16
        return BF16 if wanted == "auto" and cpu_has_bf16() else FULL
    if (precision := PRECISIONS.get(str(wanted))) is None:
        raise InputError(
            f"trainer.precision={wanted} cannot be used, since weights stay in fp32. "
            f"Name {FULL}, {BF16}, {FP16}, auto or auto_gpu."
        )
    return BF16 if precision == FP16 and not on_gpu else precision


def _gpu_lock(gpu: int, turn: int) -> FileLock:
    """Named by the machine's own number for the GPU, which jobs may see under other numbers."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES", "").split(",")
    card = visible[gpu].strip() if any(visible) and gpu < len(visible) else str(gpu)
    name = digest(str(Path.home()), platform.node(), card, turn)[:16]
    return FileLock(Path(tempfile.gettempdir(), f"nodule_pl-gpu-{name}.lock"), blocking=False)
