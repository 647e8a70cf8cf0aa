from types import SimpleNamespace

import numpy as np
import pytest
import torch

from crownwise.engine.jobs import SHIPPED_MODELS
from crownwise.models.shipped.hardening import Hardening
from crownwise.models.shipped.surveying import Surveying, plot_by_plot
from crownwise.models.shipped.windows import in_windows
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


@pytest.mark.parametrize("size", [(64, 64), (40, 152), (200, 96)])
def test_windows_add_up_to_the_whole(size):
    images = torch.rand(2, 3, *size, generator=torch.Generator().manual_seed(0))
    look = torch.nn.AvgPool2d(4)
    torch.testing.assert_close(in_windows(look, images, 64, 48), look(images))


def test_the_anchor_sees_plots_in_black_margins_and_answers_in_place():
    def anchor(plots):
        assert not plots[..., :32, :].any()
        assert not plots[..., -32:].any()
        return plots[..., ::4, ::4].float()

    survey = torch.randint(1, 255, (1, 3, 704, 704), generator=torch.Generator().manual_seed(0))
    torch.testing.assert_close(plot_by_plot(anchor)(survey), survey[..., ::4, ::4].float())


def test_a_detector_that_heeds_black_margins_has_more_to_learn(labelled):
    network = load_model(SHIPPED_MODELS["fast"]).network.eval()
    views = torch.from_numpy(labelled.seasons[0][:704, :704]).permute(2, 0, 1).repeat(1, 2, 1, 1)
    lesson = Surveying(None, Hardening(network, None))
    batch = True, (views, torch.zeros(1, 176, 176, dtype=torch.bool))
    steady = lesson.loss(network, batch).item()
    network.backbone.register_forward_hook(
        lambda _, given, out: [level * (1 + (given[0] < -1.9).float().mean()) for level in out]
    )
    assert lesson.loss(network, batch).item() > 3 * steady
