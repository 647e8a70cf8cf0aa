"""Made-up ground without trees: water, snow, soil, lawns, roads and roofs.

The public data holds almost none, and a network that has seen only forest finds crowns in any mottle.
"""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from ...engine.arrays import Array

COLOURS = np.array(
    [
        (255, 255, 255),  # glare
        (220, 225, 235),  # snow
        (140, 140, 140),  # concrete
        (60, 62, 68),  # asphalt
        (40, 70, 90),  # water
        (55, 75, 55),  # a pond
        (95, 135, 65),  # a lawn
        (175, 160, 115),  # sand or hay
        (125, 90, 65),  # soil
    ]
)
MOST_MOTTLE = 9.0  # grey levels. With more it would pass for a hazy canopy.


def treeless_ground(side: int, rng: Generator) -> Array:
    """Bytes as (rows, columns, 3)."""
    ground = _surface(side, rng)
    for _ in range(rng.integers(1, 6) if rng.random() < 0.4 else 0):
        _build_on(ground, rng)
    softened = cv2.GaussianBlur(ground, (0, 0), np.exp(rng.uniform(-1.2, 0.7)))
    return np.asarray(softened.clip(1, 255).astype(np.uint8))


def clearing(side: int, rng: Generator) -> Array:
    """A mask of a whole crop, of one side of a straight edge, or of one side of a shore."""
    y, x = np.indices((side, side)) / side - 0.5
    angle, wavy = rng.uniform(0, 2 * np.pi), rng.random() < 0.5
    height = x * np.cos(angle) + y * np.sin(angle) + wavy * 0.15 * _noise(side, 60, rng)
    return np.asarray(height < rng.uniform(-0.2, 0.9))


def _surface(side: int, rng: Generator) -> Array:
    colour = rng.choice(COLOURS) * np.exp(rng.normal(0, 0.15) + rng.normal(0, 0.06, 3))
    surface = np.full((side, side, 3), colour, np.float32)
    for _ in range(rng.integers(5)):
        grain = np.exp(rng.uniform(0, 4))
        strength = rng.uniform(0, MOST_MOTTLE) * (2 if grain < 3 else 1)
        tint = rng.normal(1, 0.2, 3).astype(np.float32)
        surface += _noise(side, grain, rng)[..., None] * strength * tint
    return surface


def _build_on(ground: Array, rng: Generator) -> None:
    """A roof or a road, with its shadow."""
    side = len(ground)
    size = rng.uniform(20, 130, 2) * (1, 1 if rng.random() < 0.7 else 10)
    corners = cv2.boxPoints((rng.uniform(0, side, 2).tolist(), size.tolist(), rng.uniform(0, 180)))
    shadow, roof = (
        cv2.fillConvexPoly(np.zeros((side, side), np.uint8), shape.astype(np.int32), (1,)) > 0
        for shape in (corners + rng.normal(0, 8, 2), corners)
    )
    ground[shadow] *= rng.uniform(0.4, 1)
    ground[roof] = _surface(side, rng)[roof]


def _noise(side: int, grain: float, rng: Generator) -> Array:
    """With a spread of about 1, and often drawn out into ripples or furrows."""
    cells = np.clip(side / grain * np.exp(rng.normal(0, 0.5, 2)), 2, side).astype(int)
    coarse = rng.standard_normal(tuple(cells), np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)
