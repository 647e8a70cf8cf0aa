"""Networks that score every fourth pixel as a crown's centre, and read the crown off there."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..data.crops import Crop, padded_tables
from .base import LOWEST_SCORE, Blueprint, CrownNetwork, boxes_from, crown_rows, normalised
from .centre_targets import centre_targets
from .tracer import EDGE_FEATURES, OutlineTracer

OUTPUT_STRIDE = 4
TYPICAL_REACH_PX = 16.0
SHAPE_WEIGHT = 2.0
CELLS_PER_CROWN = 400  # fixed, so that sparse and dense crops count alike
FIRST_LOGIT = -3.0
# A cell and its surroundings, at even steps because odd cells have other weights.
SURROUNDINGS = ((0, 0), (-12, 0), (12, 0), (0, -12), (0, 12))
FAINT_SCORE, LEAST_PROMINENCE = 0.2, 0.25  # A fainter peak must rise by this many logits.
# Season A fixes the geometry, so season B never gets much more than half the say.
MAX_SHARE_OF_B = 0.6


class CentreHeaded(CrownNetwork):
    """`forward` gives maps of the score's logit, the reach to the box's sides, and the details."""

    def __init__(self, blueprint: Blueprint) -> None:
        super().__init__(blueprint)
        # With one, the maps hold no radii, and end in its edges.
        self.tracer: OutlineTracer | None = None

    def targets(self, crops: Sequence[Crop]) -> tuple[Tensor, Tensor]:
        maps = np.stack([centre_targets(crop, OUTPUT_STRIDE) for crop in crops], axis=1)
        return torch.from_numpy(maps), torch.from_numpy(padded_tables(crops))

    def loss(self, images: Tensor, targets: tuple[Tensor, Tensor]) -> Tensor:
        """Quality focal loss on the score, and each crown's loss near its centre."""
        output = self(images)
        (score, score_weight, shape_weight, crown), tables = (t.to(output.device) for t in targets)
        entropy = functional.binary_cross_entropy_with_logits(output[:, 0], score, reduction="none")
        focal = entropy * (output[:, 0].sigmoid() - score).square() * score_weight
        cells = torch.nonzero(shape_weight)
        where = cells.unbind(1)
        wanted = tables[where[0], crown[where].long()]
        _, boxes, details = self.read_cells(output, cells, wanted[:, :4])
        shape = self.crown_loss(boxes, details, wanted)
        total: Tensor = focal.sum() + SHAPE_WEIGHT * (shape * shape_weight[where]).sum()
        return total.mul(CELLS_PER_CROWN / score.numel())

    def final_maps(self, images: Tensor) -> Tensor:
        """The maps that crowns are read from, where those are more than training sees."""
        output: Tensor = self(images)
        return output

    def crowns(self, images: Tensor) -> Tensor:
        output = self.final_maps(images)
        logits, highest = output[:, 0], functional.max_pool2d(output[:, :1], 3, 1, 1)[:, 0]
        peaks = torch.nonzero((logits >= highest) & (logits > math.log(LOWEST_SCORE)))
        peaks = peaks[_stands_out(logits, peaks)]
        return crown_rows(peaks[:, 0], *self.read_cells(output, peaks))

    def read_cells(
        self, output: Tensor, cells: Tensor, outlined: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Scores, boxes and raw details at rows of place in the batch, row and column.

        The radii are for the boxes `outlined`, if given, or else for those found.
        """
        maps = output.permute(0, 2, 3, 1)
        values = maps[cells[:, 0], cells[:, 1], cells[:, 2]]
        centres = (torch.stack([cells[:, 2], cells[:, 1]], dim=1) + 0.5) * OUTPUT_STRIDE
        reach = values[:, 1:5].clamp(max=4).exp() * TYPICAL_REACH_PX
        boxes, details = boxes_from(centres, reach), values[:, 5:]
        if self.tracer:
            within = boxes if outlined is None else outlined
            radii = self.tracer.radii(maps[..., -EDGE_FEATURES:], cells[:, 0], within)
            details = torch.cat([radii, details[:, :-EDGE_FEATURES]], dim=1)
        return values[:, 0].sigmoid(), boxes, details


class SeasonGate(nn.Module):
    """Blends season B's features into A's. Equal seasons, or one, give exactly A's."""

    def __init__(self, channels: int, trust: float = 1.0) -> None:
        """Real second seasons help less than the made ones of training. `trust` allows for that."""
        super().__init__()
        self.trust = trust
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
        return a + MAX_SHARE_OF_B * (1 if self.training else self.trust) * share * change


class SubcellHead(nn.Conv2d):
    """Gives the maps of four cells for each cell of its features, at a quarter of the cost."""

    def __init__(self, inputs: int, details: int) -> None:
        super().__init__(inputs, 4 * (5 + details), 1)
        nn.init.normal_(self.weight, std=0.01)
        self.bias = nn.Parameter(torch.tensor([FIRST_LOGIT] * 4 + [0.0] * 4 * (4 + details)))

    def forward(self, features: Tensor) -> Tensor:
        with torch.autocast(features.device.type, enabled=False):
            return functional.pixel_shuffle(super().forward(features.float()), 2)


def _stands_out(logits: Tensor, peaks: Tensor) -> Tensor:
    """On water, glare or a blank margin every other cell is a peak, and each would be traced."""
    (_, height, width), steps = logits.shape, peaks.new_tensor(SURROUNDINGS)
    rows = (peaks[:, 1:2] + steps[:, 0]) % height
    columns = (peaks[:, 2:3] + steps[:, 1]) % width
    around = logits[peaks[:, :1].expand_as(rows), rows, columns]
    own = around[:, 0]
    return (own - around.amin(dim=1) > LEAST_PROMINENCE) | (own.sigmoid() > FAINT_SCORE)


def season_by_season(stacked: Tensor, is_training: bool) -> Tensor:
    """All of the batch's seasons A, then its seasons B, ready for a shared backbone."""
    batch, _, height, width = stacked.shape
    images = normalised(stacked.reshape(batch, -1, 3, height, width).transpose(0, 1).flatten(0, 1))
    return images.contiguous(memory_format=torch.channels_last) if is_training else images
