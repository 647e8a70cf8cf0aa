"""Convolution blocks of the YOLO family."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor, nn


def conv(
    inputs: int,
    outputs: int,
    size: int = 1,
    stride: int = 1,
    *,
    dilation: int = 1,
    groups: int = 1,
    activation: type[nn.Module] = nn.SiLU,
) -> nn.Sequential:
    padding = dilation * (size // 2)
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, groups, bias=False),
        nn.BatchNorm2d(outputs),
        activation(inplace=True),
    )


def separable(inputs: int, outputs: int, activation: type[nn.Module] = nn.SiLU) -> nn.Sequential:
    depthwise = conv(inputs, inputs, 3, groups=inputs, activation=activation)
    return nn.Sequential(depthwise, conv(inputs, outputs, activation=activation))


class Residual(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        change = features
        for layer in self:
            change = layer(change)
        return features + change


class Parallel(nn.Module):
    """Concatenates what its branches make of one input."""

    def __init__(self, *branches: nn.Module) -> None:
        super().__init__()
        self.branches = nn.ModuleList(branches)

    def forward(self, features: Tensor) -> Tensor:
        return torch.cat([branch(features) for branch in self.branches], dim=1)


class Cascade(nn.Module):
    """Concatenates its input with the result after each step."""

    def __init__(self, steps: Sequence[nn.Module]) -> None:
        super().__init__()
        self.steps = nn.ModuleList(steps)

    def forward(self, features: Tensor) -> Tensor:
        taps = [features]
        for step in self.steps:
            taps.append(step(taps[-1]))
        return torch.cat(taps, dim=1)


def bottleneck(channels: int, shortcut: bool = True, first: int = 3, squeeze: int = 1) -> nn.Module:
    hidden = channels // squeeze
    layers = conv(channels, hidden, first), conv(hidden, channels, 3)
    return Residual(*layers) if shortcut else nn.Sequential(*layers)


def aggregation(inputs: int, outputs: int, hidden: int, steps: Sequence[nn.Module]) -> nn.Module:
    """A bypass beside a tapped cascade: the shape of C2f, C3k2 and ELAN.

    Two convolutions stand where YOLOv8 splits one in half. They compute the same, and can be pruned.
    """
    paths = Parallel(conv(inputs, hidden), nn.Sequential(conv(inputs, hidden), Cascade(steps)))
    return nn.Sequential(paths, conv((2 + len(steps)) * hidden, outputs))


def cross_stage(inputs: int, outputs: int, steps: Sequence[nn.Module]) -> nn.Module:
    """A bypass beside a plain stack, each of half the output's width."""
    half = outputs // 2
    paths = Parallel(conv(inputs, half), nn.Sequential(conv(inputs, half), *steps))
    return nn.Sequential(paths, conv(2 * half, outputs))


def c2f(inputs: int, outputs: int, depth: int, shortcut: bool) -> nn.Module:
    half = outputs // 2
    return aggregation(inputs, outputs, half, [bottleneck(half, shortcut) for _ in range(depth)])


def c3(inputs: int, outputs: int, depth: int, shortcut: bool = True, first: int = 1) -> nn.Module:
    return cross_stage(
        inputs, outputs, [bottleneck(outputs // 2, shortcut, first) for _ in range(depth)]
    )


def c3k2(inputs: int, outputs: int, is_deep: bool, squeeze: int = 2) -> nn.Module:
    hidden = outputs // squeeze
    step = c3(hidden, hidden, 2, first=3) if is_deep else bottleneck(hidden, squeeze=2)
    return aggregation(inputs, outputs, hidden, [step])


def elan(inputs: int, outputs: int, hidden: int, taps: int = 2) -> nn.Module:
    steps = [nn.Sequential(conv(hidden, hidden, 3), conv(hidden, hidden, 3)) for _ in range(taps)]
    return aggregation(inputs, outputs, hidden, steps)


def mp_conv(inputs: int, outputs: int, attention: nn.Module | None = None) -> nn.Module:
    """Halves the map by pooling and by striding. `attention` replaces the 1 × 1 convolution."""
    half = outputs // 2
    strided = (
        (attention, conv(inputs, half, 3, 2))
        if attention
        else (conv(inputs, half), conv(half, half, 3, 2))
    )
    return Parallel(nn.Sequential(nn.MaxPool2d(2), conv(inputs, half)), nn.Sequential(*strided))


def penta_conv(inputs: int, outputs: int) -> nn.Module:
    """Five convolutions, of which the last two each halve the map."""
    fine = max(outputs // 4, 8)
    detail = conv(inputs, fine, 5), conv(fine, fine, 3), conv(fine, fine, 3)
    # A strided 1 × 1 convolution, in two steps: oneDNN's own corrupts memory on few channels.
    halvings = (
        nn.AvgPool2d(1, 2),
        conv(fine, outputs // 2),
        nn.AvgPool2d(1, 2),
        conv(outputs // 2, outputs),
    )
    return nn.Sequential(*detail, *halvings)


def _pooled() -> nn.Module:
    """Three pools of 5 in a row see as far as pools of 5, 9 and 13."""
    return Cascade([nn.MaxPool2d(5, 1, 2) for _ in range(3)])


def sppf(channels: int) -> nn.Module:
    return nn.Sequential(conv(channels, channels // 2), _pooled(), conv(2 * channels, channels))


def d_sim_sppf(inputs: int, outputs: int) -> nn.Module:
    """SPPF with ReLU and depthwise separable convolutions."""
    return nn.Sequential(
        separable(inputs, inputs // 2, nn.ReLU), _pooled(), separable(2 * inputs, outputs, nn.ReLU)
    )


def sppcspc(inputs: int, outputs: int) -> nn.Module:
    before = conv(inputs, outputs), conv(outputs, outputs, 3), conv(outputs, outputs)
    pyramid = nn.Sequential(
        *before, _pooled(), conv(4 * outputs, outputs), conv(outputs, outputs, 3)
    )
    return nn.Sequential(Parallel(pyramid, conv(inputs, outputs)), conv(2 * outputs, outputs))
