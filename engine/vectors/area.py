"""The ground that a job works on."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import shapely
from pyproj import CRS

from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..ground import horizontal, is_on_earth
from ..jobs import Extent, VectorInput
from ..rasters.source import Raster
from .read import move_to_crs, polygonal_part, read_polygons


def outline_in(polygon: Any, source: CRS | None, target: CRS | None) -> Any:
    """A large polygon in another CRS, where its straight sides bend."""
    if source == target:
        return polygon
    moved = move_to_crs(shapely.segmentize(polygon, polygon.length / 64), source, target)
    return moved if moved.is_valid else shapely.Polygon()  # it lies outside the target CRS


def chosen_region(
    raster: Raster, polygons: VectorInput | None, extent: Extent | None, feedback: Feedback
) -> Any:
    """The user's polygons within their extent, on the raster and in its CRS. Else all of it."""
    limits = []
    if polygons:
        layer = read_polygons(polygons, feedback).to_crs(raster.grid.crs)
        limits.append(shapely.union_all(layer.geometries[shapely.is_valid(layer.geometries)]))
    if extent:
        box = shapely.box(*extent.bounds)
        limits.append(outline_in(box, horizontal(extent.crs), raster.grid.crs) if box.area else box)
    if not limits:
        return raster.grid.footprint
    area = polygonal_part(shapely.intersection_all([*limits, raster.grid.footprint]))
    if not area.area:
        raise CrownwiseError(
            "The chosen area lies outside {file}. Choose an area on the image, "
            "and check the coordinate systems of both.",
            file=raster.name,
        )
    shapely.prepare(area)
    return area


def shared_ground(
    reference: Raster,
    target: Raster,
    area: Any = None,
    correct: Callable[[Array], Array] = np.asarray,
) -> Any:
    """Where both rasters lie in the reference's CRS, once `correct` has moved the target."""
    if is_on_earth(reference.grid.crs) != is_on_earth(target.grid.crs):
        raise CrownwiseError(
            "Only one of {reference} and {target} is georeferenced. Georeference the other too.",
            reference=reference.name,
            target=target.name,
        )
    moved = shapely.transform(footprint_in(target, reference.grid.crs), correct)
    outlines = [reference.grid.footprint, moved]
    shared = shapely.intersection_all(outlines if area is None else [*outlines, area])
    if not shared.area:
        raise CrownwiseError(
            "{target} and {reference} do not overlap. Choose images of the same place, "
            "and check their coordinate systems.",
            reference=reference.name,
            target=target.name,
        )
    shapely.prepare(shared)
    return shared


def footprint_in(raster: Raster, crs: CRS | None) -> Any:
    return outline_in(raster.grid.footprint, raster.grid.crs, crs)
