"""A one-stage detector on a feature pyramid, with the head and loss that all YOLO recipes share."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..blocks.convolution import conv, separable
from ..box_losses import box_iou
from ..data.crops import Crop, padded_tables
from .base import LOWEST_SCORE, Blueprint, CrownNetwork, boxes_from, crown_rows, normalised

BINS = 16  # each side's reach is a distribution over this many cells
CANDIDATES = 10  # cells per crown
SHAPE_WEIGHT, BINS_WEIGHT = 5.0, 1.0
COARSEST_STRIDE = 32

Block = Callable[[int, int], nn.Module]


class PathAggregation(nn.Module):
    """Top-down, then bottom-up. Maps run from fine to coarse."""

    def __init__(
        self,
        inputs: Sequence[int],
        outputs: Sequence[int],
        mix: Block,
        shrinks: Sequence[nn.Module],
    ) -> None:
        """`shrinks` halve each output but the last, and keep its width."""
        super().__init__()
        self.channels = list(outputs)
        above = [*outputs[1:-1], inputs[-1]]
        self.down = nn.ModuleList(
            mix(own + top, out) for own, top, out in zip(inputs, above, outputs)
        )
        self.up = nn.ModuleList(
            mix(below + own, out) for below, own, out in zip(outputs, above, outputs[1:])
        )
        self.shrinks = nn.ModuleList(shrinks)

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        maps = list(maps)
        for level in reversed(range(len(self.down))):
            above = functional.interpolate(maps[level + 1], scale_factor=2.0)
            maps[level] = self.down[level](torch.cat([maps[level], above], dim=1))
        for level, (shrink, mix) in enumerate(zip(self.shrinks, self.up), start=1):
            maps[level] = mix(torch.cat([shrink(maps[level - 1]), maps[level]], dim=1))
        return maps


class _LevelHead(nn.Module):
    def __init__(self, channels: int, width: int, details: int, is_light: bool) -> None:
        super().__init__()
        step: Block = separable if is_light else lambda inputs, outputs: conv(inputs, outputs, 3)
        score, shape = nn.Conv2d(width, 1, 1), nn.Conv2d(4 * BINS, 4 * BINS + details, 1)
        score.bias = nn.Parameter(torch.tensor([math.log(0.01)]))
        # Boxes start about five cells wide, not sixteen, which crowns seldom are.
        shape.bias = nn.Parameter(
            torch.cat([torch.arange(BINS).repeat(4) * -0.35, torch.zeros(details)])
        )
        self.score = nn.Sequential(step(channels, width), step(width, width), score)
        self.shape = nn.Sequential(conv(channels, 4 * BINS, 3), conv(4 * BINS, 4 * BINS, 3), shape)

    def forward(self, features: Tensor) -> Tensor:
        return torch.cat([self.score(features), self.shape(features)], dim=1)


class PyramidNetwork(CrownNetwork):
    def __init__(
        self,
        blueprint: Blueprint,
        backbone: nn.Module,
        neck: PathAggregation,
        light_head: bool = False,
    ) -> None:
        super().__init__(blueprint)
        self.backbone, self.neck = backbone, neck
        width = neck.channels[0]
        self.heads = nn.ModuleList(
            _LevelHead(own, width, blueprint.details, light_head) for own in neck.channels
        )

    def forward(self, images: Tensor) -> list[Tensor]:
        maps = self.neck(
            self.backbone(normalised(images).contiguous(memory_format=torch.channels_last))
        )
        return [head(features) for head, features in zip(self.heads, maps)]

    def crowns(self, images: Tensor) -> Tensor:
        values, centres, strides = _flattened(self(images))
        place, cell = torch.nonzero(values[..., 0] > math.log(LOWEST_SCORE)).unbind(1)
        found, boxes = (
            values[place, cell],
            boxes_from(centres, _reach(values) * strides)[place, cell],
        )
        return crown_rows(place, found[:, 0].sigmoid(), boxes, found[:, 1 + 4 * BINS :])

    def loss(self, images: Tensor, crops: Sequence[Crop]) -> Tensor:
        values, centres, strides = _flattened(self(images))
        with torch.autocast(values.device.type, enabled=False):
            tables = torch.from_numpy(padded_tables(crops)).to(values.device)
            boxes = boxes_from(centres, _reach(values) * strides)
            crown, quality = _assign(
                values[..., 0].detach(), boxes.detach(), centres, tables[..., :4]
            )
            trust = values.new_tensor([(crop.background_trust, crop.box_trust) for crop in crops])
            weights = torch.where(quality > 0, 1, trust[:, :1])
            score = functional.binary_cross_entropy_with_logits(
                values[..., 0], quality, weights, reduction="sum"
            )
            place, cell = torch.nonzero(quality).unbind(1)
            found, wanted = values[place, cell], tables[place, crown[place, cell]]
            shape = SHAPE_WEIGHT * self.crown_loss(
                boxes[place, cell], found[:, 1 + 4 * BINS :], wanted
            )
            shape = shape + BINS_WEIGHT * _bins_loss(
                found, _reach_to(wanted[:, :4], centres[cell]) / strides[cell]
            )
            return (
                score + (shape * quality[place, cell] * trust[place, 1]).sum()
            ) / quality.sum().clamp(min=1)


def _flattened(maps: list[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
    """Values (batch, cells, channels), and each cell's centre and stride in pixels."""
    centres, strides = [], []
    for level, features in enumerate(maps):
        stride = COARSEST_STRIDE / 2 ** (len(maps) - 1 - level)
        sides = [torch.arange(side, device=features.device) + 0.5 for side in features.shape[2:]]
        y, x = torch.meshgrid(sides, indexing="ij")
        centres.append(torch.stack([x.flatten(), y.flatten()], dim=1) * stride)
        strides.append(torch.full_like(centres[-1][:, :1], stride))
    values = torch.cat([features.flatten(2) for features in maps], dim=2).transpose(1, 2).float()
    return values, torch.cat(centres), torch.cat(strides)


