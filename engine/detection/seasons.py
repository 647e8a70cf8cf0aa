"""The images that a model looks at, aligned and stacked on one grid."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..alignment.estimate import estimate_alignment
from ..arrays import Array
from ..errors import CrownwiseError, NoMatchError
from ..feedback import Feedback
from ..rasters.colour import ColourImage, ColourReader
from ..rasters.grid import Grid
from ..rasters.patch import Patch
from ..rasters.reader import Warp
from ..rasters.source import Raster
from ..vectors.area import footprint_in, shared_ground

# Alignment looks at no less than this around a small area, to have enough to match on.
ALIGNMENT_CONTEXT_M = 25.0


@dataclass(frozen=True)
class Season:
    """An image, and how it lies against the reference."""

    image: ColourImage
    warp: Warp | None = None


def images_for(a: Raster, second: Raster | None, needs_infrared: bool) -> list[ColourImage]:
    """`second` is season B or, for a model that needs it, infrared that `a` does not hold itself."""
    if needs_infrared:
        return [ColourImage(a), ColourImage(second or a, is_infrared=True)]
    return [ColourImage(raster) for raster in (a, second) if raster]


def place_seasons(
    images: Sequence[ColourImage], region: Any, max_shift: float | None, feedback: Feedback
) -> list[Season]:
    """Align the images to the first, unless `max_shift` is None. Empty ones are left out."""
    seasons = (_place(images[0].raster, image, region, max_shift, feedback) for image in images)
    return [season for season in seasons if season]


def _place(
    reference: Raster, image: ColourImage, region: Any, max_shift: float | None, feedback: Feedback
) -> Season | None:
    if image.raster is reference:
        return Season(image)
    shared_ground(reference, image.raster)
    if image.is_blank or not (footprint_in(image.raster, reference.grid.crs) & region).area:
        if image.is_infrared:
            return Season(image)  # Nothing can be surveyed without it, and the job says so.
        feedback.warn("{file} holds no data in this area, and is not used.", file=image.raster.name)
        return None
    if max_shift is None:
        return Season(image)
    metre = abs(reference.grid.on_ground(1).transform.determinant) ** 0.5
    context = region.buffer(ALIGNMENT_CONTEXT_M * metre)
    try:
        return Season(
            image, estimate_alignment(reference, image.raster, max_shift, context, feedback).warp
        )
    except NoMatchError as error:
        raise CrownwiseError(
            "{b} could not be matched to {a} within {limit:g} m. Use season A alone, or turn "
            "alignment off (ALIGN) if the two already line up.",
            a=reference.name,
            b=image.raster.name,
            limit=max_shift,
        ) from error


def stack_seasons(patches: Sequence[Patch | None]) -> Patch | None:
    """Where one season has no data it gets the other's pixels, so that the other decides alone."""
    present = [patch for patch in patches if patch is not None]
    if len(present) < 2:
        return present[0] if present else None
    a, b = present
    return Patch(np.concatenate([_filled(a, b), _filled(b, a)]), a.valid | b.valid)


def _filled(patch: Patch, other: Patch) -> Array:
    return patch.data if patch.valid.all() else np.where(patch.valid, patch.data, other.data)


class SeasonReader:
    """Reads seasons within the reference's extent."""

    def __init__(self, reference: Raster, seasons: Sequence[Season], like: Grid) -> None:
        self._reference, self._seasons = reference, seasons
        self._readers = [ColourReader(season.image, like, season.warp) for season in seasons]

    def read_each(self, grid: Grid) -> list[Patch | None]:
        patches = (reader.read(grid) for reader in self._readers)
        return [
            patch
            if patch is None or season.image.raster is self._reference
            else patch.within(grid, self._reference.grid.footprint)
            for patch, season in zip(patches, self._seasons)
        ]

    def read(self, grid: Grid) -> Patch | None:
        """As a network takes them: the seasons stacked, or colour and infrared where both have data."""
        patches = self.read_each(grid)
        if not self._seasons[-1].image.is_infrared:
            return stack_seasons(patches)
        colour, infrared = patches
        if colour is None or infrared is None:
            return None
        valid = colour.valid & infrared.valid
        return Patch(np.concatenate([colour.data, infrared.data[:1]]) * valid, valid)
