"""Peaks of a surface, as candidates for tree tops.

Each candidate depends only on the ground within HALO_M of it, and so not on the blocks.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree

from ..arrays import Array
from ..boxes import greedy_survivors

HALO_M = 13.0
WIDEST_FLAT_M = 8.0  # A flat that is wider is a roof or a lawn.
WIDEST_SMALL_M = 6.0  # A patch that is wider is split, whatever its area.
DEEPEST_M = 3.0
WIDEST_WINDOW_M = 5.0
SMOOTHING_M = 0.4
NOISE_M = 0.3


@dataclass(frozen=True)
class Peaks:
    places: Array  # column and row
    strengths: Array
    areas: Array  # of the patch that each lies in, in square metres
    is_highest: Array  # in its patch
    radii: Array  # of the largest circle that fits in the patch there

    def __len__(self) -> int:
        return len(self.strengths)

    def subset(self, keep: Array) -> Peaks:
        return Peaks(*(values[keep] for values in vars(self).values()))

    @classmethod
    def joined(cls, parts: Sequence[Peaks]) -> Peaks:
        """From north to south, so that ties break the same way with any blocks."""
        none = cls(np.empty((0, 2)), np.empty(0), np.empty(0), np.empty(0, bool), np.empty(0))
        peaks = cls(*map(np.concatenate, zip(*(vars(part).values() for part in (none, *parts)))))
        return peaks.subset(np.lexsort(peaks.places.T))

    def apart(self, cell: Array, distances: Array | float) -> Peaks:
        """The strongest, each of which keeps weaker ones its distance away."""
        metres, reach = self.places * cell, np.broadcast_to(distances, len(self))
        pairs = cKDTree(metres).query_pairs(reach.max(initial=0), output_type="ndarray")
        close = np.linalg.norm(metres[pairs[:, 0]] - metres[pairs[:, 1]], axis=1) < reach[
            pairs
        ].min(axis=1)
        first, second = np.vstack([pairs[close], pairs[close, ::-1]]).T
        return self.subset(greedy_survivors(self.strengths, first, second))


def peaks_in_patches(mask: Array, score: Array | None, cell: Array) -> Peaks:
    """At least one in each patch of `mask`: where the score peaks, or else where it is thickest.

    `cell` is a pixel's width and height in metres.
    """
    window = tuple((2 * np.rint((NOISE_M / cell - 1) / 2 - 0.01).clip(0) + 1).astype(int).tolist())
    mask = cv2.blur(mask.view(np.uint8), window) > 0  # whole numbers round, so the majority wins
    if not mask.any():
        return Peaks.joined([])
    depth = np.minimum(ndimage.distance_transform_edt(mask, cell[::-1]), DEEPEST_M)
    surface = (depth if score is None else score + depth / 500).astype(np.float32)
    across, down = SMOOTHING_M / cell
    surface = np.where(mask, cv2.GaussianBlur(surface, (0, 0), across, sigmaY=down).round(4), -1)
    places, pixels = _summits(surface, mask, cell)
    _, patches, sizes, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    is_small = (sizes[:, 2:4] * cell).max(axis=1) <= WIDEST_SMALL_M
    owners, strengths = patches.flat[pixels], surface.flat[pixels]
    order = np.lexsort((pixels, -strengths))
    is_highest = np.zeros(len(pixels), bool)
    is_highest[order[np.unique(owners[order], return_index=True)[1]]] = True
    areas = np.where(is_small, sizes[:, 4] * cell.prod(), np.inf)[owners]
    return Peaks(
        places, strengths.astype(float), areas, is_highest, depth.flat[pixels] - cell.min() / 2
    )


def window_radii(heights: Array, base: float, slope: float) -> Array:
    return np.asarray(np.minimum(base + slope * heights, WIDEST_WINDOW_M))


def peaks_of_canopy(heights: Array, cell: Array, lowest: float, base: float, slope: float) -> Peaks:
    """Cells that are the highest in a circle that grows with their height. `cell` is square."""
    heights = heights.round(3)
    places, pixels = _summits(heights, heights >= lowest, cell)
    tops, (columns, rows) = heights.flat[pixels], places.astype(int).T
    radii = np.rint(window_radii(tops, base, slope) / cell[0]).astype(int)
    is_top = np.ones(len(tops), bool)
    for radius in np.unique(radii[radii > 1]).tolist():
        circle = np.hypot(*np.indices((2 * radius + 1,) * 2) - radius) <= radius
        is_top &= (radii != radius) | (
            tops >= cv2.dilate(heights, circle.view(np.uint8))[rows, columns]
        )
    unbounded = np.full(len(tops), np.inf)
    return Peaks(places, tops.astype(float), unbounded, is_top, unbounded).subset(is_top)


def _summits(surface: Array, allowed: Array, cell: Array) -> tuple[Array, Array]:
    """The middle of each flat or single pixel with only lower ground around it, and its first pixel."""
    around = np.ones((3, 3), np.uint8)
    is_level = allowed & (surface >= cv2.dilate(surface, around))
    _, flats, sizes, middles = cv2.connectedComponentsWithStats(is_level.view(np.uint8))
    is_summit = (sizes[:, 2:4] * cell).max(axis=1) <= WIDEST_FLAT_M
    # A terrace of an upsampled raster is level too, but reaches the foot of higher ground.
    is_summit[flats[cv2.dilate(np.where(is_level, -np.inf, surface), around) >= surface]] = False
    pixels = np.flatnonzero(is_level)
    _, first = np.unique(flats.flat[pixels], return_index=True)
    return (middles[1:] + 0.5).round(6)[is_summit[1:]], pixels[first][is_summit[1:]]
