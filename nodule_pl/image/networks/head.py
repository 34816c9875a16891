"""From features to the logits, using what is known about how the classes relate."""

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, softplus

from nodule_pl.labels.lung import OPACITIES

HIDDEN_UNITS = 32
TYPICAL_DIAMETER_MM = 8.6
# Adam moves every weight at about one pace. The few that carry size must get there first.
SIZE_PACE = 10
OUTLINES = ["spiculated", "lobulated"]
# One measure tells most of calcification, so the hundreds of others must earn their say slowly.
CALCIFIED, OTHER_EVIDENCE = "calcification", 0.1


class ClassHead(nn.Module):
    """For each class: a line in the size, plus one in the features, plus a small hidden layer."""

    def __init__(
        self,
        features: int,
        class_names: list[str],
        *,
        dropout: float,
        ordered_opacity: bool,
        shared_outline: float,
        calcium_line: bool,
    ) -> None:
        """The last three apply where the classes include the lung's that they are about."""
        super().__init__()
        self.class_names, classes = class_names, len(class_names)
        self.shared_outline = shared_outline if {*OUTLINES} <= {*class_names} else 0
        ordered_opacity = ordered_opacity and {*OPACITIES} <= {*class_names}
        self.standardise = nn.Sequential(
            nn.BatchNorm1d(features, affine=False), nn.Dropout(dropout)
        )
        self.direct = nn.Linear(features, classes, bias=False)
        nn.init.zeros_(self.direct.weight)
        self.hidden = nn.Sequential(
            nn.Linear(features, HIDDEN_UNITS),
            nn.GELU(),
            nn.Linear(HIDDEN_UNITS, classes, bias=False),
        )
        self.size_line = nn.Parameter(torch.zeros(2, classes))
        self.opacity_gap = nn.Parameter(torch.zeros(())) if ordered_opacity else None
        has_line = calcium_line and CALCIFIED in class_names
        self.calcium_slope = nn.Parameter(torch.zeros(())) if has_line else None

    def forward(self, features: Tensor, size: Tensor, calcium: Tensor) -> Tensor:
        features = self.standardise(features)
        evidence = (self.direct(features) + self.hidden(features)).float()
        seen = dict(zip(self.class_names, evidence.T, strict=True))
        if self.shared_outline:
            # Reports state these rarely, and readers confuse them, so each learns from the other.
            shared = torch.stack([seen[name] for name in OUTLINES]).mean(dim=0)
            seen |= {name: seen[name].lerp(shared, self.shared_outline) for name in OUTLINES}
        if self.calcium_slope is not None:
            line = SIZE_PACE * self.calcium_slope * calcium
            seen[CALCIFIED] = line + OTHER_EVIDENCE * seen[CALCIFIED]
        intercepts, slopes = SIZE_PACE * self.size_line
        summed = torch.stack([*seen.values()], dim=1) + intercepts + slopes * size
        logits = dict(zip(self.class_names, summed.T, strict=True))
        if self.opacity_gap is not None:
            ordered = ordered_logits(logits["solid"], softplus(self.opacity_gap))
            logits |= dict(zip(OPACITIES, ordered, strict=True))
        return torch.stack([*logits.values()], dim=1)


def standard_size(diameter_mm: Tensor) -> Tensor:
    """(batch, 1): the log of the diameter, with a mean near 0 and a deviation near 1."""
    return 2 * (diameter_mm[:, None] / TYPICAL_DIAMETER_MM).log()


def ordered_logits(density: Tensor, gap: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Solid, part-solid and ground glass as three stretches of one scale (proportional odds).

    P(solid) is `sigmoid(density)`, P(ground glass) is `sigmoid(-density - gap)`, and part-solid
    has the rest.
    """
    glass = -density - gap
    between = logsigmoid(-density) + logsigmoid(-glass) + (-torch.expm1(-gap)).log()
    return density, between - torch.logaddexp(logsigmoid(density), logsigmoid(glass)), glass
