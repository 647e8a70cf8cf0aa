"""Pixel grids, and square ground grids laid over any raster."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from affine import Affine
from pyproj import CRS

from ..arrays import Array
from ..ground import ground_frame

# A pixel size this near to a whole multiple of the raster's is taken as that multiple.
SNAP_TOLERANCE = 0.01

Block = tuple[int, int, int, int]  # column, row, width and height


def apply_affine(transform: Affine, points: Array) -> Array:
    return np.column_stack(transform * (points[:, 0], points[:, 1]))


@dataclass(frozen=True)
class Grid:
    crs: CRS | None
    transform: Affine
    width: int
    height: int

    def to_map(self, pixels: Array) -> Array:
        return apply_affine(self.transform, pixels)

    def to_pixels(self, points: Array) -> Array:
        return apply_affine(~self.transform, points)

    def window(self, column: int, row: int, width: int, height: int) -> Grid:
        moved = self.transform * Affine.translation(column, row)
        return replace(self, transform=moved, width=int(width), height=int(height))

    def padded(self, margin: int) -> Grid:
        return self.window(-margin, -margin, self.width + 2 * margin, self.height + 2 * margin)

    def around(self, geometry: Any, multiple: int = 1) -> Grid:
        """The window on these pixels that holds `geometry`, its edges on multiples of `multiple`."""
        pixels = self.to_pixels(shapely.get_coordinates(geometry)) / multiple
        low = np.floor(pixels.min(axis=0) + 1e-4).astype(int) * multiple
        high = np.ceil(pixels.max(axis=0) - 1e-4).astype(int) * multiple
        return self.window(*low, *np.maximum(high - low, multiple))

    def blocks(self, size: int) -> list[Block]:
        """The blocks that cover the grid, row by row."""
        return [
            (column, row, min(size, self.width - column), min(size, self.height - row))
            for row in range(0, self.height, size)
            for column in range(0, self.width, size)
        ]

    def blocks_on(self, region: Any, size: int) -> list[Block]:
        blocks = self.blocks(size)
        corners = np.array(blocks, float)
        boxes = shapely.box(*corners[:, :2].T, *(corners[:, :2] + corners[:, 2:]).T)
        pixels = shapely.transform(region, self.to_pixels)
        shapely.prepare(pixels)
        return list(itertools.compress(blocks, shapely.intersects(pixels, boxes)))

    @property
    def centre(self) -> Array:
        return np.array(self.transform * (self.width / 2, self.height / 2))

    @property
    def footprint(self) -> Any:
        return shapely.transform(shapely.box(0, 0, self.width, self.height), self.to_map)

    @property
    def metres_per_pixel(self) -> Array:
        """The 2 × 2 matrix from a step in pixels to metres east and north, at the centre."""
        steps = np.array(self.transform).reshape(3, 3)[:2, :2]
        return np.asarray(ground_frame(self.crs, self.centre) @ steps)

    @property
    def cell(self) -> Array:
        """A pixel's width and height, in ground metres."""
        return np.asarray(np.linalg.norm(self.metres_per_pixel, axis=0))

    @property
    def resolution(self) -> float:
        """The longer side of a pixel, in ground metres."""
        return float(self.cell.max())

    def on_ground(self, resolution: float) -> Grid:
        """A north-up grid of square ground pixels in the same CRS. Size it with `around`.

        It starts at the origin of the CRS, not of the raster, so that a cropped or padded copy of
        a scene gets the same pixels at the same place in the network's stride.
        """
        steps = np.linalg.inv(ground_frame(self.crs, self.centre)) @ np.diag([1, -1]) * resolution
        steps[abs(steps) < SNAP_TOLERANCE * abs(steps).max(axis=1, keepdims=True)] = 0
        own = self.transform
        if steps[0, 1] or steps[1, 0]:
            (a, b), (d, e) = steps
            return Grid(self.crs, Affine(a, b, own.c, d, e, own.f), 1, 1)
        upright = own.b == 0 and own.d == 0
        step_x, start_x = _snap(steps[0, 0], own.a if upright else None, own.c)
        step_y, start_y = _snap(steps[1, 1], own.e if upright else None, own.f)
        return Grid(self.crs, Affine(step_x, 0, start_x, 0, step_y, start_y), 1, 1)


def _snap(step: float, native: float | None, edge: float) -> tuple[float, float]:
    """A step and a start near zero; on the raster's pixel edges where that spares interpolation."""
    if native:
        multiple = round(step / native)
        if multiple and abs(multiple * native / step - 1) < SNAP_TOLERANCE:
            exact = float(f"{multiple * native:.9g}")
            return exact, math.remainder(edge, exact)
    return float(f"{step:.3g}"), 0.0
