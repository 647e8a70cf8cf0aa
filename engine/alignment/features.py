"""Image patterns that last from one season, sun or sensor to another."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Array
from ..rasters.colour import find_colour_bands
from ..rasters.grid import Grid
from ..rasters.patch import Patch
from ..rasters.reader import GridReader, Warp
from ..rasters.source import Raster

# In pixels of the grid being matched.
FINE_SIGMA = 0.8
COARSE_SIGMA = 6.0
TEXTURE_SIGMA = 3.0  # in place of the coarse one, leaves only the finest texture
CONTRAST_WINDOW = 31


@dataclass(frozen=True)
class Features:
    channels: Array  # zero mean and unit contrast everywhere, zero where there is no data
    valid: Array


def bands_to_match(raster: Raster) -> list[int]:
    return find_colour_bands(raster) or raster.data_bands[:4]


class FeatureReader:
    def __init__(self, raster: Raster, like: Grid, warp: Warp | None, via: Grid | None) -> None:
        self.is_colour = find_colour_bands(raster) is not None
        self._reader = GridReader(raster, bands_to_match(raster), like, warp, via=via)

    def read(self, grid: Grid) -> Patch | None:
        patch = self._reader.read(grid)
        if patch and self.is_colour:  # an untagged black collar
            patch = Patch(patch.data, patch.valid & patch.data.any(axis=0))
        return patch if patch and patch.valid.any() else None

    def features(self, patch: Patch, coarsest: float) -> Features:
        bands = patch.data.astype(np.float32)
        channels = _colour_channels(bands) if self.is_colour else bands
        return Features(_normalised_detail(channels, patch.valid, coarsest), patch.valid)


def _colour_channels(bands: Array) -> Array:
    """Greenness, log brightness and red minus blue. The ratios barely notice shadows."""
    red, green, blue = np.maximum(bands, 0)
    total = red + green + blue
    total += 0.02 * total.mean() + 1e-12
    return np.stack([(2 * green - red - blue) / total, np.log(total), (red - blue) / total])


def _normalised_detail(channels: Array, valid: Array, coarsest: float) -> Array:
    """Band-pass each channel and even out its contrast, without letting the mask's edge show."""
    weight = valid.astype(np.float32)
    filters: tuple[Callable[[Array], Array], ...] = (
        lambda image: cv2.GaussianBlur(image, (0, 0), FINE_SIGMA),
        lambda image: cv2.GaussianBlur(image, (0, 0), coarsest),
        lambda image: cv2.blur(image, (CONTRAST_WINDOW, CONTRAST_WINDOW)),
    )
    shares = [1 if valid.all() else weight / (smooth(weight) + 1e-6) for smooth in filters]
    details = []
    for channel in channels:
        centred = (channel - np.float32(channel[valid].mean())) * weight
        detail = filters[0](centred) * shares[0] - filters[1](centred) * shares[1]
        energy = np.maximum(filters[2](detail * detail) * shares[2], 0)
        floor = 0.05 * energy.mean() + (1e-5 * abs(channel).max()) ** 2 + 1e-30
        details.append(detail / np.sqrt(energy + floor))
    return np.stack(details)
