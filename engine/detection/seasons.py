"""One or two seasons stacked on one grid, as a fused network takes them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from rasterio.features import geometry_mask

from ..arrays import Array
from ..rasters.colour import ColourImage, ColourReader
from ..rasters.grid import Grid
from ..rasters.patch import Patch
from ..rasters.reader import Warp


def stack_seasons(patches: Sequence[Patch | None]) -> Patch | None:
    """Where one season has no data it gets the other's pixels, so that the other decides alone."""
    present = [patch for patch in patches if patch is not None]
    if len(present) < 2:
        return present[0] if present else None
    a, b = present
    return Patch(np.concatenate([_filled(a, b), _filled(b, a)]), a.valid | b.valid)


def _filled(patch: Patch, other: Patch) -> Array:
    return patch.data if patch.valid.all() else np.where(patch.valid, patch.data, other.data)


class SeasonReader:
    """Reads season A, and season B where given, within A's extent."""

    def __init__(
        self, a: ColourImage, b: ColourImage | None, like: Grid, warp: Warp | None
    ) -> None:
        self._a = ColourReader(a, like)
        self._b = b and ColourReader(b, like, warp)
        self._extent = a.raster.grid.footprint

    def read(self, grid: Grid) -> Patch | None:
        b = self._b.read(grid) if self._b else None
        return stack_seasons([self._a.read(grid), b and self._within_extent(b, grid)])

    def _within_extent(self, patch: Patch, grid: Grid) -> Patch | None:
        if self._extent.contains(grid.footprint):
            return patch
        inside = geometry_mask([self._extent], patch.valid.shape, grid.transform, invert=True)
        valid = patch.valid & inside
        return Patch(patch.data * valid, valid) if valid.any() else None
