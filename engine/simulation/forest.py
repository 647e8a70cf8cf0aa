"""A seeded, simulated stand of trees, as maps of height and ownership."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from ..arrays import Array

PIXEL_M = 0.1
Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Species:
    name: str
    radius: tuple[float, float]  # metres
    height_per_radius: float
    pointedness: float  # 0 is a dome and 1 a cone
    summer: Colour
    autumn: Colour
    infrared: float


SPECIES = (
    Species("spruce", (1.3, 2.5), 6.0, 0.9, (84, 112, 78), (82, 106, 76), 0.34),
    Species("pine", (1.6, 2.9), 5.0, 0.4, (118, 138, 92), (116, 130, 88), 0.40),
    Species("oak", (2.4, 4.4), 3.2, 0.0, (104, 140, 76), (168, 118, 64), 0.52),
    Species("birch", (1.5, 2.7), 4.6, 0.15, (138, 164, 92), (204, 178, 80), 0.48),
    Species("dead", (1.1, 1.9), 5.0, 0.7, (176, 168, 164), (170, 162, 160), 0.18),
)
DEAD = len(SPECIES) - 1
CONIFER_MIX = np.array([0.52, 0.36, 0.0, 0.05, 0.07])
BROADLEAF_MIX = np.array([0.02, 0.08, 0.48, 0.38, 0.04])


@dataclass(frozen=True)
class Forest:
    seed: int
    tops: Array  # column and row of each tree
    species: Array
    canopy: Array  # metres above the ground
    owner: Array  # the tree seen in each pixel, or -1
    track: Array  # 0 to 1


def smooth_noise(rng: Generator, shape: tuple[int, ...], size_px: float) -> Array:
    coarse = rng.standard_normal([int(side / size_px) + 2 for side in shape], np.float32)
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)


def grow_forest(seed: int, width: float, height: float) -> Forest:
    """Conifers in the west and broadleaves in the east, with glades and a track. Sizes in metres."""
    rng = np.random.default_rng(seed)
    shape = (round(height / PIXEL_M), round(width / PIXEL_M))
    rows, columns = np.indices(shape, np.float32)
    middle = shape[0] * (0.62 + 0.08 * np.sin(columns / 190 + rng.uniform(0, 6)))
    from_track = abs(rows - middle) * PIXEL_M
    closed = (from_track > 3.5) & (smooth_noise(rng, shape, 260) < 1.2)
    canopy, owner = np.zeros(shape, np.float32), np.full(shape, -1, np.int32)
    tops, species, radii = _plant(rng, closed)
    for index, (top, kind, radius) in enumerate(zip(tops, species, radii)):
        _add_crown(canopy, owner, index, top, _crown_heights(rng, SPECIES[kind], radius))
    track = np.clip(1.9 - from_track + 0.25 * smooth_noise(rng, shape, 9), 0, 1)
    return Forest(seed, tops, species, canopy, owner, track)


def _plant(rng: Generator, closed: Array) -> tuple[Array, Array, Array]:
    tops, species, radii = np.empty((0, 2), int), np.empty(0, int), np.empty(0)
    for top in rng.integers(0, closed.shape[::-1], (closed.size // 450, 2)):
        east = np.clip((top[0] / closed.shape[1] - 0.5) * 6 + 0.5, 0, 1)
        kind = rng.choice(len(SPECIES), p=CONIFER_MIX + east * (BROADLEAF_MIX - CONIFER_MIX))
        radius = rng.uniform(*SPECIES[kind].radius) / PIXEL_M
        has_room = (np.linalg.norm(tops - top, axis=1) > 0.95 * (radii + radius)).all()
        if has_room and closed[top[1], top[0]]:
            tops = np.vstack([tops, top])
            species, radii = np.append(species, kind), np.append(radii, radius)
    return tops, species, radii


def _crown_heights(rng: Generator, species: Species, radius: float) -> Array:
    """A square of heights, zero outside the crown: a lobed dome or cone with clumps of foliage."""
    reach = int(1.35 * radius)
    y, x = np.indices((2 * reach + 1,) * 2) - reach
    angle = np.arctan2(y, x)
    lobes = sum(rng.normal(0, 0.05) * np.sin(k * angle + rng.uniform(0, 6)) for k in (2, 3, 5, 7))
    clumps, twigs = (smooth_noise(rng, x.shape, size) for size in (3 + radius / 6, 2.2))
    out = np.hypot(x, y) / (radius * (1 + lobes)) * (1 - 0.05 * clumps - 0.04 * twigs)
    dome, cone = np.sqrt(np.clip(1 - out**2, 0, 1)), 1.8 * (1 - out)
    depth = radius * PIXEL_M * (dome + species.pointedness * (cone - dome))
    base = radius * PIXEL_M * (species.height_per_radius * rng.uniform(0.85, 1.15) - 1.5)
    inside = out < 1
    if species is SPECIES[DEAD]:
        inside &= (np.sin(9 * angle + clumps) > -0.3) | (out < 0.35)
    return np.where(inside, base + depth + 0.16 * clumps + 0.07 * twigs, 0)


def _add_crown(canopy: Array, owner: Array, index: int, top: Array, heights: Array) -> None:
    rows, columns = np.nonzero(heights > 0)
    values = heights[rows, columns]
    rows, columns = rows + top[1] - len(heights) // 2, columns + top[0] - len(heights) // 2
    seen = (rows >= 0) & (rows < len(canopy)) & (columns >= 0) & (columns < canopy.shape[1])
    seen[seen] = values[seen] > canopy[rows[seen], columns[seen]]
    canopy[rows[seen], columns[seen]], owner[rows[seen], columns[seen]] = values[seen], index
