"""Finds tree tops in a zone map or a canopy height model."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from affine import Affine
from scipy.spatial import cKDTree

from ..arrays import Array
from ..blockwise import map_blocks
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..map_jobs import TopSettings, TopSource
from ..maps.class_map import ClassMap, holds_classes
from ..maps.legend import NO_CLASS
from ..rasters.grid import Block, Grid
from ..rasters.patch import Patch, ground_with_data
from ..rasters.reader import GridReader
from ..rasters.source import Raster, open_raster
from ..vectors.area import shared_ground
from .peaks import HALO_M, Peaks, peaks_in_patches, peaks_of_canopy, window_radii
from .schemes import DEAD_TOP_CODE, PRESETS

BLOCK_PX = 1024
FINEST_ZONES_M, FINEST_HEIGHTS_M = 0.07, 0.2  # Finer rasters are averaged first.
NOTHING = Peaks.joined([])


@dataclass(frozen=True)
class Tops:
    living: Peaks
    dead: Peaks = NOTHING

    @property
    def places(self) -> Array:
        """The living first."""
        return np.vstack([self.living.places, self.dead.places])


class TopFinder:
    """Candidates cost a pass over the raster. Choosing among them is quick, which tuning needs."""

    grid: Grid

    @cached_property
    def cell(self) -> Array:
        """Kept, because it takes a reprojection and tuning asks for it with every trial."""
        return self.grid.cell

    def pass_for(self, settings: TopSettings) -> TopSettings:
        """Only those settings that change the candidates."""
        raise NotImplementedError

    def chosen(self, candidates: Tops, settings: TopSettings) -> Tops:
        raise NotImplementedError

    def _reader(self, block: Block) -> tuple[Array, Callable[[TopSettings], Tops]] | None:
        """Where the block has data, and a way to find its candidates."""
        raise NotImplementedError

    def candidates(
        self, passes: Sequence[TopSettings], region: Any, feedback: Feedback, size: int = BLOCK_PX
    ) -> tuple[list[Tops], Any]:
        """For each pass, and the ground that had data, in the raster's CRS."""
        halo = math.ceil(HALO_M / self.cell.min())

        def in_block(block: Block) -> tuple[list[Tops], Any] | None:
            column, row, width, height = block
            read = self._reader((column - halo, row - halo, width + 2 * halo, height + 2 * halo))
            if read is None:
                return None
            valid, find = read
            found = (vars(find(settings)).values() for settings in passes)
            own = [Tops(*(_own(peaks, block, halo) for peaks in both)) for both in found]
            return own, ground_with_data(valid[halo:-halo, halo:-halo], block)

        parts = [
            p for _, p in map_blocks(in_block, self.grid.blocks_on(region, size), feedback) if p
        ]
        ground = shapely.union_all([ground for _, ground in parts]).simplify(0.75)
        joined = [
            Tops(
                *(
                    Peaks.joined([getattr(own[at], kind) for own, _ in parts])
                    for kind in ("living", "dead")
                )
            )
            for at in range(len(passes))
        ]
        return joined, shapely.transform(ground, self.grid.to_map)


def _own(peaks: Peaks, block: Block, halo: int) -> Peaks:
    places = peaks.places - halo
    inside = np.asarray(((places >= 0) & (places < block[2:])).all(axis=1))
    return replace(peaks, places=(places + block[:2]).round(5)).subset(inside)


class CanopyTopFinder(TopFinder):
    def __init__(self, chm: Raster) -> None:
        ground = chm.grid.on_ground(max(chm.grid.resolution, FINEST_HEIGHTS_M))
        self.grid = ground.around(chm.grid.footprint)
        self._heights = GridReader(chm, chm.data_bands, self.grid)

    def pass_for(self, settings: TopSettings) -> TopSettings:
        return settings

    def chosen(self, candidates: Tops, settings: TopSettings) -> Tops:
        """Equally high cells in one window are one top."""
        radii = window_radii(
            candidates.living.strengths, settings.window_base, settings.window_slope
        )
        return Tops(candidates.living.apart(self.cell, radii))

    def _reader(self, block: Block) -> tuple[Array, Callable[[TopSettings], Tops]] | None:
        patch = self._heights.read(self.grid.window(*block))
        if patch is None:
            return None
        metres = self._heights.raster.measured(patch.data[0], self._heights.bands[0])
        heights, cell = np.where(patch.valid, metres, -1), self.cell
        return patch.valid, lambda s: Tops(
            peaks_of_canopy(heights, cell, s.min_height, s.window_base, s.window_slope)
        )


