"""What the centre head should give for a crop."""

from __future__ import annotations

import numpy as np

from ...engine.arrays import Array
from ...engine.boxes import box_centres, box_sizes
from ..data.crops import Crop

REGRESSED_ABOVE = 0.3


def centre_targets(crop: Crop, stride: int) -> Array:
    """Maps of the score, its weight, the weight of the crown's shape, and which crown that is.

    The score is a soft bump rather than one hot cell, so that it barely moves with the pixel grid.
    """
    cells = (np.arange(crop.image.shape[-1] // stride) + 0.5) * stride
    x, y = np.meshgrid(cells, cells)
    maps = np.zeros((4, *x.shape), np.float32)
    score, score_weight, shape_weight, crown = maps
    score_weight[:] = crop.background_trust
    for box in crop.ignored:
        score_weight[_cells_in(box, stride)] = 0
    sizes, centres = box_sizes(crop.boxes), box_centres(crop.boxes)
    for index in np.argsort(-sizes.prod(axis=1)):
        inside = _cells_in(crop.boxes[index], stride)
        spread = (np.stack([x[inside], y[inside]], axis=-1) - centres[index]) / (
            0.14 * sizes[index] + 1.5
        )
        bump = np.exp(-(spread**2).sum(axis=-1) / 2)
        bump /= bump.max()
        own = bump > score[inside]
        core = own & (bump > REGRESSED_ABOVE)
        score[inside][own] = bump[own]
        score_weight[inside][own] = 1  # A weight by size would bias the scores, and so the counts.
        shape_weight[inside][core] = crop.box_trust * bump[core] / max(bump[core].sum(), 1)
        crown[inside][core] = index
    return maps


def _cells_in(box: Array, stride: int) -> tuple[slice, slice]:
    left, top = np.maximum(box[:2] // stride, 0).astype(int)
    right, bottom = np.maximum(np.ceil(box[2:] / stride), 0).astype(int)
    return slice(top, bottom), slice(left, right)
