"""The teacher: DINOv2 under a centre head. Too slow to ship, but it needs far fewer labels."""

from __future__ import annotations

from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..blocks.convolution import Residual, conv
from ..networks.base import Blueprint, normalised
from ..networks.centre_head import CentreHeaded, SubcellHead
from .windows import in_windows

BACKBONE = "vit_small_patch14_reg4_dinov2.lvd142m"
ZOOM = 14 / 8  # a token for every 8 pixels
WINDOW_PX = 320  # It does much worse on images of another size than it learnt on.
WINDOW_STEP_PX = 128
LAYERS = (2, 5, 8, 11)
WIDTH, TOKEN_WIDTH = 192, 384
TOP_RATE_SHARE, LAYER_DECAY = 0.1, 0.8


class Teacher(CentreHeaded):
    """Looks at one season."""

    def __init__(self, blueprint: Blueprint) -> None:
        super().__init__(blueprint)
        self.backbone: Any = timm.create_model(
            BACKBONE,
            pretrained=blueprint.pretrained,
            img_size=round(WINDOW_PX * ZOOM),
            drop_path_rate=0.15,
        )
        self.join = conv(len(LAYERS) * TOKEN_WIDTH, WIDTH)
        self.neck = nn.Sequential(*(Residual(conv(WIDTH, WIDTH, 3)) for _ in range(2)))
        self.head = SubcellHead(WIDTH, blueprint.details)
        self._slow_down_early_layers()

    def _slow_down_early_layers(self) -> None:
        """Or a few thousand crowns would overwrite what the backbone knows."""
        parts = [self.backbone, *self.backbone.blocks]
        for depth, part in enumerate(parts, start=1):
            for weights in part.parameters():
                weights.rate_share = TOP_RATE_SHARE * LAYER_DECAY ** (len(parts) - depth)

    def forward(self, stacked: Tensor) -> Tensor:
        if self.training:
            return self._maps(stacked)
        return in_windows(self._maps, stacked, WINDOW_PX, WINDOW_STEP_PX)

    def _maps(self, stacked: Tensor) -> Tensor:
        output: Tensor = self.head(self.features(stacked)[0])
        return output

    def features(self, stacked: Tensor) -> tuple[Tensor, Tensor]:
        """The head's input and the backbone's last layer, both at stride 8."""
        image = functional.interpolate(
            normalised(stacked[:, :3]), scale_factor=ZOOM, mode="bilinear"
        )
        layers = self.backbone.forward_intermediates(
            image, indices=list(LAYERS), norm=True, intermediates_only=True
        )
        return self.neck(self.join(torch.cat(layers, dim=1))), layers[-1]
