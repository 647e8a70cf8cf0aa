"""The fused crown detector: a shared backbone, gated fusion, a light pyramid and a centre head."""

from __future__ import annotations

import math
from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..engine.detection.outlines import RAYS

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
OUTPUT_STRIDE = 4
TYPICAL_REACH_PX = 16.0
LOWEST_SCORE = 0.05
# Season A fixes the geometry, so season B never gets much more than half the say.
MAX_SHARE_OF_B = 0.6


def conv_block(inputs: int, outputs: int, size: int = 3, dilation: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(
            inputs, outputs, size, padding=dilation * (size // 2), dilation=dilation, bias=False
        ),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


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


class CrownNetwork(nn.Module):
    """Takes bytes (batch, 3 or 6, rows, columns). Gives maps of score logits and crown shapes."""

    def __init__(self, pretrained: bool, width: int = 64) -> None:
        super().__init__()
        self.backbone: Any = timm.create_model(
            BACKBONE, pretrained=pretrained, features_only=True, out_indices=(1, 2, 3)
        )
        del self.backbone.blocks[3:]  # stride 32 is not used
        _freeze_costly_layers(self.backbone)
        fine, middle, coarse = self.backbone.feature_info.channels()
        self.context = nn.ModuleList(conv_block(coarse, coarse, dilation=step) for step in (2, 3))
        self.from_coarse = conv_block(coarse, width, 1)
        self.from_middle = conv_block(middle, width, 1)
        self.from_fine = conv_block(fine, width // 2, 1)
        self.fuse_coarse, self.fuse_middle = SeasonGate(coarse), SeasonGate(width)
        self.middle = nn.Sequential(conv_block(width, width), conv_block(width, width // 2))
        self.fine = conv_block(width // 2, width // 2)
        self.head = nn.Conv2d(width // 2, 5 + RAYS, 1)
        assert self.head.bias is not None
        nn.init.normal_(self.head.weight, std=0.01)
        self.head.bias.data = torch.tensor([-3.0] + [0.0] * (4 + RAYS))

    def forward(self, stacked: Tensor) -> Tensor:
        batch, _, height, width = stacked.shape
        seasons = stacked.reshape(batch, -1, 3, height, width).transpose(0, 1).flatten(0, 1)
        images = (seasons.float() - 115) * (1 / 58)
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


def _freeze_costly_layers(backbone: nn.Module) -> None:
    """The stem and the 5 × 5 depthwise kernels hold few weights but cost half a CPU training step."""
    for name, weights in backbone.named_parameters():
        if name.startswith(("conv_stem", "bn1")) or weights.shape[-1] == 5:
            weights.requires_grad = False


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


def read_shape(raw: Tensor) -> tuple[Tensor, Tensor]:
    """Pixels to the box's left, top, right and bottom, and the outline's radii, from head values."""
    return raw[:, :4].clamp(max=4).exp() * TYPICAL_REACH_PX, 1 + 0.3 * raw[:, 4:]


class CrownList(nn.Module):
    """The network as it is exported, with peak picking: the engine's "crowns" layout."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, stacked: Tensor) -> Tensor:
        output = self.network(stacked)
        logits = output[:, 0]
        highest = functional.max_pool2d(output[:, :1], 3, 1, 1)[:, 0]
        peaks = torch.nonzero((logits >= highest) & (logits > math.log(LOWEST_SCORE)))
        found = output.permute(0, 2, 3, 1)[peaks[:, 0], peaks[:, 1], peaks[:, 2]]
        centres = (torch.stack([peaks[:, 2], peaks[:, 1]], dim=1) + 0.5) * OUTPUT_STRIDE
        reach, radii = read_shape(found[:, 1:])
        corners = [centres - reach[:, :2], centres + reach[:, 2:]]
        return torch.cat([peaks[:, :1].float(), found[:, :1].sigmoid(), *corners, radii], dim=1)
