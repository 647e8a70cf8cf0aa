"""Opens loose rasters as one stack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from ..alignment.estimate import estimate_alignment
from ..errors import CrownwiseError, NoMatchError
from ..feedback import SILENT, Feedback
from ..jobs import PIXEL_SIZE_RANGE_M, DetectCrowns, RasterInput, require_range
from ..map_jobs import MAX_BANDS
from ..rasters.grid import Grid
from ..rasters.reader import Warp
from ..rasters.source import Raster, open_raster, require_size
from ..vectors.area import shared_ground
from .bands import Band, name_bands
from .reader import StackReader


@contextmanager
def open_layers(sources: Sequence[RasterInput]) -> Iterator[Layers]:
    if not 0 < len(sources) <= MAX_BANDS:
        raise _wrong_count()
    with ExitStack() as stack:
        yield Layers([stack.enter_context(open_raster(source)) for source in sources])


def _wrong_count() -> CrownwiseError:
    return CrownwiseError("Give layers with 1 to {limit} bands in all.", limit=MAX_BANDS)


class Layers:
    """The first raster gives the CRS, and is the one that the others are aligned to."""

    def __init__(self, rasters: list[Raster]) -> None:
        if sum(raster.dataset.count for raster in rasters) > MAX_BANDS:
            raise _wrong_count()
        for raster in rasters:
            raster.require_measurements()
        self.rasters, self.bands = rasters, name_bands(rasters)
        self.stored = [band for band in self.bands if not band.partner]

    @property
    def finest(self) -> float:
        return min(raster.grid.resolution for raster in self.rasters)

    def require_bands(self, names: Sequence[str], model: str) -> list[Band]:
        known = {band.name: band for band in self.bands}
        if missing := [name for name in names if name not in known]:
            raise CrownwiseError(
                "{file} needs the band(s) {missing}, but the layers hold {found}. Give the same "
                "kinds of layer as in training.",
                file=model,
                missing=", ".join(missing),
                found=", ".join(band.name for band in self.stored),
            )
        return [known[name] for name in names]

    def reader(
        self, bands: list[Band], resolution: float | None, align: bool, feedback: Feedback
    ) -> StackReader:
        """On the ground that all the needed layers share. No resolution means the finest."""
        require_range("RESOLUTION", resolution, *PIXEL_SIZE_RANGE_M)
        used = sorted({part.layer for band in bands for part in (band, band.partner) if part})
        first, region = self.rasters[used[0]], None
        for layer in used:
            region = shared_ground(first, self.rasters[layer], region)
        warps = {
            layer: self._warp(first, self.rasters[layer], region, feedback) if align else None
            for layer in used[1:]
        }
        grid = require_size(self._grid(first.grid, resolution).around(region))
        return StackReader(self.rasters, bands, grid, warps)

    def _grid(self, first: Grid, resolution: float | None) -> Grid:
        if resolution is None and first.resolution <= 1.01 * self.finest:
            return first
        return first.on_ground(resolution or self.finest)

    def _warp(self, first: Raster, other: Raster, region: Any, feedback: Feedback) -> Warp | None:
        try:
            return estimate_alignment(first, other, DetectCrowns.max_shift, region, SILENT).warp
        except NoMatchError:
            feedback.warn(
                "{file} could not be matched to {reference}, and is used where it lies.",
                file=other.name,
                reference=first.name,
            )
            return None
        finally:  # Many layers' caches would add up.
            first.caches.clear()
            other.caches.clear()
