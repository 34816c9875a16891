"""Choices that depend on the machine."""

import ctypes
import platform
from collections.abc import Mapping
from typing import Any

import torch

from nodule_pl.parallel import default_threads

# Parameters of glibc's mallopt.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def prepare_process(threads: int | None) -> None:
    """Fix the thread count, whatever a launcher put in the environment: sums depend on it."""
    torch.set_num_threads(threads or default_threads())
    if platform.libc_ver()[0] == "glibc":
        # Reuse freed tensors. By default each step returns them, and faults their pages in again.
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 2**25)
        libc.mallopt(M_TRIM_THRESHOLD, 2**30)


def choose_device(trainer: Mapping[str, Any]) -> torch.device:
    """The first device that a Trainer with these arguments would use."""
    if (
        trainer.get("accelerator", "auto") not in ("auto", "gpu", "cuda")
        or not torch.cuda.is_available()
    ):
        return torch.device("cpu")
    devices = trainer.get("devices")
    return torch.device("cuda", devices[0] if isinstance(devices, list) else 0)


def on_own_gpu(trainer: Mapping[str, Any], number: int) -> dict[str, Any]:
    """Spread a sweep's one-device jobs over the machine's GPUs."""
    if trainer.get("devices", 1) == 1 and choose_device(trainer).type == "cuda":
        return {**trainer, "devices": [number % torch.cuda.device_count()]}
    return dict(trainer)


def choose_precision(trainer: Mapping[str, Any]) -> str:
    """Mixed precision where the hardware has instructions for it. Elsewhere it is slower.

    With a `precision` of `auto_gpu`, a CPU stays in fp32 even so.
    """
    if choose_device(trainer).type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return "bf16-mixed" if native else "16-mixed"
    return "bf16-mixed" if cpu_has_bf16() and trainer.get("precision") != "auto_gpu" else "32-true"


def cpu_has_bf16() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
