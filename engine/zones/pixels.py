"""The features of the pixels under zone samples."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Array
from ..blockwise import map_blocks
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..map_jobs import ZONE_FEATURES
from ..maps.samples import Samples
from ..rasters.grid import Block
from ..rasters.under_shapes import Pixels, UnderShapes
from ..stack.scaling import ScaledStack
from .features import Features

MIN_SAMPLES = 3
# The most pixels of one sample and of all. A few large polygons must not drown the small tops.
MOST_PIXELS = dict(zip(ZONE_FEATURES, ((150, 80_000), (np.inf, 1_000_000))))


@dataclass(frozen=True)
class LabelledPixels:
    values: Array  # pixels, features
    owners: Array  # each pixel's sample


def labelled_pixels(
    stack: ScaledStack, features: Features, samples: Samples, seed: int, feedback: Feedback
) -> LabelledPixels:
    grid, shapes = stack.reader.grid, samples.layer.geometries
    sizes = np.maximum(shapely.area(shapes) / abs(grid.transform.determinant), 1)
    each, in_all = MOST_PIXELS[features.recipe]
    chances = np.minimum(each / sizes, 1)
    chances *= min(in_all / (chances * sizes).sum(), 1)
    under = UnderShapes(shapes, grid, 256)

    def in_block(block: Block) -> tuple[Array, Array] | None:
        pixels, halo = _of_smallest(under.pixels(block), sizes), features.halo
        patch = stack.read(block, halo) if len(pixels.owners) else None
        if patch is None:
            return None
        pixels = pixels.where(patch.valid[halo:, halo:])
        drawn = np.random.default_rng([seed, *block]).random(len(pixels.owners))
        is_first = np.diff(pixels.owners, prepend=-1) > 0  # so that no sample is lost
        pixels = pixels.subset(is_first | (drawn < chances[pixels.owners]))
        return pixels.of(features.of(patch)).T, pixels.owners

    parts = [part for _, part in map_blocks(in_block, under.blocks, feedback) if part]
    owners = np.concatenate([np.empty(0, int), *(part[1] for part in parts)])
    _require_usable(samples, np.bincount(owners, minlength=len(samples)) > 0, feedback)
    return LabelledPixels(np.concatenate([part[0] for part in parts]), owners)


def _of_smallest(pixels: Pixels, sizes: Array) -> Pixels:
    """A top that is drawn inside a canopy polygon is a top only."""
    _, places = np.unique(pixels.rows * 2**16 + pixels.columns, return_inverse=True)
    smallest = np.full(len(places), np.inf)
    np.minimum.at(smallest, places, sizes[pixels.owners])
    return pixels.subset(sizes[pixels.owners] <= 2 * smallest[places])


def _require_usable(samples: Samples, has_data: Array, feedback: Feedback) -> None:
    samples.require_on_data(has_data, feedback)
    usable = samples.subset(has_data)
    usable.require_two_classes(MIN_SAMPLES)
    if (usable.counts < MIN_SAMPLES).any():
        raise CrownwiseError(
            "These classes of {file} have fewer than {least} samples on the rasters: {classes}. "
            "Add samples, or remove the class.",
            file=samples.layer.name,
            least=MIN_SAMPLES,
            classes=usable.listed(usable.counts < MIN_SAMPLES),
        )
