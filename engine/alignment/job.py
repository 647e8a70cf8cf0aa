"""The `alignseasons` job."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely
from rasterio.enums import ColorInterp
from rasterio.windows import Window

from ..blockwise import map_blocks
from ..feedback import Feedback
from ..jobs import (
    PIXEL_SIZE_RANGE_M,
    VECTOR_FORMATS,
    AlignSeasons,
    Figures,
    require_range,
)
from ..outputs import require_format
from ..rasters.grid import Block, Grid
from ..rasters.patch import Patch
from ..rasters.reader import GridReader
from ..rasters.source import Raster, open_raster, require_size
from ..rasters.write import BLOCK_PX, create_geotiff
from ..vectors.area import chosen_region
from ..vectors.read import Layer
from ..vectors.write import write_layer
from .estimate import Alignment, estimate_alignment


def align_seasons(job: AlignSeasons, feedback: Feedback) -> Figures:
    require_format(job.output, "tif", "tiff")
    require_format(job.tie_points, *VECTOR_FORMATS)
    require_range("RESOLUTION", job.resolution, *PIXEL_SIZE_RANGE_M)
    with open_raster(job.reference) as reference, open_raster(job.target) as target:
        target.require_measurements()
        area = chosen_region(reference, job.area, job.extent, feedback)
        grid = _output_grid(reference.grid, job.resolution, area)
        alignment = estimate_alignment(
            reference, target, job.max_shift, area, feedback.part(0, 0.4)
        )
        _write_aligned(target, alignment, grid, area, job.output.path, feedback.part(0.4, 1))
    if job.tie_points:
        write_layer(_tie_point_layer(alignment, grid), job.tie_points)
    return {
        "shift_x": float(alignment.correction[0]),
        "shift_y": float(alignment.correction[1]),
        "rmse": alignment.fit.rmse,
        "rmse_before": alignment.rmse_before,
        "method": alignment.fit.kind,
    }


def _output_grid(reference: Grid, resolution: float | None, area: Any) -> Grid:
    grid = reference.on_ground(resolution) if resolution else reference
    return require_size(grid.around(area))


def _write_aligned(
    target: Raster, alignment: Alignment, grid: Grid, area: Any, path: str, feedback: Feedback
) -> None:
    bands, nodata = target.data_bands, target.nodata
    reader = GridReader(target, bands, grid, alignment.warp)
    blank = nodata if nodata is not None else np.nan if target.dtype.kind == "f" else None

    def aligned(block: Block) -> Patch:
        patch = _read_block(reader, grid.window(*block), area)
        data = patch.data
        if not patch.valid.all():
            data = np.where(patch.valid, data, np.array(blank or 0).astype(target.dtype))
        if target.alpha_band:
            alpha = patch.valid * _opaque(target.dtype)
            data = np.insert(data, target.alpha_band - 1, alpha, axis=0)
        return Patch(data, patch.valid)

    with create_geotiff(path, grid, target.dataset.count, target.dtype, nodata=blank) as output:
        _copy_band_details(target, output)
        for block, patch in map_blocks(aligned, grid.blocks(BLOCK_PX), feedback):
            output.write(patch.data, window=Window(*block))
            if blank is None and not target.alpha_band:
                output.write_mask(patch.valid, window=Window(*block))


def _read_block(reader: GridReader, block: Grid, area: Any) -> Patch:
    patch = reader.read(block)
    patch = patch and patch.within(block, area)
    return patch or Patch.empty(len(reader.bands), block.height, block.width, reader.raster.dtype)


def _opaque(dtype: Any) -> int:
    return 65535 if dtype == np.uint16 else 255


def _copy_band_details(target: Raster, output: Any) -> None:
    source = target.dataset
    output.colorinterp = [
        ColorInterp.undefined if tag == ColorInterp.alpha and band != target.alpha_band else tag
        for band, tag in enumerate(source.colorinterp, start=1)
    ]
    output.descriptions = source.descriptions
    output.scales, output.offsets = source.scales, source.offsets
    output.units = [unit or "" for unit in source.units]


def _tie_point_layer(alignment: Alignment, grid: Grid) -> Layer:
    """Each point with the correction measured there, and what the fitted one leaves of it."""
    ties = alignment.ties
    residuals = alignment.fit.offsets_at(ties.points) - ties.offsets
    figures = {
        "shift_x": -ties.offsets[:, 0],
        "shift_y": -ties.offsets[:, 1],
        "resid_x": residuals[:, 0],
        "resid_y": residuals[:, 1],
        "residual": np.linalg.norm(residuals, axis=1),
        "strength": ties.strengths,
    }
    fields = {name: values.round(3) for name, values in figures.items()}
    points = shapely.points(alignment.local.to_map(ties.points))
    return Layer(points, grid.crs, {**fields, "used": ties.used})
