"""Reads chosen bands of several rasters onto one grid, as floats."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..rasters.colour import COLOURS, without_black_collar
from ..rasters.grid import Block, Grid
from ..rasters.patch import Patch
from ..rasters.reader import CACHE_BYTES, GridReader, Warp
from ..rasters.source import Raster
from .bands import Band


class StackReader:
    def __init__(
        self,
        rasters: Sequence[Raster],
        bands: list[Band],
        grid: Grid,
        warps: dict[int, Warp | None],
    ) -> None:
        self.bands, self.grid = bands, grid
        parts = [part for band in bands for part in (band, band.partner) if part]
        self._readers, self._is_colour = {}, {}
        layers = {part.layer for part in parts}
        share = CACHE_BYTES // len(layers)
        for layer in layers:
            own = [part for part in parts if part.layer == layer]
            indexes = sorted({part.index for part in own})
            self._readers[layer] = GridReader(
                rasters[layer], indexes, grid, warps.get(layer), cache_bytes=share
            )
            self._is_colour[layer] = set(COLOURS) <= {part.role for part in own}

    def read(self, block: Block, halo: int = 0) -> Patch | None:
        """Valid where every layer has data."""
        grid = self.grid.window(*block).padded(halo)
        values, valid = {}, np.ones((grid.height, grid.width), bool)
        for layer, reader in self._readers.items():
            patch = reader.read(grid)
            if patch is None:
                return None
            valid &= without_black_collar(patch) if self._is_colour[layer] else patch.valid
            for index, stored in zip(reader.bands, patch.data):
                values[layer, index] = reader.raster.measured(stored, index)
        data = np.stack([_band_values(band, values) for band in self.bands])
        return Patch(data, valid) if valid.any() else None


def _band_values(band: Band, values: dict[tuple[int, int], Array]) -> Array:
    own = values[band.layer, band.index]
    if band.partner is None:
        return own
    other = values[band.partner.layer, band.partner.index]
    divisor = other if band.role == "ci" else own + other
    return np.asarray(np.divide(own - other, divisor, out=np.zeros_like(own), where=divisor > 0))
