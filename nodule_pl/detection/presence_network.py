"""The small network behind `presence`. `make presence` rebuilds its weights from LIDC-IDRI."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from nodule_pl.detection.presence import PIXELS, SLICES
from nodule_pl.detection.unet import trained
from nodule_pl.scans.sampling import AIR_HU

WEIGHTS = Path(__file__).with_name("presence.pt")
# One shows faint ground glass, and the other everything up to soft tissue.
WINDOWS_HU = [(-1000, -500), (-1000, 200)]


class PresenceNetwork(nn.Module):
    """A 2D network that takes a view's slices as channels, and gives one logit."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *_block(SLICES * (len(WINDOWS_HU) + 1), 32, stride=1),
            *_block(32, 48, stride=2),
            *_block(48, 48, stride=1),
            *_block(48, 64, stride=2),
            *_block(64, 64, stride=2),
            nn.Flatten(),
            nn.Dropout(0.2),
            nn.Linear(64 * (PIXELS // 8) ** 2, 1),
        )

    def forward(self, hu: Tensor) -> Tensor:
        windows = [((hu - low) / (high - low)).clamp(0, 1) for low, high in WINDOWS_HU]
        within_scan = (hu >= AIR_HU).float()
        channels = torch.cat([*windows, within_scan], dim=1)
        return self.layers(channels.contiguous(memory_format=torch.channels_last))[:, 0]


@torch.inference_mode()
def nodule_probabilities(views: NDArray[np.float32]) -> NDArray[np.float32]:
    """From 0 to 1 for each view, averaged over four of its mirror images."""
    hu = torch.from_numpy(views)
    mirrored = torch.cat([hu, hu.flip(1, 2), hu.flip(2, 3), hu.flip(1, 3)])
    network = trained(PresenceNetwork, WEIGHTS, torch.device("cpu"))
    return network(mirrored).view(4, -1).mean(dim=0).sigmoid().numpy()


def _block(inputs: int, outputs: int, *, stride: int) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]
