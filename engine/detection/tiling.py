"""Runs a detector over a survey tile by tile, in memory that does not grow with the survey."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import shapely

from ..arrays import Array
from ..blockwise import map_batches
from ..boxes import box_centres, box_intersections, box_sizes
from ..feedback import Feedback
from ..rasters.grid import Block, Grid
from ..rasters.patch import Patch, ground_with_data
from .card import ModelCard
from .detector import Detector
from .findings import BlockFindings, Detections, Findings
from .merge import merge_tiles
from .resuming import FinishedBlocks
from .seasons import SeasonReader

# Two tiles may each place a crown just across their seam, so each keeps a little of the other's.
SEAM_SLACK_PX = 24
EDGE_MARGIN_PX = 3
MIN_SIDE_PX = 3
TEXTURE_SAMPLES = np.linspace(0.15, 0.85, 5)[:, None]  # across a box
LEAST_CONTRAST = 2  # levels
NOTHING = BlockFindings(Detections.joined([]), shapely.Polygon())


@dataclass(frozen=True)
class BlockDetector:
    """Finds the crowns of blocks, in `grid`'s pixels."""

    detector: Detector
    reader: SeasonReader
    grid: Grid
    threshold: float

    def __call__(self, blocks: Sequence[Block]) -> list[BlockFindings]:
        card = self.detector.card
        tiles = [self.reader.read(self.grid.window(*block).padded(card.halo)) for block in blocks]
        seen = iter(self.detector.detect([tile.data for tile in tiles if tile], self.threshold))
        return [
            _placed(next(seen), tile, block, card) if tile else NOTHING
            for tile, block in zip(tiles, blocks)
        ]


def detect_on_grid(
    work: BlockDetector,
    region: Any,
    feedback: Feedback,
    scheduler: str | None = None,
    finished: FinishedBlocks | None = None,
) -> tuple[Detections, Any]:
    """The crowns in and around `region`, and the ground that had data."""
    card = work.detector.card
    blocks = work.grid.blocks_on(region, card.tile_size - 2 * card.halo)
    results = {block: result for block in blocks if finished and (result := finished.load(block))}
    if results:
        feedback.info(
            "Going on from {done} of {count} blocks.", done=len(results), count=len(blocks)
        )
    left, rest = (
        [b for b in blocks if b not in results],
        feedback.part(len(results) / len(blocks), 1),
    )
    for block, result in map_batches(work, left, work.detector.batch, rest, scheduler):
        results[block] = result
        if finished:
            finished.save(block, result)
    ground = shapely.union_all([results[block].ground for block in blocks]).simplify(0.75)
    return merge_tiles(Detections.joined([results.pop(block).found for block in blocks])), ground


def _placed(seen: Findings, tile: Patch, block: Block, card: ModelCard) -> BlockFindings:
    size, halo = np.array(tile.valid.shape[::-1]), card.halo
    bounds = np.array([[0, 0, *size]], float)
    boxes, on_edge = _clipped_to_data(box_intersections(seen.boxes, bounds), tile.valid)
    own = (abs(box_centres(boxes) - size / 2) <= size / 2 - halo + SEAM_SLACK_PX).all(axis=1)
    origin = np.tile(np.array(block[:2]) - halo, 2)
    tiles = np.repeat(bounds + origin, len(boxes), axis=0)
    found = Detections(boxes + origin, seen.scores, seen.radii, seen.classes, on_edge, tiles)
    own &= box_sizes(boxes).min(axis=1) >= MIN_SIDE_PX
    if card.layout == "crowns":  # Other people's models give what they give elsewhere.
        own &= _have_texture(boxes, tile.data)
    return BlockFindings(
        found.subset(own),
        ground_with_data(tile.valid[halo:-halo, halo:-halo], block),
    )


def _have_texture(boxes: Array, image: Array) -> Array:
    """A network that has seen only forest may find crowns in glare, but none is of one flat colour."""
    places = boxes[:, None, :2] + TEXTURE_SAMPLES * box_sizes(boxes)[:, None]
    x, y = places.astype(int).clip(0, np.array(image.shape[:0:-1]) - 1).T
    return np.asarray(
        np.ptp(image[:, y[:, None], x[None]], axis=(1, 2)).max(axis=0) >= LEAST_CONTRAST
    )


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
