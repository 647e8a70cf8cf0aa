"""Cuts scenes out of labelled rasters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from ...engine.arrays import Array
from ...engine.detection.outlines import radii_of
from ...engine.detection.seasons import SeasonReader, images_for, place_seasons, stack_seasons
from ...engine.errors import CrownwiseError
from ...engine.feedback import SILENT, Feedback
from ...engine.jobs import DetectCrowns, RasterInput
from ...engine.rasters.colour import ColourImage
from ...engine.rasters.grid import Grid
from ...engine.rasters.patch import Patch
from ...engine.rasters.source import open_raster
from ...engine.vectors.read import Layer
from .scenes import MIN_VISIBLE, Scene

CLASS_INDEX = "class index"


@dataclass(frozen=True)
class Source:
    """Rasters of one place, with its crowns and its fully labelled ground in the first one's CRS."""

    rasters: Sequence[RasterInput]
    crowns: Layer
    ground: Any
    split: str | None = None  # where a dataset has settled it
    align: bool = True


class SceneCutter:
    """Cuts scenes out of a source as detection reads it: on one ground grid, and aligned."""

    def __init__(
        self, source: Source, images: Sequence[ColourImage], resolution: float, feedback: Feedback
    ) -> None:
        self._source, self._raster = source, images[0].raster
        self._grid = self._raster.grid.on_ground(resolution).around(source.ground)
        max_shift = DetectCrowns.max_shift if source.align else None
        self._reader = SeasonReader(
            self._raster, place_seasons(images, source.ground, max_shift, feedback), self._grid
        )
        self.footprint = self._raster.grid.footprint
        self._is_infrared = images[-1].is_infrared
        self._index = shapely.STRtree(source.crowns.geometries)

    def cut(self, shown: Any, counted: Any = None) -> Scene | None:
        """What lies in the polygon `shown`, black outside it. None where there is no data."""
        grid = self._grid.around(shown)
        first, *others = self._reader.read_each(grid)
        first = first and first.within(grid, shown)
        if first is None:
            return None
        seasons = [first.data, *(self._beside(first, other) for other in others)]
        images = [np.ascontiguousarray(season.transpose(1, 2, 0)) for season in seasons]
        in_pixels = counted and shapely.transform(counted, grid.to_pixels)
        return Scene(self._raster.name, images, *self._labels(shown, grid), in_pixels)

    def _beside(self, first: Patch, other: Patch | None) -> Array:
        if self._is_infrared:
            return first.data * 0 if other is None else other.data * first.valid
        return np.asarray((stack_seasons([first, other]) or first).data[-3:] * first.valid)

    def _labels(self, shown: Any, grid: Grid) -> tuple[Array, Array, Array]:
        crowns = self._source.crowns.subset(np.sort(self._index.query(shown)))
        whole = shapely.intersection(crowns.geometries, self.footprint)
        seen = shapely.intersection(whole, shown)
        pixels = shapely.transform(seen, grid.to_pixels)
        kept = (shapely.area(pixels) > 1) & (
            shapely.area(seen) >= MIN_VISIBLE * shapely.area(whole)
        )
        radii = radii_of(pixels[kept])
        radii[shapely.area(seen[kept]) < 0.99 * shapely.area(whole[kept])] = np.nan
        classes = np.nan_to_num(crowns.numbers(CLASS_INDEX)[kept], nan=-1)
        return shapely.bounds(pixels[kept]), radii, classes


@contextmanager
def open_cutter(
    source: Source, resolution: float, needs_infrared: bool = False, feedback: Feedback = SILENT
) -> Iterator[SceneCutter]:
    with ExitStack() as stack:
        first, *others = (stack.enter_context(open_raster(raster)) for raster in source.rasters)
        images = images_for(first, next(iter(others), None), needs_infrared)
        yield SceneCutter(source, images + list(map(ColourImage, others[1:])), resolution, feedback)


def whole_source(rasters: Sequence[RasterInput], crowns: Layer) -> Source:
    with open_raster(rasters[0]) as first:
        return Source(rasters, crowns.to_crs(first.grid.crs), first.grid.footprint)


def whole_scene(source: Source, resolution: float, needs_infrared: bool = False) -> Scene:
    with open_cutter(source, resolution, needs_infrared) as cutter:
        scene = cutter.cut(source.ground)
    if scene is None:
        raise CrownwiseError(
            "{file} holds no data. Choose another image.", file=source.rasters[0].path
        )
    return scene
