"""The device and the precision of a run, which are chosen here and nowhere else."""

import ctypes
import os
import platform
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout
from torch import cuda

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
    """A run takes `devices` of the `gpus` that it is allowed. With none, it runs on the CPU."""

    precision: str = FULL
    devices: int = 1
    gpus: tuple[int, ...] = ()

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
        return f"Device {self.name}, precision {self.precision}."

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
    if accelerator in ("gpu", "cuda") and not present:
        raise InputError(f"trainer.accelerator={accelerator}, but {NO_GPU}")
    devices, gpus = _devices(trainer.get("devices", 1), present)
    return Hardware(_precision(trainer.get("precision") or FULL, on_gpu=bool(gpus)), devices, gpus)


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
    before, torch.backends.cudnn.allow_tf32 = torch.backends.cudnn.allow_tf32, False
    try:
        yield
    finally:
        torch.backends.cudnn.allow_tf32 = before


def cpu_has_bf16() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _devices(wanted: object, present: int) -> tuple[int, tuple[int, ...]]:
    """Lightning's forms: a number of devices, all of them, or a list of GPUs."""
    text = str(wanted).strip("[]() ")
    if text in ("auto", "-1"):
        return max(present, 1), tuple(range(present))
    numbers = [part.strip() for part in text.rstrip(",").split(",")]
    if not all(map(str.isdecimal, numbers)) or wanted in (0, "0"):
        raise InputError(f"trainer.devices={wanted}: give a number, or GPUs such as [2,3].")
    if isinstance(wanted, list | tuple) or "," in text:
        gpus = tuple(dict.fromkeys(map(int, numbers)))
        devices, needed = len(gpus), max(gpus) + 1
    else:
        gpus, devices = tuple(range(present)), int(text)
        needed = devices if present else 0
    if needed > present:
        found = f"there are only {present} GPUs, numbered from 0." if present else NO_GPU
        raise InputError(f"trainer.devices={wanted}, but {found}")
    return devices, gpus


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
