"""The `samplesurvey` job."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from affine import Affine
from pyproj import CRS

from ..arrays import Array
from ..feedback import Feedback
from ..jobs import SAMPLE_FILES, Figures, Output, SampleSurvey, require_range
from ..rasters.grid import Grid
from ..rasters.patch import Patch
from ..rasters.write import create_geotiff
from ..vectors.write import write_layer
from . import render, truth
from .forest import PIXEL_M, grow_forest

WIDTH_M, HEIGHT_M = 120, 90
ORIGIN = (500_000.0, 5_400_000.0)
SEASON_B_ERROR_M = (0.8, -0.5)  # east and north of where it belongs
NOTICE = """This survey is SIMULATED (Crownwise, seed {seed}). It shows no real forest,
and scores on it say nothing about accuracy on real imagery.

sample_season_a.tif       summer, red, green and blue, 10 cm
sample_season_b.tif       autumn, placed 0.8 m too far east and 0.5 m too far south
sample_multispectral.tif  summer reflectance in five bands, 20 cm
sample_thermal.tif        degrees Celsius, 30 cm
sample_dsm.tif            surface heights in metres, 20 cm
sample_dtm.tif            terrain heights in metres, 50 cm
sample_chm.tif            canopy heights in metres, 20 cm
sample_crowns.gpkg        the true crowns, with species and height
sample_zones.gpkg         samples of the six structural zones
sample_stands.gpkg        three stands
"""


def sample_survey(job: SampleSurvey, feedback: Feedback) -> Figures:
    require_range("SEED", job.seed, 0, 2**31)
    paths = {name: str(Path(job.output.path) / file) for name, file in SAMPLE_FILES.items()}
    forest = grow_forest(job.seed, WIDTH_M, HEIGHT_M)
    transform = Affine.translation(*ORIGIN) * Affine.scale(PIXEL_M, -PIXEL_M)
    grid = Grid(CRS.from_epsg(32633), transform, *forest.canopy.shape[::-1])
    misplaced = replace(grid, transform=Affine.translation(*SEASON_B_ERROR_M) * transform)
    summer, sun = (
        render.render_season(forest, render.SUMMER),
        render.sunlight(forest, render.SUMMER),
    )
    terrain, colours = render.render_terrain(forest), ("Red", "Green", "Blue")
    feedback.progress(0.4)
    _write(paths["season_a"], summer, grid, 1, colours)
    _write(paths["season_b"], render.render_season(forest, render.AUTUMN), misplaced, 1, colours)
    bands = render.render_multispectral(forest, summer, sun)
    _write(paths["multispectral"], bands, grid, 2, ("Blue", "Green", "Red", "Red edge", "NIR"))
    _write(paths["thermal"], render.render_thermal(forest, sun)[None], grid, 3, ["Thermal"])
    _write(paths["dsm"], (terrain + forest.canopy)[None], grid, 2, ["DSM"])
    _write(paths["dtm"], terrain[None], grid, 5, ["DTM"])
    _write(paths["chm"], forest.canopy[None], grid, 2, ["CHM"])
    feedback.progress(0.8)
    crowns = truth.true_crowns(forest, grid)
    write_layer(crowns, Output(paths["crowns"]))
    write_layer(truth.zone_samples(forest, sun, grid), Output(paths["zones"]))
    write_layer(truth.stands(grid), Output(paths["stands"]))
    Path(paths["notice"]).write_text(NOTICE.format(seed=job.seed), encoding="utf-8")
    return {"count": len(crowns)}


def _write(path: str, data: Array, grid: Grid, coarser: int, names: Sequence[str]) -> None:
    data = Patch(data, np.ones(data.shape[1:], bool)).averaged(coarser, coarser).data
    grid = Grid(grid.crs, grid.transform * Affine.scale(coarser), *data.shape[:0:-1])
    with create_geotiff(path, grid, len(data), data.dtype) as dataset:
        dataset.write(data)
        dataset.descriptions = names
        dataset.update_tags(TIFFTAG_IMAGEDESCRIPTION="Simulated by Crownwise")
