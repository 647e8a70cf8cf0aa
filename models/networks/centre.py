"""The shipped detector: a shared backbone, gated fusion, a light pyramid and a centre head."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..blocks.convolution import conv
from ..data.crops import Crop, padded_tables
from .base import LOWEST_SCORE, Blueprint, CrownNetwork, boxes_from, crown_rows, normalised
from .centre_targets import centre_targets

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
WIDTH = 64
OUTPUT_STRIDE = 4
TYPICAL_REACH_PX = 16.0
SHAPE_WEIGHT = 2.0
CELLS_PER_CROWN = 400  # fixed, so that sparse and dense crops count alike
# Season A fixes the geometry, so season B never gets much more than half the say.
MAX_SHARE_OF_B = 0.6


def _conv(inputs: int, outputs: int, size: int = 3, dilation: int = 1) -> nn.Module:
    return conv(inputs, outputs, size, dilation=dilation, activation=nn.ReLU)


class SeasonGate(nn.Module):
    """Blends season B's features into A's. Equal seasons, or one, give exactly A's."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.from_a = nn.Conv2d(channels, channels, 1)
        self.from_change = nn.Conv2d(channels, channels, 1, bias=False)
        nn.init.zeros_(self.from_a.weight)
        nn.init.zeros_(self.from_change.weight)

    def forward(self, features: Tensor, batch: int) -> Tensor:
        if self.training and len(features) == batch:
            return features
        a, b = features[:batch], features[-batch:]
        change = b - a
        share = torch.sigmoid(self.from_a(a) + self.from_change(change) + 0.7)
        return a + MAX_SHARE_OF_B * share * change


class CentreNetwork(CrownNetwork):
    def __init__(self, blueprint: Blueprint) -> None:
        super().__init__(blueprint)
        backbone: Any = timm.create_model(
            BACKBONE, pretrained=blueprint.pretrained, features_only=True, out_indices=(1, 2, 3)
        )
        del backbone.blocks[3:]  # stride 32 is not used
        _freeze_costly_layers(backbone)
        self.backbone = backbone
        fine, middle, coarse = backbone.feature_info.channels()
        self.context = nn.ModuleList(_conv(coarse, coarse, dilation=step) for step in (2, 3))
        self.from_coarse = _conv(coarse, WIDTH, 1)
        self.from_middle = _conv(middle, WIDTH, 1)
        self.from_fine = _conv(fine, WIDTH // 2, 1)
        self.fuse_coarse, self.fuse_middle = SeasonGate(coarse), SeasonGate(WIDTH)
        self.middle = nn.Sequential(_conv(WIDTH, WIDTH), _conv(WIDTH, WIDTH // 2))
        self.fine = _conv(WIDTH // 2, WIDTH // 2)
        self.head = nn.Conv2d(WIDTH // 2, 5 + blueprint.details, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        self.head.bias = nn.Parameter(torch.tensor([-3.0] + [0.0] * (4 + blueprint.details)))

    def forward(self, stacked: Tensor) -> Tensor:
        """Maps of the score's logit, the reach to the box's four sides, and the details."""
        batch, _, height, width = stacked.shape
        images = normalised(
            stacked.reshape(batch, -1, 3, height, width).transpose(0, 1).flatten(0, 1)
        )
        if self.training:
            images = images.contiguous(memory_format=torch.channels_last)
        fine, middle, coarse = self.backbone(images)
        coarse = self.fuse_coarse(coarse, batch)
        for block in self.context:
            coarse = coarse + block(coarse)
        middle = self.fuse_middle(self.from_middle(middle), batch)
        middle = self.middle(middle + _doubled(self.from_coarse(coarse)))
        fine = self.fine(self.from_fine(fine[:batch]) + _doubled(middle))
        with torch.autocast(fine.device.type, enabled=False):
            output: Tensor = self.head(fine.float())
        return output

    def loss(self, images: Tensor, crops: Sequence[Crop]) -> Tensor:
        """Quality focal loss on the score, and each crown's loss near its centre."""
        output = self(images)
        maps = np.stack([centre_targets(crop, OUTPUT_STRIDE) for crop in crops], axis=1)
        score, score_weight, shape_weight, crown = torch.from_numpy(maps).to(output.device)
        entropy = functional.binary_cross_entropy_with_logits(output[:, 0], score, reduction="none")
        focal = entropy * (output[:, 0].sigmoid() - score).square() * score_weight
        cells = torch.nonzero(shape_weight)
        where = cells.unbind(1)
        wanted = torch.from_numpy(padded_tables(crops)).to(output.device)[
            where[0], crown[where].long()
        ]
        _, boxes, details = _read_cells(output, cells)
        shape = self.crown_loss(boxes, details, wanted) * shape_weight[where]
        total: Tensor = (focal.sum() + SHAPE_WEIGHT * shape.sum()) * (
            CELLS_PER_CROWN / score.numel()
        )
        return total

    def crowns(self, images: Tensor) -> Tensor:
        output = self(images)
        logits, highest = output[:, 0], functional.max_pool2d(output[:, :1], 3, 1, 1)[:, 0]
        peaks = torch.nonzero((logits >= highest) & (logits > math.log(LOWEST_SCORE)))
        return crown_rows(peaks[:, 0], *_read_cells(output, peaks))


def _read_cells(output: Tensor, cells: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Scores, boxes and raw details at rows of place in the batch, row and column."""
    values = output.permute(0, 2, 3, 1)[cells[:, 0], cells[:, 1], cells[:, 2]]
    centres = (torch.stack([cells[:, 2], cells[:, 1]], dim=1) + 0.5) * OUTPUT_STRIDE
    reach = values[:, 1:5].clamp(max=4).exp() * TYPICAL_REACH_PX
    return values[:, 0].sigmoid(), boxes_from(centres, reach), values[:, 5:]


def _freeze_costly_layers(backbone: nn.Module) -> None:
    """The stem and the 5 × 5 depthwise kernels hold few weights but cost much of a CPU step."""
    for name, weights in backbone.named_parameters():
        if name.startswith(("conv_stem", "bn1")) or weights.shape[-1] == 5:
            weights.requires_grad = False


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)
