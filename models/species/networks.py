"""Species classifiers that see 27 × 27 pixels.

None pads or strides. Run on a larger image, each gives every pixel what its own patch would get,
at a small part of the cost.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

PATCH_PX = 27
HALO_PX = PATCH_PX // 2
POOLS, POOL_FILTERS = (1, 3, 5, 9, 15), (32, 16, 32, 16, 32)


def _conv(inputs: int, outputs: int, size: int = 3, dilation: int = 1) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, size, dilation=dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _cropped(features: Tensor, margin: int) -> Tensor:
    return features[..., margin:-margin, margin:-margin] if margin else features


class PoolingInception(nn.Module):
    """Max pools of several sizes, each with a 1 × 1 convolution. It takes 7 pixels off each side."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.branches = nn.ModuleList(_conv(inputs, filters, 1) for filters in POOL_FILTERS)

    def forward(self, features: Tensor) -> Tensor:
        results = []
        for before, size, branch in zip((1, *POOLS), POOLS, self.branches):
            for _ in range((size - before) // 2):  # Small pools add up to a large one, for less.
                features = functional.max_pool2d(features, 3, 1)
            results.append(branch(_cropped(features, (POOLS[-1] - size) // 2)))
        return torch.cat(results, dim=1)


class PaperNetwork(nn.Module):
    """Three stages of three convolutions and a max pool, then dense layers of 64 and 8 nodes.

    In CNN-3 an inception module runs beside stages 1 and 2, and another beside stages 2 and 3. In
    a row they would need a patch of 55 pixels.
    """

    def __init__(self, bands: int, classes: int, widths: Sequence[int], inception: bool) -> None:
        super().__init__()
        a, b, c = widths
        extra = sum(POOL_FILTERS) if inception else 0
        self.stages = nn.ModuleList(
            nn.Sequential(_conv(i, o), _conv(o, o), _conv(o, o, last), nn.MaxPool2d(3, 1))
            for i, o, last in ((bands, a, 3), (a, b, 3), (b + extra, c, 1))
        )
        self.inceptions = nn.ModuleList(map(PoolingInception, (bands, a) if inception else ()))
        self.dense = nn.Sequential(
            _conv(c + extra, 64, 5), _conv(64, 8, 1), nn.Conv2d(8, classes, 1)
        )

    def forward(self, image: Tensor) -> Tensor:
        image = image * 4 - 2
        first = self.stages[0](image)
        features = self.stages[1](first)
        if self.inceptions:
            features = torch.cat([features, _cropped(self.inceptions[0](image), 1)], dim=1)
        features = self.stages[2](features)
        if self.inceptions:
            features = torch.cat([features, self.inceptions[1](first)], dim=1)
        logits: Tensor = self.dense(features)
        return logits


class PooledNetwork(nn.Module):
    """Describes each pixel's spectrum and fine texture, and averages that near and far.

    With a few hundred crowns, it has less room than the paper's networks to learn them by heart.
    """

    def __init__(self, bands: int, classes: int, width: int = 32) -> None:
        super().__init__()
        self.standardise = nn.BatchNorm2d(2 * bands, affine=False)
        self.spectrum = nn.Sequential(_conv(2 * bands, 2 * width, 1), _conv(2 * width, width, 1))
        self.texture = nn.Sequential(_conv(2 * bands, width // 2), _conv(width // 2, width // 2))
        self.head = nn.Sequential(
            _conv(3 * width, 2 * width, 1), nn.Dropout2d(0.2), nn.Conv2d(2 * width, classes, 1)
        )

    def forward(self, image: Tensor) -> Tensor:
        # Logarithms turn ratios of bands, which shade leaves alone, into differences.
        image = self.standardise(torch.cat([image, (image + 0.1).log()], dim=1))
        features = torch.cat([self.spectrum(_cropped(image, 2)), self.texture(image)], dim=1)
        near = _averaged(features, 7)
        logits: Tensor = self.head(torch.cat([_cropped(near, 8), _averaged(near, 17)], dim=1))
        return logits


def _averaged(features: Tensor, side: int) -> Tensor:
    return functional.avg_pool2d(functional.avg_pool2d(features, (side, 1), 1), (1, side), 1)


NETWORKS: dict[str, Callable[[int, int], nn.Module]] = {
    "crownwise": PooledNetwork,
    "cnn-1": partial(PaperNetwork, widths=(8, 16, 32), inception=False),
    "cnn-2": partial(PaperNetwork, widths=(32, 16, 8), inception=False),
    "cnn-3": partial(PaperNetwork, widths=(32, 16, 8), inception=True),
}
