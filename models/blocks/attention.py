"""Attention blocks. All look at the whole tile, so a model with one is tied to its tile size."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from .convolution import Residual, conv, cross_stage

SPACE = (2, 3)
SIMAM_LAMBDA = 1e-4
HEAD_CHANNELS = 64


class FixedWidth(nn.Module):
    """A block that reshapes its channels, so that pruning must leave it alone."""


def _squeeze(channels: int) -> nn.Module:
    hidden = max(channels // 16, 8)
    return nn.Sequential(nn.Conv2d(channels, hidden, 1), nn.ReLU(), nn.Conv2d(hidden, channels, 1))


class SqueezeExcite(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.weigh = _squeeze(channels)

    def forward(self, features: Tensor) -> Tensor:
        return features * torch.sigmoid(self.weigh(features.mean(SPACE, keepdim=True)))


class Cbam(FixedWidth):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.by_channel, self.by_place = _squeeze(channels), nn.Conv2d(2, 1, 7, padding=3)

    def forward(self, features: Tensor) -> Tensor:
        mean, peak = features.mean(SPACE, keepdim=True), features.amax(SPACE, keepdim=True)
        features = features * torch.sigmoid(self.by_channel(mean) + self.by_channel(peak))
        summary = torch.cat([features.mean(1, keepdim=True), features.amax(1, keepdim=True)], dim=1)
        return features * torch.sigmoid(self.by_place(summary))


class SimAm(nn.Module):
    """Weighs each value by how far it stands out from its channel. It has no parameters."""

    def forward(self, features: Tensor) -> Tensor:
        deviation = (features - features.mean(SPACE, keepdim=True)).square()
        variance = deviation.mean(SPACE, keepdim=True)
        return features * torch.sigmoid(deviation / (4 * (variance + SIMAM_LAMBDA)) + 0.5)


class SelfAttention(FixedWidth):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.heads = max(channels // HEAD_CHANNELS, 1)
        self.query, self.key = (
            conv(channels, channels // 2, activation=nn.Identity) for _ in range(2)
        )
        self.value, self.out = (conv(channels, channels, activation=nn.Identity) for _ in range(2))
        self.position = conv(channels, channels, 3, groups=channels, activation=nn.Identity)

    def forward(self, features: Tensor) -> Tensor:
        def by_head(maps: Tensor) -> Tensor:
            return maps.reshape(maps.shape[0], self.heads, maps.shape[1] // self.heads, -1)

        value, query, key = (
            self.value(features),
            by_head(self.query(features)),
            by_head(self.key(features)),
        )
        weights = (key.transpose(2, 3) @ query * (HEAD_CHANNELS / 2) ** -0.5).softmax(dim=2)
        attended: Tensor = self.out(
            (by_head(value) @ weights).reshape(value.shape) + self.position(value)
        )
        return attended


def c2psa(channels: int) -> nn.Module:
    half = channels // 2
    feed_forward = Residual(conv(half, channels), conv(channels, half, activation=nn.Identity))
    return cross_stage(channels, channels, [Residual(SelfAttention(half)), feed_forward])
