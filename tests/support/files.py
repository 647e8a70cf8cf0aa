"""Builds the small rasters and layers that tests feed in."""

import warnings

import numpy as np
import rasterio
from affine import Affine
from pyproj import CRS
from rasterio.enums import ColorInterp, Resampling
from rasterio.warp import calculate_default_transform, reproject

from crownwise.engine.feedback import SILENT
from crownwise.engine.jobs import Output, VectorInput
from crownwise.engine.vectors.read import Layer, read_polygons
from crownwise.engine.vectors.write import write_layer

UTM = "EPSG:32633"
WEST, NORTH = 500_000, 5_400_000
TRANSFORM = Affine(0.1, 0, WEST, 0, -0.1, NORTH)


def read_raster(path):
    with rasterio.open(path) as dataset:
        return dataset.read(), dataset.transform


def write_raster(path, data, transform=TRANSFORM, crs=UTM, tags=(), names=(), mask=None, **options):
    count, height, width = data.shape
    profile = {
        "driver": "GTiff",
        "dtype": data.dtype,
        "crs": crs,
        "transform": transform,
        **options,
    }
    with warnings.catch_warnings(), rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        with rasterio.open(path, "w", width=width, height=height, count=count, **profile) as out:
            if tags:
                out.colorinterp = [ColorInterp[tag] for tag in tags]
            if names:
                out.descriptions = names
            out.write(data)
            if mask is not None:
                out.write_mask(mask)
    return path


def warped(data, transform, crs):
    """The pixels and transform of a UTM raster in another CRS, at twice the detail."""
    _, height, width = data.shape
    bounds = rasterio.transform.array_bounds(height, width, transform)
    moved, columns, rows = calculate_default_transform(UTM, crs, width * 2, height * 2, *bounds)
    result = np.zeros((len(data), rows, columns), data.dtype)
    reproject(
        data,
        result,
        transform,
        src_crs=UTM,
        dst_transform=moved,
        dst_crs=crs,
        resampling=Resampling.cubic,
    )
    return result, moved


def write_vector(path, geometries, crs=UTM, **fields):
    columns = {
        name: np.array(values, object) if isinstance(values[0], str) else np.asanyarray(values)
        for name, values in fields.items()
    }
    write_layer(Layer(np.array(geometries), CRS(crs), columns), Output(str(path)))
    return path


def read_vector(path):
    return read_polygons(VectorInput(str(path)), SILENT, or_points=True)
