"""Crown widths and areas on the ground."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely
from pyproj import CRS

from ..arrays import Array
from ..boxes import box_centres
from ..ground import ground_frames
from ..vectors.read import Layer

CROWNS_AT_ONCE = 50_000
MEASURES = ("width_ns", "width_ew", "width_m", "area_m2")
YES = ("1", "1.0", "true", "t", "yes", "y")


def measure_crowns(polygons: Array, crs: CRS | None) -> dict[str, Array]:
    """Crown width is the mean of the north–south and east–west extents."""
    frames = ground_frames(crs, box_centres(shapely.bounds(polygons)))
    extents = np.empty((len(polygons), 2))
    for start in range(0, len(polygons), CROWNS_AT_ONCE):
        some = slice(start, start + CROWNS_AT_ONCE)
        extents[some] = _ground_extents(polygons[some], frames[some])
    area = shapely.area(polygons) * abs(np.linalg.det(frames))
    figures = (extents[:, 1], extents[:, 0], extents.mean(axis=1), area)
    return {name: values.round(3) for name, values in zip(MEASURES, figures)}


def _ground_extents(polygons: Array, frames: Array) -> Array:
    points, owners = shapely.get_coordinates(polygons, return_index=True)
    starts = np.searchsorted(owners, np.arange(len(polygons)))
    metres = np.einsum("nij,nj->ni", frames[owners], points - points[starts][owners])
    return np.asarray(np.maximum.reduceat(metres, starts) - np.minimum.reduceat(metres, starts))


def ground_area(geometry: Any, crs: CRS | None) -> float:
    """Square metres, with each part at the map scale of its own centre."""
    parts = shapely.get_parts(geometry)
    parts = parts[shapely.area(parts) > 0]
    frames = ground_frames(crs, shapely.get_coordinates(shapely.centroid(parts)))
    return float(shapely.area(parts) @ abs(np.linalg.det(frames)))


def edge_flags(crowns: Layer) -> Array:
    """The `on_edge` field, however the layer's format spells true."""
    flags = crowns.find_field("on_edge")
    if flags is None:
        return np.zeros(len(crowns), bool)
    if flags.dtype == object:
        return np.array([str(flag).strip().lower() in YES for flag in flags], bool)
    return np.asarray(np.ma.filled(flags, 0) > 0)


def whole_widths(crowns: Layer) -> Array:
    """The widths that count in statistics: a crown cut by the edge of the data looks too narrow."""
    widths = crowns.fields["width_m"]
    return np.asarray(widths[~edge_flags(crowns) & np.isfinite(widths)])


def mean_width(crowns: Layer) -> float | None:
    widths = whole_widths(crowns)
    return float(widths.mean()) if len(widths) else None
