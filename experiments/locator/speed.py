"""Time the search of one series beside MONAI's RetinaNet, and the indexing of an export.

python -m experiments.locator.speed SCAN FILES

SCAN, a chest, is written as DICOM of 300 slices of 512 × 512. The export has FILES small slices.
"""

import resource
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import torch
from joblib import Parallel, delayed
from monai.apps.detection.networks.retinanet_network import RetinaNet
from monai.networks.blocks.feature_pyramid_network import FeaturePyramidNetwork, LastLevelMaxPool
from monai.networks.nets import resnet
from torch import nn
from torch.nn import functional

from experiments.dicom_writer import write_series
from nodule_pl.detection.outlining import CPU
from nodule_pl.detection.search import Searcher
from nodule_pl.parallel import default_threads
from nodule_pl.scans.catalogue import catalogues
from nodule_pl.scans.isotropic import isotropic
from nodule_pl.scans.series import Series
from nodule_pl.scans.volumes import open_scan
from nodule_pl.training.hardware import prepare_process

SHAPE = (300, 512, 512)
# Those of MONAI's lung_nodule_ct_detection bundle.
RETINANET_SPACING_MM, RETINANET_WINDOW = np.array([1.25, 0.703125, 0.703125]), (192, 192, 80)


def write_scan(scan: Path, folder: Path) -> np.ndarray:
    hu = isotropic(open_scan(scan)).hu
    z_mm, y_mm, x_mm = np.array(hu.shape) / SHAPE
    resized = functional.interpolate(hu[None, None], SHAPE, mode="trilinear")[0, 0].numpy()
    write_series(folder, resized, np.outer(np.arange(SHAPE[0]), [0, 0, z_mm]), spacing=(x_mm, y_mm))
    return np.array(hu.shape)


def time_search(folder: Path, scratch: Path) -> float:
    times = []
    for repeat in range(3):
        for file in folder.iterdir():
            file.touch()  # So that no header is remembered.
        searcher = Searcher(scratch / f"cache{repeat}", {}, CPU, default_threads())
        series = Series(
            folder, "1.2.3", names=tuple(sorted(file.name for file in folder.iterdir()))
        )
        start = perf_counter()
        assert searcher.search(series).candidates
        times.append(perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"Search and reading: {', '.join(f'{one:.1f}' for one in times)} s; {peak:.2f} GiB")
    return float(np.median(times))


class Pyramid(nn.Module):
    """What MONAI's `resnet_fpn_feature_extractor` builds for that bundle, without torchvision."""

    out_channels = 256

    def __init__(self) -> None:
        super().__init__()
        net = resnet.ResNet(
            resnet.ResNetBottleneck,
            [3, 4, 6, 3],
            resnet.get_inplanes(),
            n_input_channels=1,
            conv1_t_stride=(2, 2, 1),
            conv1_t_size=(7, 7, 7),
        )
        self.first = nn.Sequential(net.conv1, net.bn1, net.act, net.maxpool, net.layer1)
        self.second = net.layer2
        self.fpn = FeaturePyramidNetwork(3, [256, 512], self.out_channels, LastLevelMaxPool(3))

    def forward(self, image):
        return self.fpn({"0": (maps := self.first(image)), "1": self.second(maps)})


@torch.inference_mode()
def time_retinanet(extent_mm: np.ndarray) -> float:
    """One window's forward pass, times the windows that tile the scan with no overlap."""
    network = RetinaNet(3, 1, 3, Pyramid(), size_divisible=[16, 16, 8]).eval()
    times = []
    for _ in range(3):
        start = perf_counter()
        network(torch.randn(1, 1, *RETINANET_WINDOW))
        times.append(perf_counter() - start)
    windows = np.prod(extent_mm / RETINANET_SPACING_MM) / np.prod(RETINANET_WINDOW)
    print(f"RetinaNet: {min(times):.1f} s for each of {windows:.1f} windows")
    return float(min(times) * windows)


def time_index(folder: Path, count: int) -> None:
    first = write_series(
        folder / "export" / "0",
        np.zeros((250, 64, 64)),
        np.outer(np.arange(250), [0, 0, 1]),
        uid="1.2.100000",
    )
    for number in range(1, count // 250):
        (copy := first.with_name(str(number))).mkdir()
        for file in first.iterdir():
            (copy / file.name).write_bytes(
                file.read_bytes().replace(b"1.2.100000", f"1.2.{100000 + number}".encode())
            )
    for attempt in ("Indexing", "Again"):
        start = perf_counter()
        (found,) = catalogues([folder / "export"], folder / "cache").values()
        series = [series for exam in found.exams for series in exam.all_series]
        print(f"{attempt}: {count:,} files in {len(series)} series, {perf_counter() - start:.1f} s")


def main(scan: Path, count: int) -> None:
    prepare_process(None)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        # In another process, so that its memory does not count as the search's.
        (extent_mm,) = Parallel(2)([delayed(write_scan)(scan, scratch / "series")])
        ours = time_search(scratch / "series", scratch)
        theirs = time_retinanet(extent_mm)
        print(f"{theirs:.0f} s against {ours:.1f} s: {theirs / ours:.0f} times")
        shutil.rmtree(scratch / "series")
        time_index(scratch, count)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