def _bins(values: Tensor) -> Tensor:
    return values[..., 1 : 1 + 4 * BINS].reshape(*values.shape[:-1], 4, BINS)


def _reach(values: Tensor) -> Tensor:
    return (_bins(values).softmax(dim=-1) * torch.arange(BINS, device=values.device)).sum(dim=-1)


def _reach_to(boxes: Tensor, centres: Tensor) -> Tensor:
    return torch.cat([centres - boxes[..., :2], boxes[..., 2:] - centres], dim=-1)


def _bins_loss(values: Tensor, reach: Tensor) -> Tensor:
    """Cross-entropy against the two bins on either side of the true reach."""
    wanted = (
        1 - (reach.clamp(0, BINS - 1)[..., None] - torch.arange(BINS, device=reach.device)).abs()
    ).clamp(min=0)
    return -(wanted * _bins(values).log_softmax(dim=-1)).sum(dim=-1).mean(dim=-1)


def _assign(logits: Tensor, boxes: Tensor, centres: Tensor, truth: Tensor) -> tuple[Tensor, Tensor]:
    """Task-aligned assignment: each crown takes the cells inside it that already find it best.

    Gives each cell's crown, and the score that the cell should have.
    """
    truth = truth[:, :, None]
    inside = _reach_to(truth, centres).amin(dim=-1) > 0
    overlap = box_iou(boxes[:, None], truth) * inside
    fitness = logits.sigmoid()[:, None].sqrt() * overlap.pow(6)
    chosen = (fitness >= fitness.topk(CANDIDATES, dim=-1).values[..., -1:]) & (fitness > 0)
    crown = (overlap * chosen).argmax(dim=1)
    chosen &= crown[:, None] == torch.arange(truth.shape[1], device=crown.device)[:, None]
    fitness, overlap = fitness * chosen, overlap * chosen
    scale = overlap.amax(dim=-1, keepdim=True) / (fitness.amax(dim=-1, keepdim=True) + 1e-30)
    return crown, (fitness * scale).amax(dim=1)
