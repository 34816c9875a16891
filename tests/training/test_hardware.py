from unittest.mock import patch

import pytest
import torch
from pytorch_lightning.accelerators import CUDAAccelerator, MPSAccelerator

from nodule_pl.errors import InputError
from nodule_pl.training.hardware import choose_hardware
from nodule_pl.training.trainer import build_trainer

PYPI_KERNELS = ["sm_75", "sm_80", "sm_86", "sm_90", "sm_100", "sm_120", "compute_120"]


def gpus_of(capabilities, kernels=PYPI_KERNELS):
    return patch.multiple(
        torch.cuda,
        is_available=lambda: True,
        device_count=lambda: len(capabilities),
        get_device_capability=lambda gpu: capabilities[gpu],
        get_device_name=lambda gpu: "Card",
        get_arch_list=lambda: kernels,
    )


@pytest.fixture
def four_gpus(tmp_path):
    with gpus_of([(8, 0)] * 4), patch("tempfile.tempdir", str(tmp_path)):
        yield


@pytest.mark.parametrize(
    ("wanted", "native", "precision"),
    [
        ("auto", True, "bf16-mixed"),
        ("auto", False, "32-true"),
        ("auto_gpu", True, "32-true"),
        (16, False, "bf16-mixed"),
    ],
)
def test_precision_follows_the_processor(monkeypatch, wanted, native, precision):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": native})
    assert choose_hardware({"accelerator": "cpu", "precision": wanted}).precision == precision


@pytest.mark.parametrize("seen_by_lightning", [MPSAccelerator, CUDAAccelerator])
def test_a_mac_or_a_driver_that_is_too_old_gets_the_cpu(monkeypatch, seen_by_lightning):
    monkeypatch.setattr(seen_by_lightning, "is_available", staticmethod(lambda: True))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    options = {"accelerator": "auto", "devices": 1}
    assert build_trainer(options, choose_hardware(options)).strategy.root_device.type == "cpu"
    with pytest.raises(InputError, match="which torch to install"):
        choose_hardware({"accelerator": "gpu"})


@pytest.mark.usefixtures("four_gpus")
@pytest.mark.parametrize(
    ("devices", "used"), [("2,3", [2, 3]), ([3], [3]), ("1,", [1]), (2, [0, 1]), (-1, [0, 1, 2, 3])]
)
def test_training_and_scoring_stay_on_the_gpus_that_were_named(devices, used):
    with choose_hardware({"devices": devices}).claimed() as hardware:
        assert (hardware.trainer_options()["devices"], hardware.device.index) == (used, used[0])


@pytest.mark.usefixtures("four_gpus")
@pytest.mark.parametrize("devices", [5, [4], 0, "two", []])
def test_gpus_that_are_not_there_are_refused(devices):
    with pytest.raises(InputError, match=r"trainer\.devices"):
        choose_hardware({"devices": devices})


@pytest.mark.usefixtures("four_gpus")
def test_a_job_takes_a_gpu_that_is_free_and_shares_only_when_none_is():
    hardware = choose_hardware({})
    with hardware.claimed() as long_job:
        for _ in range(3):
            with hardware.claimed() as short_job:
                assert (long_job.gpus, short_job.gpus) == ((0,), (1,))
        with choose_hardware({"devices": 3}).claimed() as wide, hardware.claimed() as fifth:
            assert (wide.gpus, fifth.gpus) == ((1, 2, 3), (0,))


@pytest.mark.parametrize(
    ("capability", "kernels", "remedy"),
    [
        ((7, 0), PYPI_KERNELS, "cu126"),
        ((6, 1), PYPI_KERNELS, "cu126"),
        ((12, 0), ["sm_70", "sm_90"], "newer CUDA"),
        ((8, 0), ["sm_86"], "cu126"),
    ],
)
def test_a_gpu_that_torch_has_no_kernels_for_is_skipped(capability, kernels, remedy):
    with gpus_of([capability], kernels):
        with choose_hardware({}).claimed() as hardware:
            assert hardware.device.type == "cpu"
            assert remedy in hardware.describe()
        for named in ({"accelerator": "gpu"}, {"devices": [0]}):
            with pytest.raises(InputError, match=remedy):
                choose_hardware(named)


@pytest.mark.parametrize(
    ("kernels", "usable"),
    [(PYPI_KERNELS, (1, 2, 3)), (["sm_70", "sm_90a"], (0, 2)), (["gfx90a"], (0, 1, 2, 3))],
)
def test_the_other_gpus_of_such_a_machine_are_used(kernels, usable):
    with gpus_of([(7, 0), (8, 9), (9, 0), (13, 0)], kernels):
        hardware = choose_hardware({"devices": "auto"})
    assert (hardware.devices, hardware.gpus) == (len(usable), usable)


@pytest.mark.usefixtures("four_gpus")
@pytest.mark.parametrize("strategy", ["auto", "ddp_spawn_find_unused_parameters_true"])
@pytest.mark.parametrize(("has_nccl", "backend"), [(False, "gloo"), (True, None)])
def test_two_gpus_need_no_nccl_which_windows_lacks(monkeypatch, strategy, has_nccl, backend):
    monkeypatch.setattr(torch.distributed, "is_nccl_available", lambda: has_nccl)
    monkeypatch.setattr(CUDAAccelerator, "is_available", staticmethod(lambda: True))
    monkeypatch.setattr(CUDAAccelerator, "parse_devices", staticmethod(list))
    options = {"devices": 2, "strategy": strategy}
    trainer = build_trainer(options, choose_hardware(options))
    assert trainer.strategy.process_group_backend == backend
    assert not trainer.strategy.launcher.is_interactive_compatible


@pytest.mark.parametrize("theirs", ["ieee", "tf32"])
def test_a_callers_convolution_precision_is_overruled_and_put_back(theirs):
    convolutions = torch.backends.cudnn.conv
    usual, convolutions.fp32_precision = convolutions.fp32_precision, theirs
    try:
        with choose_hardware({"accelerator": "cpu"}).claimed():
            assert convolutions.fp32_precision == "ieee"
        assert convolutions.fp32_precision == theirs
    finally:
        convolutions.fp32_precision = usual
