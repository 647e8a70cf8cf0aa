"""Brings every band to 0–1, by limits that are worked out once for the whole layer."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..rasters.grid import Block
from ..rasters.patch import Patch
from .bands import PARTNERS
from .reader import StackReader

PERCENTILES = (0.5, 99.5)
SAMPLE_BLOCK_PX, SAMPLE_BLOCKS = 96, 40
FILL_PX = 13  # as far as a species network sees
OTHER_UNITS = 4.0  # an upper limit this many times off is not the same scale
ABSOLUTE = ("chm", *PARTNERS)  # Low trees are low, not differently stored.


@dataclass(frozen=True)
class ScaledStack:
    reader: StackReader
    limits: Array  # low and high, for each band

    def read(self, block: Block, halo: int = 0) -> Patch | None:
        """Zero where there is no data."""
        patch = self.reader.read(block, halo)
        if patch is None:
            return None
        low, high = self.limits.T.astype(np.float32)[..., None, None]
        data = np.clip((patch.data - low) / np.maximum(high - low, 1e-9), 0, 1)
        return Patch(data * patch.valid, patch.valid)

    def read_filled(self, block: Block, halo: int) -> Patch | None:
        """A gap has the mean of the data around it, or a network would take its rim for shadow."""
        patch = self.read(block, halo)
        wider = None if patch is None or patch.valid.all() else self.read(block, halo + FILL_PX)
        if patch is None or wider is None:
            return patch
        window, inner = (2 * FILL_PX + 1,) * 2, np.s_[FILL_PX:-FILL_PX, FILL_PX:-FILL_PX]
        weight, *totals = (
            cv2.blur(band, window)[inner] for band in (wider.valid.astype(np.float32), *wider.data)
        )
        means = np.stack(totals) / np.maximum(weight, 1e-3)
        return Patch(np.where(patch.valid, patch.data, means), patch.valid)


def band_limits(reader: StackReader, percentiles: tuple[float, float] = PERCENTILES) -> Array:
    blocks, found = reader.grid.blocks(SAMPLE_BLOCK_PX), []
    order = np.random.default_rng(0).permutation(len(blocks))
    for start in range(0, len(order), SAMPLE_BLOCKS):
        patches = (reader.read(blocks[at]) for at in np.sort(order[start : start + SAMPLE_BLOCKS]))
        found += [patch.data[:, patch.valid] for patch in patches if patch]
        if len(found) >= SAMPLE_BLOCKS / 2:
            break
    if not found:
        raise CrownwiseError(
            "There is no ground where all the layers hold data. Leave out any layer that is empty."
        )
    return np.asarray(np.percentile(np.concatenate(found, axis=1), percentiles, axis=1).T)


def as_in_training(
    reader: StackReader, trained: Array, percentiles: tuple[float, float], feedback: Feedback
) -> ScaledStack:
    """The training's limits, so that a part of a survey maps as the whole does.

    A band in other units, such as 16 bits for 8, is scaled by its own percentiles.
    """
    own = band_limits(reader, percentiles)
    tops = np.sort(abs(np.column_stack([own[:, 1], trained[:, 1]])), axis=1)
    differs = tops[:, 1] > OTHER_UNITS * tops[:, 0]
    differs &= [band.role not in ABSOLUTE for band in reader.bands]
    if differs.any():
        feedback.info(
            "These bands are in other units than in training, and were scaled to fit: {bands}.",
            bands=", ".join(band.name for band, flag in zip(reader.bands, differs) if flag),
        )
    return ScaledStack(reader, np.where(differs[:, None], own, trained))
