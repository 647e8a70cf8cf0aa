"""Runs a detector over a survey tile by tile, in memory that does not grow with the survey."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import cv2
import numpy as np
import rasterio.features
import shapely
from affine import Affine

from ..arrays import Array
from ..boxes import box_centres, box_intersections, box_sizes
from ..feedback import Feedback
from ..pipeline import work_behind
from ..rasters.grid import Grid
from ..rasters.patch import Patch
from .detector import Detector
from .findings import Detections
from .merge import merge_tiles

# Two tiles may each place a crown just across their seam, so each keeps a little of the other's.
SEAM_SLACK_PX = 24
EDGE_MARGIN_PX = 3
MIN_SIDE_PX = 3

Block = tuple[int, int, int, int]


def detect_on_grid(
    detector: Detector,
    read: Callable[[Grid], Patch | None],
    grid: Grid,
    region: Any,
    threshold: float,
    feedback: Feedback,
) -> tuple[Detections, Any]:
    """The crowns in and around `region`, and the ground that had data, both in `grid`'s pixels."""
    halo = detector.card.halo
    blocks = grid.blocks(detector.card.tile_size - 2 * halo)
    blocks = [block for block in blocks if region.intersects(grid.window(*block).footprint)]
    ground = []

    def tiles() -> Iterator[tuple[Detector, Patch, Block, float]]:
        for block in feedback.track(blocks):
            if tile := read(grid.window(*block).padded(halo)):
                ground.extend(_ground_with_data(tile.valid[halo:-halo, halo:-halo], block))
                yield detector, tile, block, threshold

    found = list(work_behind(_detect_in_tile, tiles()))
    return merge_tiles(Detections.joined(found)), shapely.union_all(ground).simplify(0.75)


def _detect_in_tile(detector: Detector, tile: Patch, block: Block, threshold: float) -> Detections:
    seen = detector.detect(tile.data, threshold)
    halo, size = detector.card.halo, np.array(tile.valid.shape[::-1])
    bounds = np.array([[0, 0, *size]], float)
    boxes, on_edge = _clipped_to_data(box_intersections(seen.boxes, bounds), tile.valid)
    own = (abs(box_centres(boxes) - size / 2) <= size / 2 - halo + SEAM_SLACK_PX).all(axis=1)
    origin = np.tile(np.array(block[:2]) - halo, 2)
    tiles = np.repeat(bounds + origin, len(boxes), axis=0)
    found = Detections(boxes + origin, seen.scores, seen.radii, seen.classes, on_edge, tiles)
    return found.subset(own & (box_sizes(boxes).min(axis=1) >= MIN_SIDE_PX))


def _clipped_to_data(boxes: Array, valid: Array) -> tuple[Array, Array]:
    """The boxes, shrunk to the data in them, and which ones reach the data's edge."""
    on_edge = np.zeros(len(boxes), bool)
    if valid.all():
        return boxes, on_edge
    for index, (left, top, right, bottom) in enumerate(np.rint(boxes).astype(int).tolist()):
        x, y = max(left - EDGE_MARGIN_PX, 0), max(top - EDGE_MARGIN_PX, 0)
        near = valid[y : bottom + EDGE_MARGIN_PX, x : right + EDGE_MARGIN_PX]
        if not near.all():
            dx, dy, width, height = cv2.boundingRect(near.astype(np.uint8))
            data = np.array([[x + dx, y + dy, x + dx + width, y + dy + height]])
            boxes[index], on_edge[index] = box_intersections(boxes[index, None], data)[0], True
    return boxes, on_edge


def _ground_with_data(valid: Array, block: Block) -> list[Any]:
    column, row, width, height = block
    if valid.all():
        return [shapely.box(column, row, column + width, row + height)]
    shapes = rasterio.features.shapes(
        valid.astype(np.uint8), valid, transform=Affine.translation(column, row)
    )
    return [shapely.geometry.shape(shape) for shape, _ in shapes]