class ZoneTopFinder(TopFinder):
    def __init__(self, zones: ClassMap, score: Raster | None, source: TopSource) -> None:
        self.zones, own, legend = zones, zones.grid, zones.legend or PRESETS["forest"]
        self.top = legend.top if source.top_class is None else source.top_class
        self.dead = legend.dead if source.dead_class is None else source.dead_class or None
        if self.top is None:
            raise CrownwiseError(
                "No class of {file} is known to be the tree tops. Give its code (TOP_CLASS).",
                file=zones.raster.name,
            )
        self._dead_codes = [code for code in (self.dead, self.dead and legend.dead_top) if code]
        self._factor = factor = math.ceil(FINEST_ZONES_M / own.resolution)
        size = (math.ceil(side / factor) for side in (own.width, own.height))
        self.grid = Grid(own.crs, own.transform * Affine.scale(factor), *size)
        self.score = score and GridReader(score, score.data_bands[:1], self.grid)

    def pass_for(self, settings: TopSettings) -> TopSettings:
        if settings.threshold and not self.score:
            raise CrownwiseError("A score threshold needs the tree-top score. Give it (SCORE).")
        return TopSettings(threshold=settings.threshold)

    def chosen(self, candidates: Tops, settings: TopSettings) -> Tops:
        cell = self.cell
        living = _of_patches(candidates.living, settings.min_area, settings.split_area)
        living = living.apart(cell, settings.peak_distance)
        dead = _of_patches(candidates.dead, 0, settings.split_area)
        nearest, _ = cKDTree(living.places * cell).query(dead.places * cell)
        dead = dead.subset(
            (dead.radii >= settings.dead_radius) & (nearest >= settings.merge_distance)
        )
        return Tops(living, dead.apart(cell, settings.dead_distance))

    def _reader(self, block: Block) -> tuple[Array, Callable[[TopSettings], Tops]] | None:
        column, row, width, height = (side * self._factor for side in block)
        codes, cell = self.zones.read((column, row, width, height)), self.cell
        valid, is_top, is_dead = self._mostly(
            codes != NO_CLASS, codes == self.top, np.isin(codes, self._dead_codes)
        )
        if not valid.any():
            return None
        patch = self.score.read(self.grid.window(*block)) if self.score else None
        score = patch.data[0].astype(np.float32) * patch.valid if patch else None
        dead = peaks_in_patches(is_dead, None, cell)

        def find(settings: TopSettings) -> Tops:
            if not settings.threshold:
                return Tops(peaks_in_patches(is_top, score, cell), dead)
            mask = valid & (False if score is None else score >= settings.threshold)
            return Tops(peaks_in_patches(mask, score, cell), dead)

        return valid, find

    def _mostly(self, *masks: Array) -> Array:
        shares = Patch(np.stack(masks).view(np.uint8) * np.uint8(255), np.ones_like(masks[0]))
        return np.asarray(shares.averaged(self._factor, self._factor).data > 127)


def _of_patches(peaks: Peaks, least_area: float, split_area: float) -> Peaks:
    """Specks give no top, small patches one, and large ones one at each peak."""
    return peaks.subset(
        (peaks.areas >= least_area) & (peaks.is_highest | (peaks.areas > split_area))
    )


@contextmanager
def open_finder(source: TopSource, feedback: Feedback) -> Iterator[TopFinder]:
    with ExitStack() as stack:
        raster = stack.enter_context(open_raster(source.zones))
        is_told = source.score or source.top_class is not None
        if is_told or holds_classes(raster, highest=DEAD_TOP_CODE):
            score = stack.enter_context(open_raster(source.score)) if source.score else None
            if score:
                shared_ground(raster, score)
            yield ZoneTopFinder(ClassMap(raster), score, source)
        else:
            raster.require_measurements()
            raster.require_heights(feedback)
            feedback.info("{file} is taken as a canopy height model.", file=raster.name)
            yield CanopyTopFinder(raster)
