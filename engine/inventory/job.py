"""The `crownstatistics` job."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely

from ..errors import CrownwiseError
from ..feedback import Feedback
from ..jobs import (
    CLASS_WIDTH_RANGE_M,
    TABLE_FORMATS,
    VECTOR_FORMATS,
    CrownStatistics,
    Figures,
    require_range,
)
from ..maps.class_map import ClassMap
from ..outputs import require_format
from ..rasters.source import Raster, open_raster
from ..vectors.read import Layer, read_polygons
from ..vectors.surveyed import read_surveyed
from ..vectors.write import write_layer
from .from_rasters import crown_greenness, crown_heights, crown_zones
from .inventory import stand_table, take_inventory
from .measure import MEASURES, edge_flags, mean_width, measure_crowns
from .stands import stand_names

RESULTS = {"stems_per_ha": "stems_ha", "canopy_cover": "cover_pct", "surveyed_ha": "area_ha"}


def crown_statistics(job: CrownStatistics, feedback: Feedback) -> Figures:
    require_range("CLASS_WIDTH", job.class_width, *CLASS_WIDTH_RANGE_M)
    for output in (job.output, job.output_stands):
        require_format(output, *VECTOR_FORMATS, *TABLE_FORMATS)
    trees = _measured(_read_crowns(job, feedback))
    stands = _read_stands(job, trees, feedback)
    feedback.progress(0.2)
    with ExitStack() as stack:
        chm, zones, *seasons = (
            stack.enter_context(open_raster(source)) if source else None
            for source in (job.chm, job.zones, job.season_a, job.season_b)
        )
        zone_map = ClassMap(zones) if zones else None
        trees = _with_raster_fields(trees, chm, zone_map, seasons, feedback.part(0.2, 0.5))
        names = [] if stands is None else stand_names(stands, job.stand_field)
        inventory = take_inventory(trees, stands, names, job.class_width, zone_map)
    if inventory.basis == "hull":
        feedback.warn(
            "{file} does not record the ground that was surveyed, so densities refer to the outline "
            "around its crowns. Give the surveyed area or stands for exact ones.",
            file=trees.name,
        )
    feedback.progress(0.7)
    if job.output:
        write_layer(inventory.trees, job.output)
    if job.output_stands:
        write_layer(stand_table(inventory), job.output_stands)
    if job.report:
        from ..reports.inventory import inventory_report  # Matplotlib is slow to import

        Path(job.report.path).write_text(inventory_report(inventory), encoding="utf-8")
    figures = {name: float(inventory.total.figures[field]) for name, field in RESULTS.items()}
    return {"count": len(trees), "mean_width": mean_width(trees), **figures}


def _with_raster_fields(
    trees: Layer,
    chm: Raster | None,
    zones: ClassMap | None,
    seasons: list[Raster | None],
    feedback: Feedback,
) -> Layer:
    if chm:
        trees = trees.with_fields({"height_m": crown_heights(trees, chm, feedback.part(0, 0.3))})
    if zones:
        trees = trees.with_fields({"zone": crown_zones(trees, zones, feedback.part(0.3, 0.6))})
    if given := [season for season in seasons if season]:
        trees = trees.with_fields(crown_greenness(trees, given, feedback.part(0.6, 1)))
    return trees


def _read_crowns(job: CrownStatistics, feedback: Feedback) -> Layer:
    crowns = read_polygons(job.crowns, feedback, or_points=True)
    crowns.require_crs()
    if job.surveyed:
        polygons = read_polygons(job.surveyed, feedback).to_crs(crowns.crs)
        _require_overlap(polygons, crowns)
        surveyed = shapely.union_all(polygons.geometries)
    else:
        surveyed = read_surveyed(job.crowns)
    return replace(crowns, surveyed=surveyed)


def _read_stands(job: CrownStatistics, crowns: Layer, feedback: Feedback) -> Layer | None:
    if job.stands is None:
        return None
    stands = read_polygons(job.stands, feedback).to_crs(crowns.crs)
    _require_overlap(stands, crowns)
    return stands


def _require_overlap(polygons: Layer, crowns: Layer) -> None:
    covered = shapely.box(*shapely.total_bounds(np.append(crowns.geometries, crowns.surveyed)))
    misses = covered is not None and not shapely.intersects(polygons.geometries, covered).any()
    if misses or not len(polygons):
        raise CrownwiseError(
            "No polygon of {file} lies over {crowns}. Choose polygons of this forest, "
            "and check the coordinate systems of both.",
            file=polygons.name,
            crowns=crowns.name,
        )


def _measured(crowns: Layer) -> Layer:
    """Polygons are measured afresh, as they may have been edited. Points keep what they carry."""
    if crowns.is_points:
        measures = {name: crowns.numbers(name) for name in MEASURES}
    else:
        measures = measure_crowns(crowns.geometries, crowns.crs)
    centres = shapely.get_coordinates(shapely.centroid(crowns.geometries))
    fields = {
        **measures,
        "on_edge": edge_flags(crowns),
        "centre_x": centres[:, 0],
        "centre_y": centres[:, 1],
    }
    if crowns.find_field("tree_id") is None:
        fields = {"tree_id": np.arange(1, len(crowns) + 1, dtype=np.int32), **fields}
    return crowns.with_fields(fields)
