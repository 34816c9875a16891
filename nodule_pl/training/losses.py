"""Losses over partial labels."""

from collections.abc import Callable, Mapping
from typing import Any

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from nodule_pl.components import build, parameters_of
from nodule_pl.errors import InputError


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


class BootstrappingLoss(nn.Module):
    def __init__(self, beta: float = 1.0) -> None:
        super().__init__()
        self.beta = beta

    def forward(self, logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
        return bootstrapping_loss(logits, targets, weights, beta=self.beta)


class OverKnownLabels(nn.Module):
    """Weights the terms of a loss that knows nothing of unknown labels, as above."""

    def __init__(self, terms_of: Callable[[Tensor, Tensor], Tensor]) -> None:
        super().__init__()
        self.terms_of = terms_of

    def forward(self, logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
        terms = self.terms_of(logits.float(), targets.nan_to_num())
        if terms.shape != logits.shape:
            raise InputError(
                f"The loss returns shape {tuple(terms.shape)} for logits of {tuple(logits.shape)}, "
                "so unknown labels would count. Return a term for each, or take `weights`."
            )
        return (terms * weights).sum() / len(logits)


def build_loss(component: Mapping[str, Any]) -> nn.Module:
    loss = build(component, reduction="none")
    takes_weights = "weights" in parameters_of(getattr(loss, "forward", loss))
    return loss if takes_weights else OverKnownLabels(loss)
