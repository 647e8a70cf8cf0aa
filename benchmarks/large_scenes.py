"""Large inputs, made once from the real plots."""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np
import rasterio
from affine import Affine
from pyproj import CRS

from ..engine.arrays import Array
from ..engine.rasters.grid import Grid
from ..engine.rasters.write import create_geotiff
from .real_data import neon_plots

PLOT_PX = 400
ROTATION = np.radians(0.5)
WARP_PX, WAVE_PX = 10, 4000  # a metre of bend, over 400 m


def mosaic(side: int) -> Array:
    """Real plots, turned and shuffled. Nearby ones differ, so that there is one true match."""
    rng, plots = np.random.default_rng(0), []
    for plot in neon_plots("train"):
        with rasterio.open(plot.image) as dataset:
            plots.append(dataset.read(out_shape=(PLOT_PX, PLOT_PX)))
    count = -(-side // PLOT_PX)
    cells = [
        [np.rot90(plots[i], rng.integers(4), (1, 2)) for i in rng.integers(0, len(plots), count)]
        for _ in range(count)
    ]
    return np.block(cells)[:, :side, :side]


def distortion(x: Array, y: Array, side: int) -> tuple[Array, Array]:
    """The place in the mosaic that a pixel of the distorted copy shows."""
    wave, turn = 2 * np.pi / WAVE_PX, float(ROTATION)
    return (
        x - turn * (y - side / 2) + WARP_PX * np.sin(wave * y),
        y + turn * (x - side / 2) + WARP_PX * np.cos(wave * x),
    )


def large_scene(folder: Path, side: int, kind: str = "plain") -> Path:
    """`kind` is plain, shifted or distorted. The last two are also given another look."""
    path = folder / f"{kind}_{side}.tif"
    if not path.exists():
        pixels = mosaic(side)
        if kind == "distorted":
            y, x = np.indices((side, side), np.float32)
            places = distortion(x, y, side)
            pixels = np.stack([cv2.remap(band, *places, cv2.INTER_LINEAR) for band in pixels])
        if kind != "plain":
            curves = [
                (255 * np.linspace(0, 1, 256) ** power).astype(np.uint8)
                for power in (0.8, 1.1, 1.3)
            ]
            pixels = np.stack([cv2.LUT(band, curve) for band, curve in zip(pixels, curves)])
        origin = (400_001.23, 3_299_999.4) if kind == "shifted" else (400_000, 3_300_000)
        grid = Grid(CRS(32617), Affine.translation(*origin) * Affine.scale(0.1, -0.1), side, side)
        with create_geotiff(str(path), grid, 3, "uint8") as dataset:
            dataset.write(pixels)
    return path
