"""What the trainer and the exporter need of any detector."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...engine.detection.outlines import RAYS
from ...engine.jobs import MIN_CONFIDENCE
from ..box_losses import BOX_LOSSES
from ..data.crops import Crop

OUTLINE_WEIGHT = 3.0
CLASS_GAIN = 8.0  # lets class outputs that start at zero catch up within a short fine-tuning
LOWEST_SCORE = MIN_CONFIDENCE
BYTE_MEAN, BYTE_SPREAD = 115, 58


@dataclass(frozen=True)
class Blueprint:
    """What a recipe leaves open."""

    classes: int = 1
    box_loss: str = "giou"
    pretrained: bool = False

    @property
    def details(self) -> int:
        """Values per crown besides its score and box: the radii and, if several, the classes."""
        return RAYS + (self.classes if self.classes > 1 else 0)


class CrownNetwork(nn.Module):
    """Takes bytes (batch, bands, rows, columns)."""

    def __init__(self, blueprint: Blueprint) -> None:
        super().__init__()
        self.box_loss = BOX_LOSSES[blueprint.box_loss]

    def targets(self, crops: Sequence[Crop]) -> Any:
        """What `loss` needs of the labels, worked out while the last batch trains."""
        return crops

    def loss(self, images: Tensor, targets: Any, /) -> Tensor:
        raise NotImplementedError

    def crowns(self, images: Tensor) -> Tensor:
        """Rows in the engine's "crowns" layout."""
        raise NotImplementedError

    def crown_loss(self, boxes: Tensor, details: Tensor, wanted: Tensor) -> Tensor:
        """Each crown's loss against a row of `Crop.table`. Radii count only where they are known."""
        details, radii = read_details(details), wanted[:, 4 : 4 + RAYS]
        outline = ((details[:, :RAYS] - radii.nan_to_num()).abs() * radii.isfinite()).mean(dim=1)
        loss = self.box_loss(boxes, wanted[:, :4]) + OUTLINE_WEIGHT * outline
        if details.shape[1] > RAYS:
            classes = wanted[:, -1].long()  # -1 where the label has none
            loss = loss + functional.cross_entropy(
                details[:, RAYS:], classes, reduction="none", ignore_index=-1
            )
        return loss


def normalised(images: Tensor) -> Tensor:
    return (images.float() - BYTE_MEAN) * (1 / BYTE_SPREAD)


def read_details(raw: Tensor) -> Tensor:
    return torch.cat([1 + 0.3 * raw[:, :RAYS], CLASS_GAIN * raw[:, RAYS:]], dim=1)


def boxes_from(centres: Tensor, reach: Tensor) -> Tensor:
    return torch.cat([centres - reach[..., :2], centres + reach[..., 2:]], dim=-1)


def crown_rows(places: Tensor, scores: Tensor, boxes: Tensor, details: Tensor) -> Tensor:
    return torch.cat(
        [places[:, None].float(), scores[:, None], boxes, read_details(details)], dim=1
    )
