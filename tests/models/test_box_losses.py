import math

import pytest
import torch

from crownwise.models.box_losses import BOX_LOSSES

# A is 4 × 2 at (2, 1) and B is 2 × 4 at (4, 2). They share 1 × 2 of 14, in a hull of 5 × 4.
A, B = torch.tensor([[0.0, 0, 4, 2]]), torch.tensor([[3.0, 0, 5, 4]])
MISS = 1 - 2 / 14
DISTANCE = (2**2 + 1**2) / (5**2 + 4**2)
V = 4 / math.pi**2 * (math.atan(2) - math.atan(1 / 2)) ** 2
GAMMA = ((2 / 5) ** 2 + (2 / 4) ** 2) / 2
ANGLE = 1 - 2 * math.sin(math.asin(1 / math.sqrt(5)) - math.pi / 4) ** 2
SIOU_DISTANCE = sum(1 - math.exp(-(2 - ANGLE) * share**2) for share in (2 / 5, 1 / 4))
WORKED = {
    "giou": MISS + 6 / 20,
    "ciou": MISS + DISTANCE + V**2 / (MISS + V),
    "ciou-c": MISS + DISTANCE + (V**2 / (MISS + V) + GAMMA**2 / (MISS + GAMMA)) / 2,
    "siou": MISS + (SIOU_DISTANCE + 2 * (1 - math.exp(-2 / 4)) ** 4) / 2,
}


@pytest.mark.parametrize("name", BOX_LOSSES)
def test_worked_values(name):
    assert BOX_LOSSES[name](A, B).item() == pytest.approx(WORKED[name], abs=1e-5)


@pytest.mark.parametrize("name", BOX_LOSSES)
def test_a_perfect_box_costs_nothing_and_has_a_gradient(name):
    box = A.clone().requires_grad_()
    loss = BOX_LOSSES[name](box, A)
    loss.backward()
    assert loss.item() == pytest.approx(0, abs=1e-5)
    assert box.grad.isfinite().all()
