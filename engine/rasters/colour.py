"""Any colour raster as 8-bit red, green and blue."""

from __future__ import annotations

import re

import cv2
import numpy as np

from ..arrays import Array
from ..errors import CrownwiseError
from .grid import Grid
from .patch import Patch
from .reader import GridReader, Warp
from .source import Raster

COLOURS = ("red", "green", "blue")
FULL_SCALES = (1.0, 255.0, 255.0 * 16, 255.0 * 257)  # reflectance, 8, 12 and 16 bits
DARK_SHARE = 0.45  # highlights below this share of the full scale are stretched...
STRETCHED_HIGHLIGHT = 220.0  # ...to this level
SPECK_PX = 9


def find_colour_bands(raster: Raster) -> list[int] | None:
    """The user's choice, else band names, else colour tags, else the order of an unnamed image."""
    if raster.source.bands:
        return _checked(raster.source.bands, raster)
    names = [_colour_named(text or "") for text in raster.dataset.descriptions]
    tags = [tag.name for tag in raster.dataset.colorinterp]
    for labels in (names, tags):
        if all(colour in labels for colour in COLOURS):
            return [labels.index(colour) + 1 for colour in COLOURS]
        if any(colour in labels for colour in COLOURS):
            return None  # such as green, red, red edge and NIR
    return raster.data_bands[:3] if len(raster.data_bands) in (3, 4) else None


def _colour_named(description: str) -> str | None:
    words = re.findall(r"[a-z]+", description.lower())
    if {"edge", "infra", "near"} & set(words):
        return None
    return next((colour for colour in COLOURS if colour in words or words == [colour[0]]), None)


def _checked(bands: list[int], raster: Raster) -> list[int]:
    if len(bands) != len(COLOURS) or not set(bands) <= set(raster.dataset.indexes):
        raise CrownwiseError(
            "The bands chosen for {file} are {bands}. Choose three, red, green and blue, "
            "between 1 and {count}.",
            file=raster.name,
            bands=", ".join(map(str, bands)),
            count=raster.dataset.count,
        )
    return bands


def require_colour_bands(raster: Raster) -> list[int]:
    if bands := find_colour_bands(raster):
        return bands
    raster.require_measurements()
    raise CrownwiseError(
        "{file} has {count} band(s), and red, green and blue are not all among their names or "
        "colour tags. Use a colour orthomosaic, or choose the three bands under Advanced.",
        file=raster.name,
        count=len(raster.data_bands),
    )


def require_infrared_band(raster: Raster) -> int:
    """The band named so, else the only one, else the one left over beside red, green and blue."""
    for band, name in enumerate(raster.dataset.descriptions, start=1):
        if re.search("nir|infra", name or "", re.IGNORECASE):
            return band
    others = set(raster.data_bands) - set(find_colour_bands(raster) or ())
    if len(others) != 1:
        raise CrownwiseError(
            "The model needs near infrared, and no band of {file} is known to be that. "
            "Give the near-infrared band as a raster of its own (NIR).",
            file=raster.name,
        )
    return others.pop()


def gain_to_bytes(sample: Array) -> float:
    """The factor that takes a raster's values to 0–255, whatever type they are stored in."""
    highlight = float(np.percentile(sample[:, :: 1 + sample.shape[1] // 200_000], 99.8))
    if highlight <= 0:
        return 1.0
    for scale in FULL_SCALES:
        if DARK_SHARE * scale <= highlight <= 1.02 * scale:
            return 255 / scale
    return STRETCHED_HIGHLIGHT / highlight


class ColourImage:
    """A raster with its colour bands and scaling, both decided once. Infrared reads as grey."""

    def __init__(self, raster: Raster, is_infrared: bool = False) -> None:
        self.raster, self.is_infrared = raster, is_infrared
        self.bands = (
            [require_infrared_band(raster)] * 3 if is_infrared else require_colour_bands(raster)
        )
        sample = raster.sample(self.bands)
        self.is_blank = not sample.size
        self.gain = 1.0 if self.is_blank else gain_to_bytes(sample)


class ColourReader:
    def __init__(self, image: ColourImage, like: Grid, warp: Warp | None = None) -> None:
        self._gain = image.gain
        self._reader = GridReader(image.raster, image.bands, like, warp, keep_sharp=True)

    def read(self, grid: Grid) -> Patch | None:
        """Bytes, black where there is no data. An untagged black collar is no data too."""
        patch = self._reader.read(grid)
        if patch is None:
            return None
        data = patch.data
        if data.dtype != np.uint8 or self._gain != 1:
            data = np.clip(data * np.float32(self._gain) + 0.5, 0, 255).astype(np.uint8)
        valid = without_black_collar(Patch(data, patch.valid))
        if valid.all():
            return Patch(data, valid)
        return Patch(data * valid, valid) if valid.any() else None


def without_black_collar(patch: Patch) -> Array:
    """Where there is colour. Glare or shadow that equals the no-data value is not a hole."""
    valid: Array = patch.valid & (patch.data.max(axis=0) > 0)
    if valid.all():
        return valid
    # The margin keeps a thin strip of real no-data along the tile's border from closing too.
    padded = np.pad(valid, SPECK_PX).view(np.uint8)
    closed = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((SPECK_PX, SPECK_PX), np.uint8))
    return np.asarray(closed[SPECK_PX:-SPECK_PX, SPECK_PX:-SPECK_PX] > 0)
