"""Ground metres in any coordinate system."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyproj
from numpy.typing import ArrayLike
from pyproj import CRS, Transformer

from .arrays import Array
from .errors import CrownwiseError

# A datum shift must not depend on whether a grid can be downloaded.
pyproj.network.set_network_enabled(False)  # type: ignore[attr-defined]

# Foresters take a map's grid north as north. Past this angle it is no longer a fair stand-in.
GRID_NORTH_LIMIT = np.radians(10)


def horizontal(definition: str | None) -> CRS | None:
    crs = CRS.from_user_input(definition) if definition else None
    # A GeoPackage spells "no CRS" as one of two placeholder systems.
    return crs.to_2d() if crs and not crs.name.startswith("Undefined") else None


def photo_crs(metres_per_unit: float) -> CRS:
    """A local system for a photo. Results keep the photo's coordinates, and so lie on it in QGIS."""
    axes = 'AXIS["Easting",EAST],AXIS["Northing",NORTH]'
    return CRS(
        f'LOCAL_CS["Photo",LOCAL_DATUM["Photo",0],UNIT["photo unit",{metres_per_unit!r}],{axes}]'
    )


def outside_crs(file: str, crs: CRS) -> CrownwiseError:
    return CrownwiseError(
        "The coordinates of {file} lie outside its coordinate system, {crs}. "
        "Assign the right one in the layer's properties.",
        file=file,
        crs=crs.name,
    )


def is_on_earth(crs: CRS | None) -> bool:
    return crs is not None and not crs.is_engineering


@lru_cache(maxsize=32)
def _transformer(source: CRS, target: CRS) -> Transformer | None:
    if source.equals(target, ignore_axis_order=True):
        return None
    return Transformer.from_crs(source, target, always_xy=True)


def reproject(points: Array, source: CRS | None, target: CRS | None) -> Array:
    """Points (n, 2) in `target`. Data with no CRS is taken to share the other's, as QGIS does."""
    if not (is_on_earth(source) and is_on_earth(target)):
        return points
    transformer = _transformer(source, target)
    if transformer is None:
        return points
    return np.column_stack(transformer.transform(points[:, 0], points[:, 1]))


def ground_frames(crs: CRS | None, points: Array) -> Array:
    """For each point, the 2 × 2 matrix from a step in CRS units to metres east and north."""
    if crs is None or crs.geodetic_crs is None or len(points) == 0:
        unit = crs.axis_info[0].unit_conversion_factor if crs else 1.0
        return np.tile(np.eye(2) * unit, (len(points), 1, 1))
    with np.errstate(invalid="ignore"):  # points outside the CRS come out as NaN
        frames = _true_north_frames(crs, points)
    turn = np.arctan2(frames[:, 0, 1], frames[:, 1, 1])
    if abs(np.median(turn)) > GRID_NORTH_LIMIT:
        return frames
    cos, sin = np.cos(turn), np.sin(turn)
    return np.asarray(np.stack([cos, -sin, sin, cos], axis=1).reshape(-1, 2, 2) @ frames)


def _true_north_frames(crs: CRS, points: Array) -> Array:
    geodetic, earth = crs.geodetic_crs, crs.get_geod()
    assert geodetic is not None
    assert earth is not None
    radians = geodetic.axis_info[0].unit_conversion_factor
    step = 1e-5 if crs.is_geographic else 1.0
    here, along_x, along_y = (
        reproject(points + offset, crs, geodetic) * radians
        for offset in np.array([(0, 0), (step, 0), (0, step)])
    )
    latitude = np.where(abs(here[:, 1]) <= np.pi / 2, here[:, 1], np.nan)
    curvature = 1 - earth.es * np.sin(latitude) ** 2
    parallel = earth.a * np.cos(latitude) / np.sqrt(curvature)
    meridian = earth.a * (1 - earth.es) / curvature**1.5
    angles = np.stack([along_x - here, along_y - here], axis=2)
    angles = (angles + np.pi) % (2 * np.pi) - np.pi  # across the antimeridian
    return np.asarray(angles * np.column_stack([parallel, meridian])[:, :, None] / step)


def ground_frame(crs: CRS | None, point: Array) -> Array:
    return np.asarray(ground_frames(crs, point[None])[0])


@dataclass(frozen=True)
class LocalMetres:
    """Metres east and north of a scene's centre."""

    origin: Array
    frame: Array

    @classmethod
    def around(cls, bounds: ArrayLike, crs: CRS | None) -> LocalMetres:
        centre = np.reshape(bounds, (2, 2)).mean(axis=0)
        return cls(centre, ground_frame(crs, centre))

    def from_map(self, points: Array) -> Array:
        return _times(self.frame, points - self.origin)

    def to_map(self, metres: Array) -> Array:
        return np.asarray(_times(np.linalg.inv(self.frame), metres) + self.origin)

    def displaced(self, points: Array, offsets_at: Callable[[Array], Array]) -> Array:
        metres = self.from_map(points)
        return self.to_map(metres + offsets_at(metres))


def _times(matrix: Array, points: Array) -> Array:
    """`points @ matrix.T`, without waking BLAS's threads for so little."""
    return np.asarray(points[:, :1] * matrix[:, 0] + points[:, 1:] * matrix[:, 1])
