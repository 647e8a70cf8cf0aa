"""Writes tiled, compressed GeoTIFFs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import rasterio
from rasterio.windows import Window

from ..arrays import Array
from .grid import Block, Grid

BLOCK_PX = 512


@contextmanager
def create_geotiff(
    path: str, grid: Grid, bands: int, dtype: object, **options: Any
) -> Iterator[Any]:
    profile = {
        "driver": "GTiff",
        "width": grid.width,
        "height": grid.height,
        "count": bands,
        "dtype": str(dtype),
        "crs": grid.crs and grid.crs.to_wkt(),
        "transform": grid.transform,
        "tiled": True,
        "blockxsize": BLOCK_PX,
        "blockysize": BLOCK_PX,
        "compress": "deflate",
        "zlevel": 1,
        "predictor": 3 if np.dtype(str(dtype)).kind == "f" else 2,
        "num_threads": "all_cpus",
        "bigtiff": "if_safer",
        "alpha": "unspecified",  # or GDAL takes a fourth band for transparency
    }
    with (
        rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True),
        rasterio.open(path, "w", **{**profile, **options}) as dataset,
    ):
        yield dataset


@contextmanager
def create_measurements(path: str, grid: Grid, names: list[str]) -> Iterator[Any]:
    """Named bands of floats, NaN where nothing is written."""
    with create_geotiff(path, grid, len(names), "float32", nodata=np.nan) as dataset:
        dataset.descriptions = names
        yield dataset


def write_block(dataset: Any, block: Block, data: Array) -> None:
    dataset.write(data.astype(dataset.dtypes[0], copy=False), window=Window(*block))
