"""Works out, coarse to fine, where a target raster shows each place of a reference."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import shapely

from ..arrays import Array
from ..errors import NoMatchError
from ..feedback import SILENT, Feedback
from ..ground import LocalMetres
from ..jobs import SHIFT_RANGE_M, require_range
from ..pipeline import THREADS, work_behind
from ..rasters.grid import Grid
from ..rasters.source import Raster
from ..vectors.area import shared_ground
from .correlation import NOISE_REACH_PX, Match, best_match
from .features import COARSE_SIGMA, TEXTURE_SIGMA, FeatureReader
from .fitting import Fit, Offsets, agree_with_neighbours, fit_affine, fit_shift, fit_simplest, rms

ANCHOR_RESOLUTION = 0.2
ANCHOR_WINDOW_PX = 384
ANCHOR_REACH_PX = 150
ANCHORS = 9
# Peak heights that unrelated forest does not reach, with a given and with a learnt channel mixing.
SURE_STRENGTH = 6.0
SURE_STRENGTH_LEARNT = 8.0

TIE_RESOLUTION = 0.1
TIE_WINDOW_M = 25.6
TIE_REACH_M = 3.0
TIE_STRENGTH = 4.5
TIES, TIES_FOR_WARP = 100, 900
MIN_TIE_SHARE = 0.15
FEWEST_TIES = 64  # Windows overlap only to make up this many.

SMALL_PLOT_PX = 640
POLISH_REACH_M = 2.0


@dataclass(frozen=True)
class TiePoints:
    points: Array  # local metres, in the reference
    offsets: Array  # metres from there to the same place in the target
    strengths: Array
    used: Array


@dataclass(frozen=True)
class Alignment:
    local: LocalMetres
    fit: Fit
    ties: TiePoints

    def warp(self, points: Array) -> Array:
        return self.local.displaced(points, self.fit.offsets_at)

    @property
    def correction(self) -> Array:
        """Metres east and north that the target moves at the centre."""
        return np.asarray(0.0 - self.fit.offsets_at(np.zeros((1, 2)))[0])

    @property
    def rmse_before(self) -> float:
        return rms(self.ties.offsets[self.ties.used])


def estimate_alignment(
    reference: Raster,
    target: Raster,
    max_shift: float,
    area: Any = None,
    feedback: Feedback = SILENT,
) -> Alignment:
    """`area` is a polygon in the reference's CRS. Raises `NoMatchError` rather than guess."""
    require_range("MAX_SHIFT", max_shift, *SHIFT_RANGE_M)
    matcher = _Matcher(reference, target, area)
    offsets_at, mixing = matcher.find_anchors(max_shift, feedback.part(0, 0.2))
    matcher.follow_target(offsets_at)
    ties = matcher.find_ties(offsets_at, mixing, TIES, feedback.part(0.2, 0.5))
    fit = fit_simplest(ties.points[ties.used], ties.offsets[ties.used])
    if fit.kind == "warp":  # Measure again, more densely, on windows no longer distorted.
        ties = matcher.find_ties(fit.offsets_at, mixing, TIES_FOR_WARP, feedback.part(0.5, 1))
        fit = fit_simplest(ties.points[ties.used], ties.offsets[ties.used])
    elif fit.kind == "shift":
        fit = matcher.polish_shift(fit, ties, mixing)
    alignment = Alignment(matcher.local, fit, ties)
    feedback.info(
        "{file} moves {east:.2f} m east and {north:.2f} m north ({kind}, {count} tie points). "
        "RMSE is {before:.2f} m before and {after:.2f} m after.",
        file=target.name,
        east=float(alignment.correction[0]),
        north=float(alignment.correction[1]),
        kind=fit.kind,
        count=int(ties.used.sum()),
        before=alignment.rmse_before,
        after=fit.rmse,
    )
    return alignment


