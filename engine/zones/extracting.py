"""The `extracttreetops` job."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import shapely
from scipy.spatial import cKDTree

from ..errors import CrownwiseError
from ..feedback import Feedback
from ..jobs import VECTOR_FORMATS, Figures, Output, require_range
from ..map_jobs import TOP_RANGES, ExtractTreeTops
from ..maps.class_map import create_class_map
from ..outputs import require_format
from ..rasters.write import BLOCK_PX, write_block
from ..vectors.read import Layer, polygonal_part
from ..vectors.write import write_layer
from .peaks import Peaks
from .schemes import PRESETS, with_dead_tops
from .tops import TopFinder, Tops, ZoneTopFinder, open_finder


def extract_tree_tops(job: ExtractTreeTops, feedback: Feedback) -> Figures:
    require_format(job.output, *VECTOR_FORMATS)
    require_format(job.refined, "tif", "tiff")
    for name, limits in TOP_RANGES.items():
        require_range(name.upper(), getattr(job.settings, name), *limits)
    with open_finder(job.source, feedback) as finder:
        if job.refined and not isinstance(finder, ZoneTopFinder):
            raise CrownwiseError("A canopy height model has no zones. Leave the refined map empty.")
        passes, searching = [finder.pass_for(job.settings)], feedback.part(0, 0.8)
        (candidates,), ground = finder.candidates(passes, finder.grid.footprint, searching)
        tops = finder.chosen(candidates, job.settings)
        if job.refined and isinstance(finder, ZoneTopFinder):
            reach = job.settings.dead_distance
            _write_refined(finder, tops.dead, reach, job.refined, feedback.part(0.8, 1))
        layer = replace(tops_layer(finder, tops), surveyed=polygonal_part(ground))
    write_layer(layer, job.output, "Point")
    feedback.info(
        "Found {count} tree tops, {dead} of them dead.", count=len(layer), dead=len(tops.dead)
    )
    return {"count": len(layer), "living": len(tops.living), "dead": len(tops.dead)}


def tops_layer(finder: TopFinder, tops: Tops) -> Layer:
    places = tops.places
    status = ["living"] * len(tops.living) + ["dead"] * len(tops.dead)
    fields = {
        "tree_id": np.arange(1, len(places) + 1, dtype=np.int32),
        "status": np.array(status, object),
    }
    if not isinstance(finder, ZoneTopFinder):
        fields["height_m"] = tops.living.strengths.round(2)
    elif finder.score:
        fields["score"] = np.r_[tops.living.strengths.clip(0, 1), [np.nan] * len(tops.dead)].round(
            3
        )
    return Layer(shapely.points(finder.grid.to_map(places)), finder.grid.crs, fields)


def _write_refined(
    finder: ZoneTopFinder, dead: Peaks, reach: float, output: Output, feedback: Feedback
) -> None:
    """The zones, with the dead wood around each dead top as a class of its own."""
    grid, legend = finder.zones.grid, with_dead_tops(finder.zones.legend or PRESETS["forest"])
    cell = grid.cell
    tops = cKDTree(grid.to_pixels(finder.grid.to_map(dead.places)) * cell)
    with create_class_map(output.path, grid, legend) as refined:
        for block in feedback.track(grid.blocks(BLOCK_PX)):
            codes = finder.zones.read(block)
            rows, columns = np.nonzero(codes == finder.dead)
            places = (np.column_stack([columns, rows]) + block[:2] + 0.5) * cell
            is_near = np.isfinite(tops.query(places, distance_upper_bound=reach)[0])
            codes[rows[is_near], columns[is_near]] = legend.dead_top
            write_block(refined, block, codes[None])
