"""The loss of both classifiers."""

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits


def bootstrapping_loss(logits: Tensor, targets: Tensor, weights: Tensor, *, beta: float) -> Tensor:
    """Hard-bootstrapping cross-entropy over the known labels (Momoki et al., equation 11).

    The target is `beta * y + (1 - beta) * [p > 0.5]`. Each term is multiplied by its weight,
    summed over classes and averaged over examples. An unknown label has weight 0, so it adds
    neither loss nor gradient. `beta = 1` is plain cross-entropy (equation 10).
    """
    logits = logits.float()
    blended = beta * targets.nan_to_num() + (1 - beta) * (logits > 0).float()
    total = binary_cross_entropy_with_logits(logits, blended, weight=weights, reduction="sum")
    return total / len(logits)
