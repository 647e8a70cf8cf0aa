"""Losses between paired boxes (n, 4) of left, top, right and bottom."""

from __future__ import annotations

import math
from collections.abc import Callable

import torch
from torch import Tensor

BoxLoss = Callable[[Tensor, Tensor], Tensor]
TINY = 1e-7
SIOU_THETA = 4


class _Pair:
    def __init__(self, a: Tensor, b: Tensor) -> None:
        self.sizes = a[..., 2:] - a[..., :2], b[..., 2:] - b[..., :2]
        self.offset = (b[..., :2] + b[..., 2:] - a[..., :2] - a[..., 2:]) / 2
        self.hull = (
            torch.maximum(a[..., 2:], b[..., 2:]) - torch.minimum(a[..., :2], b[..., :2]) + TINY
        )
        sides = torch.minimum(a[..., 2:], b[..., 2:]) - torch.maximum(a[..., :2], b[..., :2])
        shared = _area(sides.clamp(min=0))
        self.union = _area(self.sizes[0]) + _area(self.sizes[1]) - shared + TINY
        self.iou = shared / self.union

    def distance(self) -> Tensor:
        return self.offset.square().sum(-1) / self.hull.square().sum(-1)

    def aspect(self) -> Tensor:
        a, b = (torch.atan(size[..., 0] / (size[..., 1] + TINY)) for size in self.sizes)
        return self.weighted(4 / math.pi**2 * (a - b).square())

    def weighted(self, penalty: Tensor) -> Tensor:
        """A shape penalty matters more as the overlap improves."""
        return penalty * (penalty / (1 - self.iou + penalty + TINY)).detach()


def _area(sides: Tensor) -> Tensor:
    return sides[..., 0] * sides[..., 1]


def box_iou(a: Tensor, b: Tensor) -> Tensor:
    return _Pair(a, b).iou


def giou_loss(a: Tensor, b: Tensor) -> Tensor:
    pair = _Pair(a, b)
    return 1 - pair.iou + (_area(pair.hull) - pair.union) / _area(pair.hull)


def ciou_loss(a: Tensor, b: Tensor) -> Tensor:
    pair = _Pair(a, b)
    return 1 - pair.iou + pair.distance() + pair.aspect()


def ciou_c_loss(a: Tensor, b: Tensor) -> Tensor:
    """CIoU with a penalty on each side's length, which sees an error that keeps the aspect ratio."""
    pair = _Pair(a, b)
    sides = ((pair.sizes[0] - pair.sizes[1]) / pair.hull).square().mean(-1)
    return 1 - pair.iou + pair.distance() + (pair.aspect() + pair.weighted(sides)) / 2


def siou_loss(a: Tensor, b: Tensor) -> Tensor:
    pair = _Pair(a, b)
    # The paper's 1 − 2 sin²(x − π/4) is sin 2x, which needs no arcsine and so has a gradient at 0.
    angle = 2 * _area(pair.offset.abs()) / (pair.offset.square().sum(-1) + TINY)
    distance = -torch.expm1((angle[..., None] - 2) * (pair.offset / pair.hull).square())
    shape = -torch.expm1(
        -(pair.sizes[0] - pair.sizes[1]).abs() / (torch.maximum(*pair.sizes) + TINY)
    )
    return 1 - pair.iou + (distance + shape.pow(SIOU_THETA)).sum(-1) / 2


BOX_LOSSES: dict[str, BoxLoss] = {
    "giou": giou_loss,
    "ciou": ciou_loss,
    "ciou-c": ciou_c_loss,
    "siou": siou_loss,
}
