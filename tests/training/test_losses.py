from math import log, nan

import pytest
import torch

from nodule_pl.training.losses import bootstrapping_loss

SCORES = [[0.8, 0.3, 0.9], [0.6, 0.1, 0.2]]
TARGETS = torch.tensor([[1, 1, nan], [0, 0, nan]])
WEIGHTS = torch.tensor([[1, 1, 0], [1, 0.5, 0]])


def test_equation_11_worked_by_hand():
    # The blended targets are 1 and 0.8, then 0.2 and 0.
    first = -log(0.8) - (0.8 * log(0.3) + 0.2 * log(0.7))
    second = -(0.2 * log(0.6) + 0.8 * log(0.4)) - 0.5 * log(0.9)
    loss = bootstrapping_loss(torch.tensor(SCORES).logit(), TARGETS, WEIGHTS, beta=0.8)
    assert loss.item() == pytest.approx((first + second) / 2)


def test_no_gradient_comes_from_unknown_labels_or_through_the_threshold():
    logits = torch.tensor(SCORES).logit().requires_grad_()
    bootstrapping_loss(logits, TARGETS, WEIGHTS, beta=0.8).backward()
    score_minus_target = torch.tensor([[0.8 - 1, 0.3 - 0.8, 0], [0.6 - 0.2, 0.5 * 0.1, 0]])
    torch.testing.assert_close(logits.grad, score_minus_target / 2)
    assert logits.grad[:, 2].tolist() == [0, 0]
