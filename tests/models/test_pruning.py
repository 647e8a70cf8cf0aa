import numpy as np
import pytest
import torch

from crownwise.engine.accuracy.matching import Tally
from crownwise.engine.jobs import SHIPPED_MODELS
from crownwise.models.data.scenes import SceneSet
from crownwise.models.pruning import pruned
from crownwise.models.redundancy import observe
from crownwise.models.trained import load_model


class Copies:
    """The third of four input channels is the sum of the first two."""

    def batch(self, rng):
        images = torch.from_numpy(rng.normal(size=(2, 4, 24, 24)).astype(np.float32))
        images[:, 2] = images[:, 0] + images[:, 1]
        return images

    def loss(self, network, batch):
        return network(batch).square().sum()


@pytest.mark.parametrize("size", [1, 3])
def test_an_input_that_others_predict_goes_for_nothing(size):
    torch.manual_seed(size)
    layer, images = torch.nn.Conv2d(4, 5, size), Copies().batch(np.random.default_rng(9))
    before, reader = layer(images).detach(), observe(layer, Copies(), batches=2)[0][layer]
    assert reader.harms()[2] < 0.05 * reader.harms()[3]
    reader.do_without(2)
    assert not layer.weight[:, 2].any()
    torch.testing.assert_close(layer(images), before, atol=0.01, rtol=0)
    assert reader.harms()[0] > 0.05 * reader.harms()[3]  # Now nothing else stands in for it.


@pytest.mark.parametrize("quality", SHIPPED_MODELS)
def test_pruning_keeps_the_crowns_before_any_training(labelled, quality):
    whole = load_model(SHIPPED_MODELS[quality])
    smaller = pruned(whole, 0.15, [SceneSet([labelled])])
    before, after = (
        found.subset(found.scores >= whole.card.threshold)
        for found in (whole.find(labelled, 2), smaller.find(labelled, 2))
    )
    assert smaller.parameters <= 0.85 * whole.parameters
    assert Tally.of_boxes(after.boxes, after.scores, before.boxes).f1 > 0.95
    assert [weights.requires_grad for weights in smaller.network.parameters()] == [
        weights.requires_grad for weights in whole.network.parameters()
    ]
