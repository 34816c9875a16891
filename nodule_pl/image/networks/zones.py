"""Concentric zones round the nodule's axis: centre, core, rim and surround."""

import torch
from torch import Tensor

# In radii from the axis: where the centre, the core and the rim end.
ZONE_EDGES = (0.35, 0.7, 1.2)
ZONE_SOFTNESS = 0.08
ZONE_COUNT = len(ZONE_EDGES) + 1


def zones_of(radii: Tensor) -> Tensor:
    """From (batch, 1, H, W) distances in radii, (batch, zones, H, W) memberships that sum to 1."""
    inside = torch.sigmoid((radii.new_tensor(ZONE_EDGES).view(-1, 1, 1) - radii) / ZONE_SOFTNESS)
    zones = inside.diff(dim=1, prepend=torch.zeros_like(radii), append=torch.ones_like(radii))
    return zones.clamp(min=1e-6)
