"""Sums, or other combinations, of a raster's bands under each of many shapes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..blockwise import map_blocks
from ..feedback import Feedback
from .grid import Block
from .patch import Patch
from .under_shapes import UnderShapes


@dataclass(frozen=True)
class Zonal:
    under: UnderShapes
    read: Callable[[Block], Patch | None]
    bands: int
    how: np.ufunc = np.add

    def __call__(self, block: Block) -> tuple[Array, Array] | None:
        pixels = self.under.pixels(block)
        patch = self.read(block) if len(pixels.owners) else None
        if patch is None:
            return None
        pixels = pixels.where(patch.valid)
        return pixels.reduced(pixels.of(patch.data).astype(float), self.how)

    def combined(self, feedback: Feedback, scheduler: str | None = None) -> Array:
        """A row for each shape, NaN where it has no data."""
        result = np.full((len(self.under), self.bands), np.nan)
        for _, part in map_blocks(self, self.under.blocks, feedback, scheduler):
            if part:
                owners, values = part
                so_far = result[owners]
                result[owners] = np.where(np.isnan(so_far), values, self.how(so_far, values))
        return result
