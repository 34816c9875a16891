from unittest.mock import patch

import pytest
import torch
from pytorch_lightning.accelerators import CUDAAccelerator, MPSAccelerator

from nodule_pl.errors import InputError
from nodule_pl.training.hardware import choose_hardware
from nodule_pl.training.trainer import build_trainer


@pytest.fixture
def four_gpus(tmp_path):
    found = {"is_available": lambda: True, "device_count": lambda: 4}
    with patch.multiple(torch.cuda, **found), patch("tempfile.tempdir", str(tmp_path)):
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
