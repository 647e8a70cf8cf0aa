"""Large inputs, made once from the real plots."""

from __future__ import annotations

import shutil
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import rasterio
import shapely
from affine import Affine
from pyproj import CRS
from rasterio.enums import Resampling

from ..engine.arrays import Array
from ..engine.detection.outlines import RAYS, outline_rings
from ..engine.rasters.grid import Grid
from ..engine.rasters.write import create_geotiff, write_block
from .patchwork import NORTH, WEST, saved
from .real_data import neon_plots

FOLDER = Path(__file__).resolve().parents[1] / "runs" / "bench"
PLOT_PX = 400
ROTATION = np.radians(0.5)
WARP_PX, WAVE_PX = 10, 4000  # a metre of bend, over 400 m
STRIP_PX = 512


@cache
def _plots() -> list[Array]:
    plots = []
    for plot in neon_plots("train"):
        with rasterio.open(plot.image) as dataset:
            plots.append(dataset.read(out_shape=(PLOT_PX, PLOT_PX)))
    return plots


def mosaic(width: int, top: int, bottom: int) -> Array:
    """Rows of real plots, turned and shuffled. Nearby ones differ, so that there is one true match."""
    rows = []
    for row in range(top // PLOT_PX, -(-bottom // PLOT_PX)):
        rng = np.random.default_rng(row + 1)
        chosen = rng.integers(0, len(_plots()), -(-width // PLOT_PX))
        rows.append([np.rot90(_plots()[at], rng.integers(4), (1, 2)) for at in chosen])
    return np.block(rows)[:, top % PLOT_PX :, :width][:, : bottom - top]


def distortion(x: Array, y: Array, side: int) -> tuple[Array, Array]:
    """The place in the mosaic that a pixel of the distorted copy shows."""
    wave, turn = 2 * np.pi / WAVE_PX, float(ROTATION)
    return (
        x - turn * (y - side / 2) + WARP_PX * np.sin(wave * y),
        y + turn * (x - side / 2) + WARP_PX * np.cos(wave * x),
    )


def _strip(width: int, top: int, rows: int, kind: str, zoom: int) -> Array:
    if kind == "distorted":
        y, x = np.indices((rows, width), np.float32)
        x, y = distortion(x, y + top, width)
        first = max(top - PLOT_PX, 0)
        source = mosaic(width, first, top + rows + PLOT_PX)
        pixels = np.stack([cv2.remap(band, x, y - first, cv2.INTER_LINEAR) for band in source])
    else:
        pixels = mosaic(width // zoom, top // zoom, (top + rows) // zoom)
        pixels = np.stack(
            [cv2.resize(band, (width, rows), interpolation=cv2.INTER_CUBIC) for band in pixels]
        )
    if kind == "plain":
        return pixels
    curves = [(255 * np.linspace(0, 1, 256) ** power).astype(np.uint8) for power in (0.8, 1.1, 1.3)]
    return np.stack([cv2.LUT(band, curve) for band, curve in zip(pixels, curves)])


def large_scene(
    width: int, kind: str = "plain", height: int = 0, zoom: int = 1, tiled: bool = True
) -> Path:
    """`kind` is plain, shifted or distorted. The last two are also given another look.

    `zoom` enlarges the 10 cm pixels, to stand in for a drone's finer ones.
    """
    height = height or width
    path = FOLDER / f"{kind}_{width}_{height}{'' if tiled else '_striped'}.tif"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        origin = (WEST + 1.23, NORTH - 0.6) if kind == "shifted" else (WEST, NORTH)
        transform = Affine.translation(*origin) * Affine.scale(0.1 / zoom, -0.1 / zoom)
        layout = {} if tiled else {"tiled": False, "blockysize": 1}
        partial, grid = path.with_suffix(".partial"), Grid(CRS(32617), transform, width, height)
        with create_geotiff(str(partial), grid, 3, "uint8", **layout) as dataset:
            for top in range(0, height, STRIP_PX):
                rows = min(STRIP_PX, height - top)
                write_block(dataset, (0, top, width, rows), _strip(width, top, rows, kind, zoom))
        partial.replace(path)
    return path


def with_overviews(scene: Path) -> Path:
    path = scene.with_name(f"{scene.stem}_overviews.tif")
    if not path.exists():
        partial = shutil.copyfile(scene, path.with_suffix(".partial"))
        with rasterio.open(partial, "r+", num_threads="all_cpus") as dataset:
            dataset.build_overviews([2, 4, 8, 16], Resampling.average)
        partial.replace(path)
    return path


def many_crowns(count: int, seed: int) -> Path:
    """Touching outlines on a 5 m lattice. Other seeds give the same trees, a little moved."""
    path = FOLDER / f"crowns_{count}_{seed}.gpkg"
    if not path.exists():
        rng, across = np.random.default_rng(seed), round(count**0.5)
        centres = np.column_stack(divmod(np.arange(count), across)) * (5, -5) + (WEST, NORTH)
        centres, reach = (
            centres + rng.normal(0, 0.5, centres.shape),
            rng.uniform(1.5, 3, (count, 1)),
        )
        rings = outline_rings(
            np.c_[centres - reach, centres + reach], rng.normal(1, 0.05, (count, RAYS))
        )
        saved(path, shapely.polygons(rings), score=rng.random(count))
    return path
