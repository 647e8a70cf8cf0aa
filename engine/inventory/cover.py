"""Canopy cover, with overlapping crowns counted once."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import shapely

from ..arrays import Array

CROWNS_PER_CELL = 100


def covered_areas(crowns: Array, grounds: Sequence[Any]) -> Array:
    """The area under crowns in each ground, in map units. Merged cell by cell, in linear time."""
    areas = np.zeros(len(grounds))
    if not len(crowns):
        return areas
    crown_index, ground_index = shapely.STRtree(crowns), shapely.STRtree(grounds)

    def cover_in(cell: Any) -> tuple[Array, Array]:
        canopy = shapely.union_all(crowns[crown_index.query(cell)])
        touched = ground_index.query(cell)
        parts = shapely.intersection(ground_index.geometries[touched], cell)
        return touched, shapely.area(shapely.intersection(parts, canopy))

    with ThreadPoolExecutor() as threads:  # GEOS releases the interpreter lock
        cells = _cells(shapely.bounds(crowns), shapely.total_bounds(crowns))
        for touched, covered in threads.map(cover_in, cells):
            areas[touched] += covered
    return areas


def _cells(boxes: Array, bounds: Array) -> list[Any]:
    """Rectangles that tile `bounds`, each holding about the same number of crowns."""
    axis = int(np.argmax(bounds[2:] - bounds[:2]))
    middle = np.median(boxes[:, axis]) if len(boxes) > CROWNS_PER_CELL else -np.inf
    below = boxes[:, axis] < middle
    if not below.any():
        return [shapely.box(*bounds)]
    first, second = bounds.copy(), bounds.copy()
    first[axis + 2] = second[axis] = middle
    return _cells(boxes[below], first) + _cells(boxes[~below], second)
