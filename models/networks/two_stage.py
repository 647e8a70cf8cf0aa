"""Faster R-CNN with a feature pyramid on any timm backbone. It gives boxes, and no outlines."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.models.detection import FasterRCNN
from torchvision.models.detection.anchor_utils import AnchorGenerator
from torchvision.models.detection.image_list import ImageList
from torchvision.ops import FeaturePyramidNetwork

from ...engine.detection.outlines import RAYS
from ..blocks.fusion import MaskedSeasonFusion
from ..data.crops import Crop
from .base import LOWEST_SCORE, Blueprint, CrownNetwork, crown_rows, normalised

ANCHOR_SIZES = ((16,), (32,), (64,), (128,))
ASPECT_RATIOS = (0.7, 1.0, 1.4)
PROPOSALS = 1000  # per tile, which caps the crowns that one tile can give
SAMPLED_REGIONS = 64


class _Pyramid(nn.Module):
    def __init__(self, body: Any, width: int) -> None:
        super().__init__()
        self.body, self.out_channels = body, width
        self.pyramid = FeaturePyramidNetwork(body.feature_info.channels(), width)

    def forward(self, images: Tensor) -> Any:
        return self.pyramid(
            {str(level): features for level, features in enumerate(self.body(images))}
        )


class TwoStageNetwork(CrownNetwork):
    def __init__(
        self, blueprint: Blueprint, backbone: str, width: int, is_fused: bool = False
    ) -> None:
        super().__init__(blueprint)
        body: Any = timm.create_model(
            backbone,
            pretrained=blueprint.pretrained,
            features_only=True,
            out_indices=(-4, -3, -2, -1),
        )
        for layer in body.modules():
            # oneDNN corrupts memory in the gradient of FastViT's strided 1 × 1 stem convolution.
            if isinstance(layer, nn.Conv2d) and layer.weight.shape[1:] == (3, 1, 1):
                layer.requires_grad_(False)
        if is_fused:
            body.conv1 = MaskedSeasonFusion(body.conv1.out_channels)
        self.classes = blueprint.classes
        self.parts = FasterRCNN(
            _Pyramid(body, width),
            blueprint.classes + 1,
            rpn_anchor_generator=AnchorGenerator(
                ANCHOR_SIZES, (ASPECT_RATIOS,) * len(ANCHOR_SIZES)
            ),
            rpn_pre_nms_top_n_train=PROPOSALS // 4,
            rpn_post_nms_top_n_train=PROPOSALS // 4,
            rpn_post_nms_top_n_test=PROPOSALS,
            box_batch_size_per_image=SAMPLED_REGIONS,
            box_score_thresh=LOWEST_SCORE,
            box_detections_per_img=PROPOSALS,
        )

    def _run(self, images: Tensor, targets: Any = None) -> tuple[Any, dict[str, Tensor]]:
        """Torchvision's own forward pass would resize the tile, and with it the ground resolution."""
        batch = ImageList(
            normalised(images),
            [(int(images.shape[2]), int(images.shape[3]))] * int(images.shape[0]),
        )
        maps = {
            name: features.float() for name, features in self.parts.backbone(batch.tensors).items()
        }
        proposals, first_losses = self.parts.rpn(batch, maps, targets)
        found, second_losses = self.parts.roi_heads(maps, proposals, batch.image_sizes, targets)
        return found, {**first_losses, **second_losses}

    def loss(self, images: Tensor, crops: Sequence[Crop]) -> Tensor:
        tables = (torch.from_numpy(crop.table).to(images.device) for crop in crops)
        targets = [
            {"boxes": table[:, :4], "labels": table[:, -1].long().clamp(min=0) + 1}
            for table in tables
        ]
        return torch.stack(list(self._run(images, targets)[1].values())).sum()

    def crowns(self, images: Tensor) -> Tensor:
        rows = []
        for place, found in enumerate(self._run(images)[0]):
            details = torch.zeros_like(found["boxes"][:, :1]).repeat(1, RAYS)
            if self.classes > 1:
                details = torch.cat(
                    [details, functional.one_hot(found["labels"] - 1, self.classes).float()], dim=1
                )
            rows.append(
                crown_rows(
                    torch.full_like(found["scores"], place),
                    found["scores"],
                    found["boxes"],
                    details,
                )
            )
        return torch.cat(rows)
