"""The pixels under each of many shapes, block by block. Shapes may overlap."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Array
from .grid import Block, Grid


@dataclass(frozen=True)
class Pixels:
    owners: Array  # indexes of the shapes, rising
    rows: Array  # within the block
    columns: Array

    def subset(self, keep: Array) -> Pixels:
        return Pixels(self.owners[keep], self.rows[keep], self.columns[keep])

    def where(self, valid: Array) -> Pixels:
        return self.subset(self.of(valid))

    def of(self, image: Array) -> Array:
        return np.asarray(image[..., self.rows, self.columns])

    def reduced(self, values: Array, how: np.ufunc = np.add) -> tuple[Array, Array]:
        """The shapes that are here, and for each its pixels' `values` (…, pixels) combined."""
        starts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        return self.owners[starts], how.reduceat(values, starts, axis=-1).T


class UnderShapes:
    """A pixel is under a shape if its centre is. A point or a sliver gets the pixel it lies in."""

    def __init__(self, shapes: Array, grid: Grid, size: int = 512) -> None:
        """`shapes` are in the grid's CRS."""
        self._shapes, self._grid, self._members = shapes, grid, {}
        blocks = np.array(grid.blocks(size))
        corners = np.hstack([blocks[:, :2], blocks[:, :2] + blocks[:, 2:]])
        outlines = shapely.transform(shapely.box(*corners.T), grid.to_map)
        places, members = shapely.STRtree(shapes).query(outlines)
        starts = np.flatnonzero(np.diff(places, prepend=-1))
        for place, some in zip(places[starts], np.split(members, starts[1:])):
            near = grid.to_pixels(
                shapely.get_coordinates(shapely.box(*shapely.total_bounds(shapes[some])))
            )
            low = np.maximum(np.floor(near.min(axis=0)), corners[place, :2])
            high = np.minimum(np.floor(near.max(axis=0)) + 1, corners[place, 2:])
            if (high > low).all():  # Only what the shapes reach is read.
                left, top, width, height = map(int, (*low, *(high - low)))
                self._members[left, top, width, height] = np.sort(some)
        self.blocks: list[Block] = list(self._members)

    def __len__(self) -> int:
        return len(self._shapes)

    def members(self, block: Block) -> Array:
        return self._members[block]

    def pixels(self, block: Block) -> Pixels:
        members, (*_, width, height) = self._members[block], block
        shapes = shapely.transform(self._shapes[members], self._grid.window(*block).to_pixels)
        owners, rows, columns = _scanned(shapes, width, height)
        missed = np.flatnonzero(np.bincount(owners, minlength=len(shapes)) == 0)
        x, y = np.floor(shapely.get_coordinates(shapely.point_on_surface(shapes[missed]))).T
        here = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        found = Pixels(
            members[np.r_[owners, missed[here]]],
            np.r_[rows, y[here].astype(int)],
            np.r_[columns, x[here].astype(int)],
        )
        return found.subset(np.argsort(found.owners, kind="stable")) if here.any() else found


def _scanned(shapes: Array, width: int, height: int) -> tuple[Array, Array, Array]:
    """Along each row of pixel centres, a shape's crossings pair up into spans."""
    parts, part_owners = shapely.get_parts(shapes, return_index=True)
    rings, ring_parts = shapely.get_rings(parts, return_index=True)
    points, point_rings = shapely.get_coordinates(rings, return_index=True)
    edges = np.flatnonzero(point_rings[1:] == point_rings[:-1])
    (x0, y0), (x1, y1) = points[edges].T - 0.5, points[edges + 1].T - 0.5
    crossed, rows = _whole_numbers(np.minimum(y0, y1), np.maximum(y0, y1), height)
    x = x0[crossed] + (rows - y0[crossed]) * (x1 - x0)[crossed] / (y1 - y0)[crossed]
    owners = part_owners[ring_parts[point_rings[edges[crossed]]]]
    order = np.lexsort((x, rows, owners))
    spans, columns = _whole_numbers(x[order[::2]], x[order[1::2]], width)
    return owners[order[::2]][spans], rows[order[::2]][spans], columns


def _whole_numbers(lows: Array, highs: Array, limit: int) -> tuple[Array, Array]:
    """Each whole number from a low up to its high and within 0 to `limit`, after whose it is."""
    first, end = (np.clip(np.ceil(bounds), 0, limit).astype(int) for bounds in (lows, highs))
    counts = end - first
    whose = np.repeat(np.arange(len(counts)), counts)
    return whose, np.arange(len(whose)) + (end - np.cumsum(counts))[whose]
