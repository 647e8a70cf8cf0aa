"""What rasters say of each crown: its height, its zone and its greenness."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import shapely

from ..arrays import Array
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
from ..rasters.zonal import Zonal
from ..vectors.read import Layer

GREENNESS_RESOLUTION = 0.3
GREENNESS_FIELDS = ("green_a", "green_b")


def crown_heights(crowns: Layer, chm: Raster, feedback: Feedback) -> Array:
    """The highest cell under each crown, in metres. NaN where the CHM has no data."""
    chm.require_heights(feedback)
    under = UnderShapes(_shapes_on(crowns, chm), chm.grid)
    read = _by_block(GridReader(chm, chm.data_bands, chm.grid), chm.grid)
    highest = Zonal(under, read, 1, np.fmax).combined(feedback)[:, 0]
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
        read = _by_block(ColourReader(season.image, grid, season.warp), grid)
        sums = Zonal(UnderShapes(shapes, grid), read, 3).combined(feedback.part(start, start + 0.3))
        fields[name] = (sums[:, 1] / np.maximum(sums.sum(axis=1), 1)).round(4)
    if len(seasons) > 1:
        fields["green_chg"] = (fields["green_b"] - fields["green_a"]).round(4)
    return fields


def _by_block(reader: GridReader | ColourReader, grid: Grid) -> Callable[[Block], Patch | None]:
    return lambda block: reader.read(grid.window(*block))


def _shapes_on(crowns: Layer, raster: Raster) -> Array:
    shapes = crowns.to_crs(raster.grid.crs).geometries
    if len(shapes) and not len(shapely.STRtree(shapes).query(raster.grid.footprint)):
        raise CrownwiseError(
            "{file} covers none of the crowns. Choose a raster of this forest, "
            "and check its coordinate system.",
            file=raster.name,
        )
    return shapes
