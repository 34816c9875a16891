"""`python -m tests.pretend_gpu ...` is the real command on a machine with two pretend GPUs.

Their tensors compute on the CPU, but refuse to mix with the CPU's or to become NumPy arrays, as
CUDA's do. This says nothing of kernels, autocasting, memory or speed.
"""

import atexit
import os
import warnings
from collections import Counter
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

import torch
from pytorch_lightning.accelerators import CUDAAccelerator
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

from nodule_pl.cli.main import main
from nodule_pl.training import hardware, module

NAME = "pretend"
aten = torch.ops.aten
# CUDA allows these to take tensors of both kinds.
CROSSING = {aten.copy_, aten._to_copy, aten.index, aten.index_put_, aten._index_put_impl_}
operations = Counter()


class OnGpu(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, held):
        tensor = torch.Tensor._make_wrapper_subclass(
            cls,
            held.shape,
            strides=held.stride(),
            storage_offset=held.storage_offset(),
            dtype=held.dtype,
            device=f"{NAME}:0",
        )
        tensor.held = held
        return tensor

    def __repr__(self):
        return f"OnGpu({self.held})"

    def __reduce_ex__(self, protocol):
        return self.held.__reduce_ex__(protocol)

    def tolist(self):
        return self.held.tolist()

    @classmethod
    def __torch_dispatch__(cls, operation, types, arguments=(), options=None):
        options = dict(options or {})
        tensors = [leaf for leaf in tree_leaves((arguments, options)) if torch.is_tensor(leaf)]
        strays = [tensor for tensor in tensors if not isinstance(tensor, cls) and tensor.dim()]
        if strays and operation.overloadpacket not in CROSSING:
            raise RuntimeError(f"{operation} was given tensors on two devices.")
        operations["convolution"] += operation.__name__.startswith("conv")
        leaving = torch.device(options.get("device") or NAME).type == "cpu"
        if "device" in options:
            options["device"] = torch.device("cpu")
        held = tree_map(
            lambda leaf: leaf.held if isinstance(leaf, cls) else leaf, (arguments, options)
        )
        result = ON_CPU.get(operation, operation)(*held[0], **held[1])
        if operation._schema.is_mutable and operation._schema.returns[:1]:
            return options.get("out", arguments[0])
        if leaving or result is None:
            return result
        return tree_map(lambda leaf: cls(leaf) if torch.is_tensor(leaf) else leaf, result)


def convolution_backward(gradient, image, weight, *shape):
    *layout, wanted = shape
    return aten.convolution_backward(gradient, image, weight, [len(weight)], *layout, wanted)


# Torch sends these to any backend that it does not know.
ON_CPU = {
    aten.convolution_overrideable.default: aten.convolution,
    aten.convolution_backward_overrideable.default: convolution_backward,
}


class Arrivals(TorchFunctionMode):
    """Makes on the CPU whatever is asked for on the GPU, and then wraps it."""

    def __torch_function__(self, function, types, arguments=(), options=None):
        options = options or {}
        if function is torch.Tensor.to and not isinstance(arguments[0], OnGpu):
            if _is_gpu(options.get("device", arguments[1] if len(arguments) > 1 else None)):
                moved = arguments[0].detach().clone()
                return OnGpu(moved.to(options.get("dtype") or moved.dtype))
        elif _is_gpu(options.get("device")) and function not in (
            torch.Tensor.to,
            torch._C._nn._parse_to,
        ):
            return _made_on_cpu(function, *arguments, **options)
        elif function is torch.Tensor.new_tensor and isinstance(arguments[0], OnGpu):
            return OnGpu(arguments[0].held.new_tensor(*arguments[1:], **options))
        return function(*arguments, **options)


class CpuGenerator(torch.Generator):
    def __new__(cls, device="cpu"):
        return super().__new__(cls)

    def __init__(self, device="cpu"):
        pass


def _made_on_cpu(factory, *arguments, **options):
    return OnGpu(factory(*arguments, **options | {"device": torch.device("cpu")}))


def _is_gpu(device):
    return str(device).startswith(NAME) if isinstance(device, str | torch.device) else False


def stop_in_epoch(number):
    start = module.MultiLabelClassifier.on_train_epoch_start

    def start_or_stop(classifier):
        if classifier.device.type == NAME and classifier.current_epoch + 1 == number:
            raise SystemExit(99)
        start(classifier)

    module.MultiLabelClassifier.on_train_epoch_start = start_or_stop


@contextmanager
def pretending():
    _setup_privateuseone_for_python_backend(NAME)
    getattr(torch, NAME).get_amp_supported_dtype = lambda: [torch.bfloat16, torch.float16]
    # What torch's own C++ allocates never passes through `Arrivals`.
    kernels = torch.library.Library("aten", "IMPL")
    for factory in (aten.empty.memory_format, aten.empty_strided.default):
        kernels.impl(factory, partial(_made_on_cpu, factory), "PrivateUse1")
    torch.__future__.set_swap_module_params_on_conversion(True)
    warnings.filterwarnings("ignore", ".*CUDA is not available")
    cuda = {
        "is_available": lambda: True,
        "device_count": lambda: 2,
        "is_bf16_supported": lambda **_: True,
        "get_arch_list": lambda: ["sm_80"],
        "get_device_capability": lambda _: (8, 0),
        "get_device_name": lambda _: "Pretend",
    }
    accelerator = {
        "is_available": staticmethod(lambda: True),
        "parse_devices": staticmethod(list),
        "get_parallel_devices": staticmethod(lambda gpus: [torch.device(NAME, n) for n in gpus]),
        "setup_device": lambda *_: None,
    }
    with (
        patch.object(hardware, "GPU", NAME),
        patch.object(hardware, "cuda", type("cuda", (), cuda)),
        patch.multiple(CUDAAccelerator, **accelerator),
        patch.object(torch, "Generator", CpuGenerator),
        Arrivals(),
    ):
        yield


if __name__ == "__main__":
    atexit.register(lambda: print(f"Convolutions on the GPU: {operations['convolution']}"))
    stop_in_epoch(int(os.environ.get("STOP_IN_EPOCH", "0")))
    with pretending():
        main()
