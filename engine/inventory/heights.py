"""Tree heights from a canopy height model."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely

from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..rasters.grid import Grid
from ..rasters.reader import GridReader
from ..rasters.source import Raster
from ..vectors.read import Layer

BLOCK_PX = 512
METRES_PER_UNIT = {
    "cm": 0.01,
    "mm": 0.001,
    "ft": 0.3048,
    "foot": 0.3048,
    "us survey foot": 0.3048006,
}


def crown_heights(crowns: Layer, chm: Raster, feedback: Feedback) -> Array:
    """The highest cell under each crown, in metres. NaN where the CHM has no data."""
    if len(chm.data_bands) != 1:
        raise CrownwiseError(
            "{file} has {count} bands, but a canopy height model has one. Choose the height raster.",
            file=chm.name,
            count=len(chm.data_bands),
        )
    shapes = shapely.transform(crowns.to_crs(chm.grid.crs).geometries, chm.grid.to_pixels)
    covered = np.flatnonzero(
        shapely.intersects(shapely.box(0, 0, chm.grid.width, chm.grid.height), shapes)
    )
    if len(shapes) and not len(covered):
        raise CrownwiseError(
            "{file} covers none of the crowns. Choose the height model of this forest, "
            "and check its coordinate system.",
            file=chm.name,
        )
    heights = np.full(len(shapes), np.nan)
    reader = GridReader(chm, chm.data_bands, chm.grid)
    for members in feedback.track(group_by_cell(shapes[covered], BLOCK_PX)):
        heights[covered[members]] = _highest_cells(shapes[covered[members]], reader, chm.grid)
    unit = METRES_PER_UNIT.get((chm.dataset.units[0] or "").lower(), 1.0)
    return np.asarray(((heights * chm.dataset.scales[0] + chm.dataset.offsets[0]) * unit).round(2))


def group_by_cell(shapes: Array, side: float) -> list[Array]:
    """Indexes of the shapes that start in each cell of a square grid, row by row."""
    cells = shapely.bounds(shapes)[:, :2] // side
    order = np.lexsort(cells.T)
    changes = np.flatnonzero(np.diff(cells[order], axis=0).any(axis=1)) + 1
    return np.split(order, changes) if len(order) else []


def _highest_cells(shapes: Array, reader: GridReader, grid: Grid) -> Array:
    bounds = np.clip(shapely.total_bounds(shapes), 0, (grid.width, grid.height) * 2).astype(int)
    patch = reader.read(grid.window(*bounds[:2], *(bounds[2:] - bounds[:2] + 1)))
    if patch is None:
        return np.full(len(shapes), np.nan)
    cells = np.where(patch.valid, patch.data[0], np.nan)
    shapes = shapely.transform(shapes, lambda pixels: pixels - bounds[:2])
    return np.array([_highest_cell(shape, cells) for shape in shapes])


def _highest_cell(shape: Any, cells: Array) -> float:
    left, top, right, bottom = (max(int(side), 0) for side in shape.bounds)
    near = cells[top : bottom + 1, left : right + 1]
    rows, columns = np.indices(near.shape) + 0.5
    shapely.prepare(shape)
    inside = shapely.contains_xy(shape, columns + left, rows + top)
    if not inside.any():  # The crown is smaller than a cell.
        x, y = shape.centroid.coords[0]
        inside = (abs(columns + left - x) <= 0.5) & (abs(rows + top - y) <= 0.5)
    return float(np.fmax.reduce(near[inside], initial=np.nan))
