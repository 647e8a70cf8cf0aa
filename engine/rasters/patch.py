"""A block of pixels with its mask, and resampling that respects the mask."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import shapely
from affine import Affine
from rasterio import features

from ..arrays import Array
from .grid import Block, Grid

_OPENCV_TYPES = ("uint8", "uint16", "int16", "float32", "float64")


@dataclass(frozen=True)
class Patch:
    data: Array  # bands, rows, columns
    valid: Array  # rows, columns

    @classmethod
    def empty(cls, bands: int, height: int, width: int, dtype: object) -> Patch:
        data = np.zeros((bands, height, width), np.dtype(str(dtype)))
        return cls(data, np.zeros((height, width), bool))

    def resampled(self, resample: Callable[[Array], Array]) -> Patch:
        """Apply a linear resampling to each band, so that no-data never blends into data."""
        data = self.data if self.data.dtype.name in _OPENCV_TYPES else self.data.astype(float)
        result = np.stack([resample(band) for band in data])
        if self.valid.all():
            return Patch(self._as_own_type(result), np.ones(result.shape[1:], bool))
        weight = resample(self.valid.astype(np.float32))
        valid = weight >= 0.5
        rim = valid & (abs(weight - 1) > 1e-4)
        if rim.any():
            exact = np.result_type(data.dtype, np.float32)
            for band, target in zip(data, result):
                total = resample(np.where(self.valid, band, 0).astype(exact))
                target[rim] = self._as_own_type(total[rim] / weight[rim])
        return Patch(self._as_own_type(result), valid)

    def within(self, grid: Grid, polygon: Any) -> Patch | None:
        """Black and invalid outside `polygon`. `grid` is the patch's own."""
        if polygon.contains(grid.footprint):
            return self
        valid = self.valid & features.geometry_mask(
            [polygon], self.valid.shape, grid.transform, invert=True
        )
        return Patch(self.data * valid, valid) if valid.any() else None

    def averaged(self, across: int, down: int) -> Patch:
        """The mean of each block of `across` × `down` pixels."""
        if across == down == 1:
            return self
        height, width = self.valid.shape
        padding = ((0, -height % down), (0, -width % across))
        whole = self
        if height % down or width % across:
            whole = Patch(
                np.pad(self.data, ((0, 0), *padding), "edge"), np.pad(self.valid, padding, "edge")
            )
        return whole.resampled(lambda band: _block_means(band, across, down))

    def _as_own_type(self, values: Array) -> Array:
        if values.dtype.kind == "f" and self.data.dtype.kind != "f":
            limits = np.iinfo(self.data.dtype)
            values = np.rint(values).clip(limits.min, limits.max)
        return values.astype(self.data.dtype, copy=False)


def _block_means(band: Array, across: int, down: int) -> Array:
    """By halves where it can: OpenCV does those many times faster."""
    if across % 2 == down % 2 == 0 and across * down > 4:
        return _block_means(_block_means(band, 2, 2), across // 2, down // 2)
    size = (band.shape[1] // across, band.shape[0] // down)
    return cv2.resize(band, size, interpolation=cv2.INTER_AREA)


def ground_with_data(valid: Array, block: Block) -> Any:
    """A block's valid pixels as polygons, in the pixels of its grid."""
    column, row, width, height = block
    if valid.all():
        return shapely.box(column, row, column + width, row + height)
    shapes = features.shapes(
        valid.astype(np.uint8), valid, transform=Affine.translation(column, row)
    )
    return shapely.MultiPolygon([shapely.geometry.shape(shape) for shape, _ in shapes])
