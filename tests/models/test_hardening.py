from types import SimpleNamespace

import numpy as np
import pytest
import torch

from crownwise.engine.jobs import SHIPPED_MODELS
from crownwise.models.shipped.hardening import Hardening
from crownwise.models.trained import load_model


def test_the_cells_called_treeless_are_those_that_lost_their_forest():
    forest = np.zeros((6, 64, 64), np.uint8)
    forest[0::3] = 200  # Made-up ground never has a band at zero.
    forest[:, :8] = 0
    sampler = SimpleNamespace(batch=lambda rng: [SimpleNamespace(image=forest)] * 60)
    images, treeless = Hardening(None, sampler).batch(np.random.default_rng(0))
    red, green, _ = images[:, 3:, 2::4, 2::4].unbind(1)
    assert torch.equal(treeless, (green > 0) | (red == 0))
    assert 0.05 < treeless[:, 2:].float().mean() < 0.35
    assert not forest[1].any()  # The sampler's crop is left as it was.


def test_only_treeless_ground_pulls_a_detector_from_its_anchor(labelled):
    network = load_model(SHIPPED_MODELS["fast"]).network.eval()
    views = torch.from_numpy(labelled.seasons[0][:128, :128]).permute(2, 0, 1).repeat(1, 2, 1, 1)
    lesson, nowhere = Hardening(network, None), torch.zeros(1, 32, 32, dtype=torch.bool)
    assert lesson.loss(network, (views, nowhere)).item() == pytest.approx(0, abs=1e-4)
    lesson.loss(network, (views, ~nowhere)).backward()
    assert (network.head.bias.grad[:4] > 0).all()
