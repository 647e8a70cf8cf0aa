"""What the forest sees of each pixel. Stored models depend on these, so they never change."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Array
from ..map_jobs import ZONE_FEATURES
from ..rasters.patch import Patch

SCALES_M = (0.4, 1.0, 2.2)  # of the Gaussians: a shoot, an apex and a crown
KERNEL_SIGMAS = 2.5
KINDS = (
    "value",
    *(f"{kind} at {scale:g} m" for scale in SCALES_M for kind in ("smoothed", "prominence")),
    "texture",
    *(f"slope at {scale:g} m" for scale in SCALES_M[1:]),
)


@dataclass(frozen=True)
class Features:
    bands: Sequence[str]
    resolution: float
    recipe: str

    @property
    def _has_neighbourhood(self) -> bool:
        return self.recipe == ZONE_FEATURES[0]

    @property
    def _has_greenness(self) -> bool:
        return self._has_neighbourhood and {"red", "green", "blue"} <= set(self.bands)

    @property
    def halo(self) -> int:
        return self._radius(SCALES_M[-1]) + 1 if self._has_neighbourhood else 0

    @property
    def columns(self) -> list[tuple[str, str]]:
        """Each feature's band and kind. Greenness counts as the green band's."""
        kinds = KINDS if self._has_neighbourhood else KINDS[:1]
        greenness = [("green", f"excess, {kind}") for kind in kinds] if self._has_greenness else []
        return [(band, kind) for band in self.bands for kind in kinds] + greenness

    def of(self, patch: Patch) -> Array:
        """(features, rows, columns) for the patch within its halo."""
        if not self._has_neighbourhood:
            return patch.data
        channels = list(patch.data)
        if self._has_greenness:
            red, green, blue = (channels[self.bands.index(c)] for c in ("red", "green", "blue"))
            channels.append(2 * green - red - blue)
        # No-data is zero, and dividing by the share of data takes it out of every mean.
        shares = [
            np.maximum(self._smoothed(patch.valid.astype(np.float32), s), 1e-3) for s in SCALES_M
        ]
        core = np.s_[self.halo : -self.halo, self.halo : -self.halo]
        return np.stack([m[core] for channel in channels for m in self._maps(channel, shares)])

    def _maps(self, channel: Array, shares: list[Array]) -> Iterator[Array]:
        smooth = [self._smoothed(channel, scale) / share for scale, share in zip(SCALES_M, shares)]
        yield channel
        for finer, coarser in zip([channel, *smooth], smooth):
            yield coarser
            yield finer - coarser
        yield self._smoothed(channel**2, SCALES_M[0]) / shares[0] - smooth[0] ** 2
        for level in smooth[1:]:
            yield cv2.magnitude(cv2.Sobel(level, -1, 1, 0), cv2.Sobel(level, -1, 0, 1))

    def _radius(self, scale: float) -> int:
        return math.ceil(KERNEL_SIGMAS * scale / self.resolution)

    def _smoothed(self, image: Array, scale: float) -> Array:
        side = 2 * self._radius(scale) + 1
        return cv2.GaussianBlur(image, (side, side), scale / self.resolution)
