"""Removes the channels whose batch-norm scales are smallest."""

from __future__ import annotations

import copy

import numpy as np
import torch_pruning
from torch import nn

from .blocks.attention import FixedWidth
from .trained import Model

CHANNEL_MULTIPLE = 16  # ONNX Runtime's CPU kernels pad to this, so finer steps gain no speed
MOST_OF_A_LAYER = 0.8
ROUNDS = 400  # small steps, so as not to overshoot the ratio


def pruned(model: Model, ratio: float) -> Model:
    """A copy with at least `ratio` fewer parameters, or as near to that as it goes."""
    smaller = copy.deepcopy(model)
    network = smaller.network.eval()
    frozen = {name for name, weights in network.named_parameters() if not weights.requires_grad}
    network.requires_grad_(True)  # Layers are linked through the gradient's graph.
    pruner = torch_pruning.pruner.BasePruner(
        network,
        smaller.as_input(np.zeros((1, 6, 128, 128), np.uint8)),
        torch_pruning.importance.BNScaleImportance(),
        global_pruning=True,
        pruning_ratio=MOST_OF_A_LAYER,
        max_pruning_ratio=MOST_OF_A_LAYER,
        iterative_steps=ROUNDS,
        ignored_layers=_untouchable(network),
        round_to=CHANNEL_MULTIPLE,
    )
    for _ in range(ROUNDS):
        if smaller.parameters > (1 - ratio) * model.parameters:
            pruner.step()
    for name, weights in network.named_parameters():
        weights.requires_grad = name not in frozen
    return smaller


def _untouchable(network: nn.Module) -> list[nn.Module]:
    """Outputs, blocks that reshape channels, and layers too narrow to lose any."""
    convolutions = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
    return [
        *(layer for layer in network.modules() if isinstance(layer, FixedWidth)),
        *(
            layer
            for layer in convolutions
            if layer.out_channels % CHANNEL_MULTIPLE or layer.out_channels <= 2 * CHANNEL_MULTIPLE
        ),
        *(
            layer
            for name, layer in network.named_modules()
            if name.startswith("head") and layer in convolutions and layer.bias is not None
        ),
    ]
