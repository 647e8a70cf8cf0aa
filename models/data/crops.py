"""A training crop with its labels, and ways of combining crops."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...engine.arrays import Array
from ...engine.boxes import box_areas, box_intersections, box_sizes
from .scenes import MIN_VISIBLE


@dataclass(frozen=True)
class Crop:
    image: Array  # bytes (3 or 6, rows, columns)
    table: Array  # a row for each crown: box, radii and class
    ignored: Array  # boxes of slivers of crowns, which are neither tree nor background
    box_trust: float
    background_trust: float

    @property
    def boxes(self) -> Array:
        return self.table[:, :4]


def padded_tables(crops: Sequence[Crop]) -> Array:
    """All crops' tables, filled to one length with empty boxes."""
    rows = max(1, *(len(crop.table) for crop in crops))
    return np.stack([np.pad(crop.table, ((0, rows - len(crop.table)), (0, 0))) for crop in crops])


def mosaic(crops: Sequence[Crop], middle: Array) -> Crop:
    """A corner of each of four crops. They meet at `middle`, in shares of the side."""
    side = crops[0].image.shape[-1]
    x, y = (middle * side).astype(int)
    corners = [(0, 0, x, y), (x, 0, side, y), (0, y, x, side), (x, y, side, side)]
    image, tables, ignored = np.empty_like(crops[0].image), [], []
    for crop, (left, top, right, bottom) in zip(crops, corners):
        image[:, top:bottom, left:right] = crop.image[:, top:bottom, left:right]
        bounds = np.array([[left, top, right, bottom]])
        table, slivers = clipped_labels(crop.table, bounds)
        tables.append(table)
        ignored += [slivers, box_intersections(crop.ignored, bounds)]
    return replace(crops[0], image=image, table=np.vstack(tables), ignored=np.vstack(ignored))


def mixup(a: Crop, b: Crop) -> Crop:
    table, ignored = np.vstack([a.table, b.table]), np.vstack([a.ignored, b.ignored])
    return replace(a, image=a.image // 2 + b.image // 2, table=table, ignored=ignored)


def clipped_labels(table: Array, bounds: Array) -> tuple[Array, Array]:
    clipped = table.copy()
    clipped[:, :4] = boxes = box_intersections(table[:, :4], bounds)
    visible = box_areas(boxes) / box_areas(table[:, :4])
    clipped[visible <= 0.9, 4:-1] = np.nan
    kept = (visible >= MIN_VISIBLE) & (box_sizes(boxes).min(axis=1) >= 4)
    return clipped[kept], boxes[~kept & (visible > 0)]
