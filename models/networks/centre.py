"""The project's own detectors: a shared backbone, gated fusion, a light pyramid, a centre head."""

from __future__ import annotations

from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...engine.detection.outlines import RAYS
from ..blocks.convolution import Residual, conv
from .base import Blueprint
from .centre_head import FIRST_LOGIT, CentreHeaded, SeasonGate, SubcellHead, season_by_season
from .consensus import Consensus
from .tracer import OutlineTracer

EFFICIENTNET = "efficientnet_lite0.ra_in1k"  # has no pooling that would see the whole tile
MOBILENET = "mobilenetv4_conv_small.e2400_r224_in1k"


class DeepCentreNetwork(CentreHeaded):
    """Does most of its work at strides 16 and 32, where a weight costs least time."""

    def __init__(
        self,
        blueprint: Blueprint,
        backbone: str,
        coarse: int,
        depth: int,
        traces: bool,
        fine: int = 64,
    ) -> None:
        """`coarse` and `fine` are the widths at strides 16 and 8, and `depth` counts layers at 8."""
        super().__init__(blueprint)
        self.backbone = _backbone(backbone, blueprint.pretrained, stages=(2, 3, 4))
        self.backbone.blocks[-1] = nn.Identity()  # It only widens the features for a classifier.
        self.backbone.blocks[:2].requires_grad_(False)  # few weights, and half of a CPU step
        with torch.no_grad():
            inputs = [level.shape[1] for level in self.backbone.eval()(torch.zeros(1, 3, 64, 64))]
        self.from_fine, self.from_coarse = _conv(inputs[0], fine, 1), _conv(inputs[1], coarse, 1)
        self.from_deep, self.to_fine = _conv(inputs[2], coarse, 1), _conv(coarse, fine, 1)
        self.each_season, self.fuse = _conv(coarse, coarse), SeasonGate(coarse, trust=0.75)
        self.coarse = Residual(_conv(coarse, coarse))
        self.fine = nn.Sequential(*(_conv(fine, fine) for _ in range(depth)))
        self.head = SubcellHead(fine, blueprint.details - (RAYS if traces else 0))
        self.consensus = Consensus()
        self.tracer = OutlineTracer(fine) if traces else None

    def forward(self, stacked: Tensor) -> Tensor:
        fine, _, detail = self.features(stacked)
        return self._with_edges(self.head(fine), fine, detail)

    def features(self, stacked: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The head's input, the fused features at stride 16, and season A's detail at stride 8."""
        batch = stacked.shape[0]
        fine, coarse = self._each_season(stacked)
        return self._neck(fine[:batch], self.fuse(coarse, batch))

    def final_maps(self, stacked: Tensor) -> Tensor:
        """A pair is read three ways: A, B and their blend. For one season the last two are empty."""
        batch = stacked.shape[0]
        fine, coarse = self._each_season(stacked)
        images = coarse.shape[0]
        pairs = images - batch
        order = torch.arange(images + pairs, device=fine.device) % images
        blended = self.fuse(coarse, batch)[:pairs]
        fine, _, detail = self._neck(fine.index_select(0, order), torch.cat([coarse, blended]))
        maps = self.head(fine)
        agreed = self.consensus(maps[:pairs], maps[batch:images], maps[images:])
        return self._with_edges(
            torch.cat([agreed, maps[pairs:batch]]), fine[-batch:], detail[:batch]
        )

    def _each_season(self, stacked: Tensor) -> tuple[Tensor, Tensor]:
        fine, coarse, deep = self.backbone(season_by_season(stacked, self.training))
        return fine, self.each_season(self.from_coarse(coarse) + _doubled(self.from_deep(deep)))

    def _neck(self, fine: Tensor, coarse: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        coarse, detail = self.coarse(coarse), self.from_fine(fine)
        return self.fine(detail + _doubled(self.to_fine(coarse))), coarse, detail

    def _with_edges(self, maps: Tensor, fine: Tensor, detail: Tensor) -> Tensor:
        return torch.cat([maps, self.tracer(fine, detail)], dim=1) if self.tracer else maps


class CentreNetwork(CentreHeaded):
    """Stops at stride 16. Models that users trained with Crownwise 0.1 have this network."""

    def __init__(self, blueprint: Blueprint, width: int = 64) -> None:
        super().__init__(blueprint)
        self.backbone = _backbone(MOBILENET, blueprint.pretrained, stages=(1, 2, 3))
        del self.backbone.blocks[3:]
        fine, middle, coarse = self.backbone.feature_info.channels()
        self.context = nn.ModuleList(_conv(coarse, coarse, dilation=step) for step in (2, 3))
        self.from_coarse = _conv(coarse, width, 1)
        self.from_middle = _conv(middle, width, 1)
        self.from_fine = _conv(fine, width // 2, 1)
        self.fuse_coarse, self.fuse_middle = SeasonGate(coarse), SeasonGate(width)
        self.middle = nn.Sequential(_conv(width, width), _conv(width, width // 2))
        self.fine = _conv(width // 2, width // 2)
        self.head = nn.Conv2d(width // 2, 5 + blueprint.details, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        self.head.bias = nn.Parameter(torch.tensor([FIRST_LOGIT] + [0.0] * (4 + blueprint.details)))

    def forward(self, stacked: Tensor) -> Tensor:
        batch = stacked.shape[0]
        fine, middle, coarse = self.backbone(season_by_season(stacked, self.training))
        coarse = self.fuse_coarse(coarse, batch)
        for block in self.context:
            coarse = coarse + block(coarse)
        middle = self.fuse_middle(self.from_middle(middle), batch)
        middle = self.middle(middle + _doubled(self.from_coarse(coarse)))
        fine = self.fine(self.from_fine(fine[:batch]) + _doubled(middle))
        with torch.autocast(fine.device.type, enabled=False):
            output: Tensor = self.head(fine.float())
        return output


def _backbone(name: str, pretrained: bool, stages: tuple[int, ...]) -> Any:
    backbone = timm.create_model(
        name, pretrained=pretrained, features_only=True, out_indices=stages
    )
    # The stem and the 5 × 5 depthwise kernels hold few weights but cost much of a CPU step.
    for part, weights in backbone.named_parameters():
        if part.startswith(("conv_stem", "bn1")) or weights.shape[-1] == 5:
            weights.requires_grad = False
    return backbone


def _conv(inputs: int, outputs: int, size: int = 3, dilation: int = 1) -> nn.Module:
    return conv(inputs, outputs, size, dilation=dilation, activation=nn.ReLU)


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)
