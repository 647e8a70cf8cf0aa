"""Lays scattered plots side by side, so that they make one survey for the jobs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import rasterio
import shapely
from affine import Affine
from pyproj import CRS

from ..engine.arrays import Array
from ..engine.feedback import SILENT
from ..engine.jobs import Output, RasterInput, VectorInput
from ..engine.rasters.grid import Grid
from ..engine.rasters.write import create_measurements
from ..engine.vectors.read import Layer, read_polygons
from ..engine.vectors.write import write_layer

UTM = CRS(32617)
WEST, NORTH = 500_000, 3_300_000


@dataclass(frozen=True)
class Patchwork:
    count: int
    side: float  # of a plot, in metres
    gap: float = 10.0

    @property
    def across(self) -> int:
        return math.ceil(math.sqrt(self.count))

    def corner(self, place: int) -> Array:
        """Metres east and south."""
        return np.array(divmod(place, self.across)[::-1]) * (self.side + self.gap)

    @property
    def plots(self) -> Array:
        x, y = np.transpose([self.corner(place) for place in range(self.count)])
        return shapely.box(WEST + x, NORTH - y - self.side, WEST + x + self.side, NORTH - y)

    def raster(
        self, files: Sequence[Path], pixel: float, names: list[str], path: Path
    ) -> RasterInput:
        size, side = round(self.across * (self.side + self.gap) / pixel), round(self.side / pixel)
        pixels = np.full((len(names), size, size), np.nan, np.float32)
        for place, file in enumerate(files):
            x, y = np.rint(self.corner(place) / pixel).astype(int)
            with rasterio.open(file) as plot:
                values = plot.read(out_shape=(side, side), masked=plot.dtypes[0] != "uint8")
            pixels[:, y : y + side, x : x + side] = np.ma.filled(values.astype(np.float32), np.nan)
        grid = Grid(UTM, Affine(pixel, 0, WEST, 0, -pixel, NORTH), size, size)
        with create_measurements(str(path), grid, names) as dataset:
            dataset.write(pixels)
        return RasterInput(str(path))

    def moved(self, shapes: Layer, image: Path, place: int) -> Array:
        """Shapes on a plot's image, where the plot now lies."""
        with rasterio.open(image) as plot:
            own = shapes.to_crs(CRS(plot.crs.to_wkt())).geometries
            shift = (
                (WEST, NORTH) + self.corner(place) * (1, -1) - (plot.bounds.left, plot.bounds.top)
            )
        return shapely.transform(own, lambda points: points + shift)


def saved(path: Path, shapes: Array, **fields: Array) -> VectorInput:
    write_layer(Layer(shapes, UTM, fields), Output(str(path)))
    return VectorInput(str(path))


def read(path: Path | str) -> Layer:
    return read_polygons(VectorInput(str(path)), SILENT, or_points=True)
