"""What a convolution would lose without an input channel, and how its other inputs make up for it.

This is Optimal Brain Surgeon, layer by layer: a channel that the others predict can go for nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from .training import Lesson

RIDGE = 1e-3  # of the mean channel's energy, against fitting the few crops seen
MOST_CELLS = 6000  # sampled from each layer and batch


@dataclass
class Reader:
    """A convolution across channels, with what is known of its inputs and outputs."""

    layer: nn.Conv2d
    precision: Tensor  # the inverse of the inputs' second moments
    sensitivity: Tensor  # of the loss to each output

    def harms(self) -> Tensor:
        """For each input, if it alone went."""
        energy = self.layer.weight.detach().square().sum(dim=(2, 3))
        return self.sensitivity @ energy / self.precision.diag().float()

    def do_without(self, channel: int) -> None:
        """Hands the input's weights to those that predict it. Its own become zero."""
        shares = self.precision[channel] / self.precision[channel, channel]
        weights = self.layer.weight.data
        weights -= weights[:, channel : channel + 1] * shares.float()[:, None, None]
        self.precision.addr_(self.precision[:, channel].clone(), shares, alpha=-1)

    def drop_inputs(self, channels: Sequence[int]) -> None:
        kept = _others(channels, len(self.precision))
        self.precision = self.precision[kept][:, kept]

    def drop_outputs(self, channels: Sequence[int]) -> None:
        self.sensitivity = self.sensitivity[_others(channels, len(self.sensitivity))]


def observe(
    network: nn.Module, lesson: Lesson, batches: int
) -> tuple[dict[nn.Module, Reader], dict[nn.Module, int]]:
    """The readers, and the number of cells that each convolution gives."""
    moments: dict[nn.Conv2d, Any] = {}
    slopes: dict[nn.Conv2d, Any] = {}
    cells: dict[nn.Module, int] = {}

    def watch(layer: nn.Conv2d, inputs: tuple[Tensor], output: Tensor) -> None:
        def note(slope: Tensor) -> None:
            by_map = slope.square().sum(dim=(0, 2, 3))
            # A subcell head makes one map out of four outputs.
            slopes[layer] += by_map.repeat_interleave(layer.out_channels // len(by_map))

        cells[layer] = output.numel() // layer.out_channels
        if layer.groups == 1 and output.requires_grad:
            moments[layer] = moments.get(layer, 0) + _second_moments(inputs[0].detach())
            slopes.setdefault(layer, output.new_zeros(layer.out_channels))
            output.register_hook(note)  # type: ignore[no-untyped-call]

    layers = (layer for layer in network.modules() if isinstance(layer, nn.Conv2d))
    hooks = [layer.register_forward_hook(watch) for layer in layers]
    for seed in range(batches):
        batch = lesson.batch(np.random.default_rng(seed))
        lesson.loss(network, batch).backward()  # type: ignore[no-untyped-call]
    for hook in hooks:
        hook.remove()
    network.zero_grad()
    readers = (Reader(layer, _inverse(moments[layer]), slopes[layer]) for layer in moments)
    return {reader.layer: reader for reader in readers}, cells


def _second_moments(maps: Tensor) -> Tensor:
    rows = maps.movedim(1, -1).flatten(0, 2)
    rows = rows[:: len(rows) // MOST_CELLS | 1]  # An odd step does not keep to a few columns.
    return (rows.T @ rows).double() / len(rows)


def _inverse(moments: Tensor) -> Tensor:
    ridge = RIDGE * moments.diag().mean() + 1e-9
    return (moments + ridge * torch.eye(len(moments))).inverse()


def _others(channels: Sequence[int], count: int) -> list[int]:
    return sorted(set(range(count)) - set(channels))
