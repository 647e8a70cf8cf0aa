"""Reads any raster onto any grid, window by window."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np
from rasterio.windows import Window

from ..arrays import Array
from ..ground import reproject
from .chunks import ChunkCache
from .grid import Grid
from .patch import Patch
from .source import Raster

# Takes map points of the grid to where the raster really shows them, in the grid's CRS.
Warp = Callable[[Array], Array]

LATTICE_PX = 32  # positions are exact on this lattice and interpolated between
CHUNK_PX = 256
STRIP_PIXELS = 4_000_000  # of the file, decoded at a time
CACHE_BYTES = 112 * 2**20
CACHED_ROWS = 2304  # of a striped file: more than one row of tiles


class GridReader:
    """Averages the raster down by whole factors, caches that, and interpolates the rest.

    Several threads may read at once.
    """

    def __init__(
        self,
        raster: Raster,
        bands: Sequence[int],
        like: Grid,
        warp: Warp | None = None,
        keep_sharp: bool = False,
        via: Grid | None = None,
        cache_bytes: int = CACHE_BYTES,
    ) -> None:
        """`like` is any grid with the CRS and pixel size that will be asked for.

        Averaging and then interpolating blurs twice. `keep_sharp` avoids that, but may overshoot.
        `via` is a finer grid that will be read too: where it can, this reader averages its pixels.
        """
        self.raster = raster
        self.bands = list(bands)
        self.warp = warp
        self._factors = self._reduction_for(like)
        is_averaged = self._factors.max() > 1
        self._method = cv2.INTER_CUBIC if keep_sharp and is_averaged else cv2.INTER_LINEAR
        self._size = np.ceil([raster.grid.width, raster.grid.height] / self._factors).astype(int)
        self._overview = self._usable_overview()
        self._finer = self._dividing(GridReader(raster, bands, via)) if via else None
        self._chunk_size, capacity = self._plan_cache(cache_bytes)
        # Readers that would decode the same chunks share them.
        alike = (*self.bands, *self._factors.tolist(), self._finer is None)
        self._cache = raster.caches.setdefault(alike, ChunkCache(capacity))

    def read(self, grid: Grid) -> Patch | None:
        """The raster on `grid`, or None where it has no data there."""
        lattice = self._lattice(grid)
        if not np.isfinite(lattice).all():
            return None
        shift = np.rint(lattice[0, 0] - _lattice_points(grid)[0, 0])
        if abs(lattice - _lattice_points(grid) - shift).max() < 0.02:
            return self._assemble(int(shift[0]), int(shift[1]), grid.width, grid.height)
        return self._interpolate(lattice, grid)

    def _to_raster_pixels(self, grid: Grid, pixels: Array) -> Array:
        points = grid.to_map(pixels)
        if self.warp:
            points = self.warp(points)
        return self.raster.grid.to_pixels(reproject(points, grid.crs, self.raster.grid.crs))

    def _reduction_for(self, like: Grid) -> Array:
        centre = np.array([like.width, like.height]) / 2
        corners = self._to_raster_pixels(like, centre + np.array([(0, 0), (1, 0), (0, 1)]))
        ratios = np.linalg.norm(corners[1:] - corners[0], axis=0)
        return np.asarray(np.maximum(1, np.floor(ratios + 0.05)).astype(int))

    def _dividing(self, finer: GridReader) -> GridReader | None:
        is_between = 1 < finer._factors.prod() < self._factors.prod()
        return finer if is_between and not (self._factors % finer._factors).any() else None

    def _usable_overview(self) -> int:
        """Overviews are often made without averaging, so leave at least a halving to do."""
        usable = (
            factor
            for factor in self.raster.dataset.overviews(self.bands[0])
            if not (self._factors % factor).any() and 2 * factor <= self._factors.min()
        )
        return int(max(usable, default=1))

    def _plan_cache(self, cache_bytes: int) -> tuple[tuple[int, int], int]:
        decoded_per_pixel = int(self._factors.prod()) // self._overview**2
        if self.raster.is_striped:
            rows = min(max(STRIP_PIXELS // (int(self._size[0]) * decoded_per_pixel), 1), CHUNK_PX)
            size, fewest = (int(self._size[0]), rows), CACHED_ROWS // rows + 2
        else:
            side = CHUNK_PX
            while side > 1 and side**2 * decoded_per_pixel > STRIP_PIXELS:
                side //= 2
            size, fewest = (side, side), 1
        chunk_bytes = math.prod(size) * (len(self.bands) * self.raster.dtype.itemsize + 1)
        return size, max(cache_bytes // chunk_bytes, fewest)

    def _lattice(self, grid: Grid) -> Array:
        points = _lattice_points(grid)
        with np.errstate(invalid="ignore"):
            pixels = self._to_raster_pixels(grid, points.reshape(-1, 2))
        return np.asarray(pixels.reshape(points.shape) / self._factors)

    def _interpolate(self, lattice: Array, grid: Grid) -> Patch | None:
        dense = cv2.resize(
            (lattice - lattice[0, 0]).astype(np.float32), None, fx=LATTICE_PX, fy=LATTICE_PX
        )[LATTICE_PX : LATTICE_PX + grid.height, LATTICE_PX : LATTICE_PX + grid.width]
        x, y = cv2.split(dense)
        low = np.floor(np.array([x.min(), y.min()]) + lattice[0, 0] - 2).astype(int)
        high = np.ceil(np.array([x.max(), y.max()]) + lattice[0, 0] + 2).astype(int)
        low, high = np.maximum(low, 0), np.minimum(high, self._size)
        source = self._assemble(*low, *(high - low)) if (high > low).all() else None
        if source is None:
            return None
        origin = (lattice[0, 0] - low - 0.5).astype(np.float32)  # OpenCV counts from pixel centres
        x, y = x + origin[0], y + origin[1]
        maps = cv2.convertMaps(x, y, cv2.CV_16SC2)
        patch = source.resampled(
            lambda band: cv2.remap(band, *maps, self._method, borderMode=cv2.BORDER_REPLICATE)
        )
        width, height = (float(side) - 0.5 for side in high - low)
        valid = patch.valid & (x >= -0.5) & (x < width) & (y >= -0.5) & (y < height)
        return Patch(patch.data, valid) if valid.any() else None

    def _assemble(self, left: int, top: int, width: int, height: int) -> Patch | None:
        across, down = self._chunk_size
        right, bottom = np.minimum((left + width, top + height), self._size)
        if right <= max(left, 0) or bottom <= max(top, 0):
            return None
        corners = [
            (x, y)
            for y in range(max(top, 0) // down * down, bottom, down)
            for x in range(max(left, 0) // across * across, right, across)
        ]
        patch = None
        with self.raster.handles.turn:
            for (x, y), chunk in self._cache.fetch(corners, self._decode):
                if chunk is None:
                    continue
                x0, x1 = max(x, left), min(x + across, right)
                y0, y1 = max(y, top), min(y + down, bottom)
                patch = patch or Patch.empty(len(self.bands), height, width, self.raster.dtype)
                into = np.s_[..., y0 - top : y1 - top, x0 - left : x1 - left]
                part = np.s_[..., y0 - y : y1 - y, x0 - x : x1 - x]
                patch.data[into], patch.valid[into] = chunk.data[part], chunk.valid[part]
        return patch if patch and patch.valid.any() else None

    def _decode(self, x: int, y: int) -> Patch | None:
        start = self._factors * (x, y)
        whole = (self.raster.grid.width, self.raster.grid.height)
        size = np.minimum(self._factors * self._chunk_size, whole - start)
        if self._finer:
            steps = self._finer._factors
            patch = self._finer._assemble(*(start // steps).tolist(), *(-(-size // steps)).tolist())
            return patch and patch.averaged(*(self._factors // steps).tolist())
        patch = self.raster.read(self.bands, Window(*start, *size), self._overview)
        return patch and patch.averaged(*(self._factors // self._overview).tolist())


def _lattice_points(grid: Grid) -> Array:
    """Pixel positions that `cv2.resize` turns into every pixel centre, with a margin of one cell."""
    columns, rows = (
        (np.arange(math.ceil(side / LATTICE_PX) + 2) - 0.5) * LATTICE_PX
        for side in (grid.width, grid.height)
    )
    return np.stack(np.meshgrid(columns, rows), axis=-1)
