"""The papers' YOLO backbones and necks. `width` is the channel count at stride 4."""

from __future__ import annotations

from collections.abc import Sequence

from torch import Tensor, nn

from ..blocks.attention import SimAm, c2psa
from ..blocks.convolution import (
    c2f,
    c3,
    c3k2,
    conv,
    d_sim_sppf,
    elan,
    mp_conv,
    penta_conv,
    sppcspc,
    sppf,
)
from ..blocks.fusion import SpectralFusion
from .base import Blueprint
from .pyramid import PathAggregation, PyramidNetwork


class Stages(nn.Module):
    """Runs its stages in turn, and gives the maps of the last `levels`."""

    def __init__(self, stages: Sequence[Sequence[nn.Module]], levels: int = 3) -> None:
        super().__init__()
        self.stages, self.levels = nn.ModuleList(nn.Sequential(*stage) for stage in stages), levels

    def forward(self, features: Tensor) -> list[Tensor]:
        maps = [features]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        return maps[-self.levels :]


def _strided(widths: Sequence[int]) -> list[nn.Module]:
    return [conv(width, width, 3, 2) for width in widths[:-1]]


def yolov8(blueprint: Blueprint, width: int, stem: nn.Module) -> PyramidNetwork:
    """`stem` gives half of `width` at stride 2. A width of 64 is YOLOv8s, and 32 YOLOv8n."""
    widths = [width * 2**level for level in range(4)]
    stages = [
        [conv(own // 2, own, 3, 2), c2f(own, own, depth, True)]
        for own, depth in zip(widths, (1, 2, 2, 1))
    ]
    stages[-1].append(sppf(widths[-1]))
    neck = PathAggregation(
        widths[1:], widths[1:], lambda a, b: c2f(a, b, 1, False), _strided(widths[1:])
    )
    return PyramidNetwork(blueprint, Stages([[stem], *stages]), neck)


def yolo11n(blueprint: Blueprint) -> PyramidNetwork:
    stages = [
        [conv(3, 16, 3, 2), conv(16, 32, 3, 2), c3k2(32, 64, False, squeeze=4)],
        [conv(64, 64, 3, 2), c3k2(64, 128, False, squeeze=4)],
        [conv(128, 128, 3, 2), c3k2(128, 128, True)],
        [conv(128, 256, 3, 2), c3k2(256, 256, True), sppf(256), c2psa(256)],
    ]
    widths = [64, 128, 256]
    neck = PathAggregation(
        [128, 128, 256], widths, lambda a, b: c3k2(a, b, b == widths[-1]), _strided(widths)
    )
    return PyramidNetwork(blueprint, Stages(stages), neck, light_head=True)


def crown_width_yolov7(blueprint: Blueprint, width: int) -> PyramidNetwork:
    """YOLOv7 with C3 for its first, last and neck ELANs, and SimAM in the neck. 128 is full size."""
    w = width
    stem = (
        conv(3, w // 4, 3),
        conv(w // 4, w // 2, 3, 2),
        conv(w // 2, w // 2, 3),
        conv(w // 2, w, 3, 2),
    )
    stages = [
        [*stem, c3(w, w, 3), conv(w, 2 * w)],
        [mp_conv(2 * w, 2 * w), elan(2 * w, 4 * w, w)],
        [mp_conv(4 * w, 4 * w), elan(4 * w, 8 * w, 2 * w)],
        [mp_conv(8 * w, 8 * w), c3(8 * w, 8 * w, 1), conv(8 * w, 8 * w), sppcspc(8 * w, 4 * w)],
    ]
    shrinks = mp_conv(w, w, SimAm()), mp_conv(2 * w, 2 * w)
    neck = PathAggregation(
        [4 * w, 8 * w, 4 * w], [w, 2 * w, 4 * w], lambda a, b: c3(a, b, 3, False), shrinks
    )
    return PyramidNetwork(blueprint, Stages(stages), neck)


def _elan1(inputs: int, outputs: int) -> nn.Module:
    """ELAN with a third tap, and so more channels to gather."""
    return elan(inputs, outputs, outputs // 4, taps=3)


class _DualBackbone(nn.Module):
    """A colour and an infrared branch of PentaConv, ELAN1 and MEConv, fused at four scales."""

    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        self.colour, self.infrared = (self._branch(bands, widths) for bands in (3, 1))
        self.fusions = nn.ModuleList(map(SpectralFusion, widths))
        self.pool = d_sim_sppf(widths[-1], widths[-1])

    @staticmethod
    def _branch(bands: int, widths: Sequence[int]) -> Stages:
        first = [penta_conv(bands, widths[0]), _elan1(widths[0], widths[0])]
        me_convs = [[_elan1(a, a), mp_conv(a, b)] for a, b in zip(widths, widths[1:])]
        return Stages([first, *me_convs], len(widths))

    def forward(self, images: Tensor) -> list[Tensor]:
        pairs = zip(self.colour(images[:, :3]), self.infrared(images[:, 3:]))
        *finer, coarsest = (fuse(*pair) for fuse, pair in zip(self.fusions, pairs))
        return [*finer, self.pool(coarsest)]


def dual_yolov7(blueprint: Blueprint, width: int) -> PyramidNetwork:
    widths = [width * 2**level for level in range(4)]
    neck = PathAggregation(widths, widths, _elan1, [mp_conv(own, own) for own in widths[:-1]])
    return PyramidNetwork(blueprint, _DualBackbone(widths), neck)