class _Matcher:
    def __init__(self, reference: Raster, target: Raster, area: Any) -> None:
        self.reference, self.target, self._area = reference, target, area
        self.region = shared_ground(reference, target, area)
        self.local = LocalMetres.around(self.region.bounds, reference.grid.crs)
        self.coarser_pixel = max(reference.grid.resolution, target.grid.resolution)

    def find_anchors(self, max_shift: float, feedback: Feedback) -> tuple[Offsets, Array]:
        """A first correction from a few large windows, and the channel mixing that matched."""
        grid = self._grid(max(ANCHOR_RESOLUTION, max_shift / ANCHOR_REACH_PX))
        # Averaged from the ties' pixels, which the detection after this can use as well.
        readers = self._readers(grid, via=self._grid(TIE_RESOLUTION))
        windows = self._windows(grid, ANCHOR_WINDOW_PX, ANCHOR_WINDOW_PX)
        reach = math.ceil(max_shift / grid.resolution) + 1
        attempts: list[tuple[Array | None, float]] = [(None, SURE_STRENGTH_LEARNT)]
        if all(reader.is_colour for reader in readers):
            attempts.insert(0, (np.eye(3), SURE_STRENGTH))
        for mixing, sure in attempts:
            found: list[tuple[Grid, Match]] = []
            tried = 0
            for batch in _spread_batches(windows, ANCHORS):
                matches = _match_windows(readers, batch, reach, mixing, feedback)
                found += [(window, match) for window, match in matches if match.strength >= sure]
                tried += len(matches)
                if len(found) >= ANCHORS * 2 // 3 or tried >= 3 * ANCHORS:
                    break
            if found:
                points, offsets = self._in_metres(found, None)
                fitter = fit_affine if len(found) >= ANCHORS // 2 else fit_shift
                strongest = max((match for _, match in found), key=lambda match: match.strength)
                return fitter(points, offsets), strongest.mixing
        raise self._no_match()

    def follow_target(self, so_far: Offsets) -> None:
        """Work where the two really overlap, so that the result does not depend on the offset."""
        self.region = shared_ground(
            self.reference,
            self.target,
            self._area,
            lambda points: self.local.displaced(points, lambda metres: -so_far(metres)),
        )

    def find_ties(
        self, so_far: Offsets, mixing: Array, budget: int, feedback: Feedback
    ) -> TiePoints:
        grid = self._grid(TIE_RESOLUTION)
        readers = self._readers(grid, so_far)
        size = max(96, round(TIE_WINDOW_M / grid.resolution))
        reach = max(3, math.ceil(TIE_REACH_M / grid.resolution))
        pixels = self.region.area / abs(grid.transform.determinant)
        spacing = max(
            size / 2, min(size, math.sqrt(pixels / FEWEST_TIES)), math.sqrt(pixels / budget)
        )
        matches = _match_windows(
            readers, self._windows(grid, size, spacing), reach, mixing, feedback
        )
        if len(matches) < budget / 8 and spacing > size:  # The data fills little of its extent.
            denser = self._windows(
                grid, size, max(size, spacing * math.sqrt(len(matches) / budget))
            )
            matches = _match_windows(readers, denser, reach, mixing, feedback)
        found = [(window, match) for window, match in matches if match.strength >= TIE_STRENGTH]
        if not found or len(found) < MIN_TIE_SHARE * len(matches):
            raise self._no_match()
        points, offsets = self._in_metres(found, so_far)
        used = agree_with_neighbours(points, offsets - so_far(points), 2 * grid.resolution)
        return TiePoints(points, offsets, np.array([match.strength for _, match in found]), used)

    def polish_shift(self, fit: Fit, ties: TiePoints, mixing: Array) -> Fit:
        """A small plot has few ties, and each follows the lean of its own crowns.

        The finest texture of the whole plot, which is mostly the ground's, gives a steadier shift.
        """
        grid = self._grid(TIE_RESOLUTION)
        if max(grid.width, grid.height) > SMALL_PLOT_PX:
            return fit
        readers = self._readers(grid, fit.offsets_at)
        reach = max(2, math.ceil(POLISH_REACH_M / grid.resolution))
        found = _match_windows(readers, [grid], reach, mixing, SILENT, TEXTURE_SIGMA)
        if not found or found[0][1].strength < TIE_STRENGTH:
            return fit
        points, shift = self._in_metres(found, fit.offsets_at)
        return Fit("shift", fit_shift(points, shift), rms(ties.offsets[ties.used] - shift))

    def _readers(
        self, grid: Grid, so_far: Offsets | None = None, via: Grid | None = None
    ) -> tuple[FeatureReader, FeatureReader]:
        warp = so_far and partial(self.local.displaced, offsets_at=so_far)
        return FeatureReader(self.reference, grid, None, via), FeatureReader(
            self.target, grid, warp, via
        )

    def _grid(self, finest: float) -> Grid:
        return self.reference.grid.on_ground(max(finest, self.coarser_pixel)).around(self.region)

    def _windows(self, grid: Grid, size: int, spacing: float) -> list[Grid]:
        width, height = min(size, grid.width), min(size, grid.height)
        columns, rows = (
            np.linspace(0, free, math.ceil(free / spacing) + 1).astype(int)
            for free in (grid.width - width, grid.height - height)
        )
        windows = [grid.window(column, row, width, height) for row in rows for column in columns]
        touching = shapely.intersects(self.region, [window.footprint for window in windows])
        return [window for window, keep in zip(windows, touching) if keep]

    def _in_metres(
        self, found: list[tuple[Grid, Match]], so_far: Offsets | None
    ) -> tuple[Array, Array]:
        here = np.array([window.to_map(match.centre[None])[0] for window, match in found])
        there = np.array([w.to_map((match.centre + match.offset)[None])[0] for w, match in found])
        if so_far:
            there = self.local.displaced(there, so_far)
        points = self.local.from_map(here)
        return points, self.local.from_map(there) - points

    def _no_match(self) -> NoMatchError:
        return NoMatchError(
            "{target} and {reference} do not match. Check that they show the same place, "
            "or raise the largest offset to search.",
            target=self.target.name,
            reference=self.reference.name,
        )


def _spread_batches(windows: list[Grid], size: int) -> list[list[Grid]]:
    """Batches that each sample the whole scene, top to bottom."""
    order = np.random.default_rng(0).permutation(len(windows))
    return [
        [windows[index] for index in sorted(order[start : start + size])]
        for start in range(0, len(order), size)
    ]


def _match_windows(
    readers: tuple[FeatureReader, FeatureReader],
    windows: list[Grid],
    reach: int,
    mixing: Array | None,
    feedback: Feedback,
    coarsest: float = COARSE_SIGMA,
) -> list[tuple[Grid, Match]]:
    """The best match of each window in which both rasters have data."""

    def match(window: Grid) -> tuple[Grid, Match] | None:
        reference = readers[0].read(window)
        target = reference and readers[1].read(window.padded(max(reach + 1, NOISE_REACH_PX)))
        if not (reference and target):
            return None
        features = readers[0].features(reference, coarsest), readers[1].features(target, coarsest)
        return window, best_match(*features, reach, mixing)

    return list(filter(None, work_behind(match, zip(feedback.track(windows)), THREADS)))
