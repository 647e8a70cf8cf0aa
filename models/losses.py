"""What the centre head should give for a crop, and how far off it is."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..engine.arrays import Array
from ..engine.boxes import box_centres, box_sizes
from ..engine.detection.outlines import RAYS
from .data.sampling import Crop
from .network import OUTPUT_STRIDE, read_shape

TYPICAL_WIDTH_PX = 32.0
BOX_LOSS_WEIGHT = 2.0
OUTLINE_WEIGHT = 3.0
REGRESSED_ABOVE = 0.3


def centre_targets(crop: Crop) -> Array:
    """Maps of the score, its weight, the box's weight, the distances to its sides, and the radii.

    The score is a soft bump rather than one hot cell, so that it barely moves with the pixel grid.
    """
    cells = (np.arange(crop.image.shape[-1] // OUTPUT_STRIDE) + 0.5) * OUTPUT_STRIDE
    x, y = np.meshgrid(cells, cells)
    maps = np.zeros((7 + RAYS, *x.shape), np.float32)
    score, score_weight, box_weight, shape = maps[0], maps[1], maps[2], maps[3:]
    score_weight[:] = crop.background_trust
    for box in crop.ignored:
        score_weight[_cells_in(box)] = 0
    sizes = box_sizes(crop.boxes)
    for index in np.argsort(-sizes.prod(axis=1)):
        box, size = crop.boxes[index], sizes[index]
        inside = _cells_in(box)
        centre, sigma = box_centres(box[None])[0], 0.14 * size + 1.5
        across, down = x[inside], y[inside]
        bump = np.exp(
            -(((across - centre[0]) / sigma[0]) ** 2 + ((down - centre[1]) / sigma[1]) ** 2) / 2
        )
        bump /= bump.max()
        own = bump > score[inside]
        core = own & (bump > REGRESSED_ABOVE)
        score[inside][own] = bump[own]
        # Without this a big crown's many cells would drown the saplings.
        score_weight[inside][own] = np.clip(TYPICAL_WIDTH_PX / size.mean(), 0.35, 1.6)
        box_weight[inside][core] = crop.box_trust * bump[core] / max(bump[core].sum(), 1)
        sides = np.stack([across - box[0], down - box[1], box[2] - across, box[3] - down])
        cells_of_crown = shape[(slice(None), *inside)]
        cells_of_crown[:4, core] = np.maximum(sides[:, core], 0.5)
        cells_of_crown[4:, core] = crop.radii[index][:, None]
    return maps


def _cells_in(box: Array) -> tuple[slice, slice]:
    left, top = np.maximum(box[:2] // OUTPUT_STRIDE, 0).astype(int)
    right, bottom = np.maximum(np.ceil(box[2:] / OUTPUT_STRIDE), 0).astype(int)
    return slice(top, bottom), slice(left, right)


def centre_loss(output: Tensor, targets: Tensor) -> Tensor:
    """Quality focal loss on the score, generalised IoU on the boxes and L1 on known radii."""
    logits = output[:, 0]
    score, score_weight, box_weight = targets[:, 0], targets[:, 1], targets[:, 2]
    entropy = functional.binary_cross_entropy_with_logits(logits, score, reduction="none")
    focal = entropy * (logits.sigmoid() - score) ** 2 * score_weight
    regressed = box_weight > 0
    raw, wanted = (maps.permute(0, 2, 3, 1)[regressed] for maps in (output[:, 1:], targets[:, 3:]))
    reach, radii = read_shape(raw)
    outline = ((radii - wanted[:, 4:].nan_to_num()).abs() * wanted[:, 4:].isfinite()).mean(dim=1)
    box = (1 - _generalised_iou(reach, wanted[:, :4]) + OUTLINE_WEIGHT * outline) * box_weight[
        regressed
    ]
    # A fixed number of crowns per cell, so that sparse and dense crops count alike.
    return (focal.sum() + BOX_LOSS_WEIGHT * box.sum()) / (score.numel() / 400)


def _generalised_iou(a: Tensor, b: Tensor) -> Tensor:
    def area(reach: Tensor) -> Tensor:
        return (reach[:, 0] + reach[:, 2]) * (reach[:, 1] + reach[:, 3])

    shared, hull = area(torch.minimum(a, b)), area(torch.maximum(a, b))
    union = area(a) + area(b) - shared
    return shared / union - (hull - union) / hull
