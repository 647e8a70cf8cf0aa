"""What rasters say of each crown: its height, its zone and its greenness."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import shapely

from ..arrays import Array
from ..blockwise import map_blocks
from ..detection.seasons import place_seasons
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..jobs import DetectCrowns
from ..maps.class_map import ClassMap
from ..rasters.colour import ColourImage, ColourReader
from ..rasters.grid import Block, Grid
from ..rasters.patch import Patch
from ..rasters.reader import GridReader
from ..rasters.source import Raster
from ..rasters.under_shapes import UnderShapes
from ..vectors.read import Layer

GREENNESS_RESOLUTION = 0.3
GREENNESS_FIELDS = ("green_a", "green_b")


def crown_heights(crowns: Layer, chm: Raster, feedback: Feedback) -> Array:
    """The highest cell under each crown, in metres. NaN where the CHM has no data."""
    chm.require_heights(feedback)
    reader = GridReader(chm, chm.data_bands, chm.grid)
    highest = _combined(_shapes_on(crowns, chm), chm.grid, reader.read, 1, np.fmax, feedback)[:, 0]
    return np.asarray(chm.measured(highest, chm.data_bands[0]).astype(float).round(2))


def crown_zones(crowns: Layer, zones: ClassMap, feedback: Feedback) -> Array:
    """The name of the commonest zone under each crown."""
    owners, codes, counts = zones.tally_under(_shapes_on(crowns, zones.raster), feedback)
    order = np.lexsort((codes, -counts))
    _, first = np.unique(owners[order], return_index=True)
    names, named = (
        np.full(len(crowns), None, object),
        np.array([*map(zones.name_of, range(256))], object),
    )
    names[owners[order[first]]] = named[codes[order[first]]]
    return names


def crown_greenness(
    crowns: Layer, seasons: Sequence[Raster], feedback: Feedback
) -> dict[str, Array]:
    """Green's share of each crown's colour. Season B is aligned to season A, as in detection."""
    shapes, first = _shapes_on(crowns, seasons[0]), seasons[0].grid
    grid = first.on_ground(max(first.resolution, GREENNESS_RESOLUTION)).around(first.footprint)
    images = list(map(ColourImage, seasons))
    placed = place_seasons(images, first.footprint, DetectCrowns.max_shift, feedback.part(0, 0.4))
    fields = {name: np.full(len(crowns), np.nan) for name in GREENNESS_FIELDS[: len(seasons)]}
    for season, name, start in zip(placed, GREENNESS_FIELDS, (0.4, 0.7)):
        read = ColourReader(season.image, grid, season.warp).read
        sums = _combined(shapes, grid, read, 3, np.add, feedback.part(start, start + 0.3))
        fields[name] = (sums[:, 1] / np.maximum(sums.sum(axis=1), 1)).round(4)
    if len(seasons) > 1:
        fields["green_chg"] = (fields["green_b"] - fields["green_a"]).round(4)
    return fields


def _shapes_on(crowns: Layer, raster: Raster) -> Array:
    shapes = crowns.to_crs(raster.grid.crs).geometries
    if len(shapes) and not len(shapely.STRtree(shapes).query(raster.grid.footprint)):
        raise CrownwiseError(
            "{file} covers none of the crowns. Choose a raster of this forest, "
            "and check its coordinate system.",
            file=raster.name,
        )
    return shapes


def _combined(
    shapes: Array,
    grid: Grid,
    read: Callable[[Grid], Patch | None],
    bands: int,
    how: np.ufunc,
    feedback: Feedback,
) -> Array:
    """Each band under each shape, combined by `how`. NaN where there is no data."""
    under = UnderShapes(shapes, grid)

    def in_block(block: Block) -> tuple[Array, Array] | None:
        patch = read(grid.window(*block))
        if patch is None:
            return None
        pixels = under.pixels(block).where(patch.valid)
        return pixels.reduced(pixels.of(patch.data).astype(float), how)

    result = np.full((len(shapes), bands), np.nan)
    for _, part in map_blocks(in_block, under.blocks, feedback):
        if part:
            owners, values = part
            result[owners] = np.where(np.isnan(result[owners]), values, how(result[owners], values))
    return result
