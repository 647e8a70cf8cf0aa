"""The `detectcrowns` job."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Any

import numpy as np
import shapely

from ..alignment.estimate import estimate_alignment
from ..arrays import Array
from ..boxes import box_centres
from ..errors import CrownwiseError, NoMatchError
from ..feedback import Feedback
from ..inventory.measure import ground_area, mean_width, measure_crowns
from ..jobs import (
    CROWN_WIDTH_RANGE_M,
    GEOMETRIES,
    MIN_CONFIDENCE,
    VECTOR_FORMATS,
    DetectCrowns,
    Figures,
    require_choice,
    require_range,
)
from ..outputs import require_format
from ..rasters.colour import ColourImage
from ..rasters.grid import Grid
from ..rasters.reader import Warp
from ..rasters.source import Raster, open_raster
from ..vectors.area import chosen_area, footprint_in, shared_ground
from ..vectors.read import Layer, polygonal_part
from ..vectors.write import write_layer
from .card import ModelCard
from .detector import Detector
from .merge import Detections
from .outlines import outline_rings
from .seasons import SeasonReader
from .tiling import detect_on_grid

# How many times coarser than the model's a raster may be before a warning, and at most.
COARSE_WARNING, COARSE_LIMIT = 3.0, 10.0
# Alignment looks at no less than this around a small area, to have enough to match on.
ALIGNMENT_CONTEXT_M = 25.0


def detect_crowns(job: DetectCrowns, feedback: Feedback) -> Figures:
    _check(job)
    detector = Detector(job.model, job.device, feedback)
    detector.require_fit(seasons=2 if job.season_b else 1)
    threshold = detector.card.threshold if job.confidence is None else job.confidence
    with ExitStack() as stack:
        a = ColourImage(stack.enter_context(open_raster(job.season_a)))
        grid = a.raster.grid.on_ground(_working_resolution(job, detector.card, a.raster, feedback))
        area = chosen_area(a.raster, job.area, job.extent, feedback)
        region = a.raster.grid.footprint if area is None else area & a.raster.grid.footprint
        grid = grid.around(region, detector.card.stride)
        b = job.season_b and ColourImage(stack.enter_context(open_raster(job.season_b)))
        b, warp = _second_season(job, a, b, region, feedback.part(0, 0.15)) if b else (None, None)
        read = SeasonReader(a, b, grid, warp).read
        tiling = feedback.part(0.15 if warp else 0, 0.95)
        found, ground = detect_on_grid(detector, read, grid, region, threshold, tiling)
    surveyed = polygonal_part(shapely.transform(ground, grid.to_map) & region)
    if surveyed.is_empty:
        feedback.warn(
            "{file} holds no data in this area, so nothing was surveyed.", file=a.raster.name
        )
    crowns = _crown_layer(found, grid, surveyed, job.geometry)
    write_layer(crowns, job.output, "Point" if job.geometry == "point" else "Polygon")
    hectares = ground_area(surveyed, grid.crs) / 1e4
    feedback.info(
        "Found {count} crowns on {hectares:.2f} ha.", count=len(crowns), hectares=hectares
    )
    return {
        "count": len(crowns),
        "mean_width": mean_width(crowns),
        "surveyed_ha": hectares,
        "model_threshold": detector.card.threshold,
    }


def _check(job: DetectCrowns) -> None:
    require_choice("GEOMETRY", job.geometry, GEOMETRIES)
    require_range("CONFIDENCE", job.confidence, MIN_CONFIDENCE, 1)
    require_range("CROWN_WIDTH", job.crown_width, *CROWN_WIDTH_RANGE_M)
    require_format(job.output, *VECTOR_FORMATS)


def _working_resolution(
    job: DetectCrowns, card: ModelCard, raster: Raster, feedback: Feedback
) -> float:
    resolution = job.crown_width / card.typical_crown_px if job.crown_width else card.resolution
    values = {"file": raster.name, "pixel": raster.grid.resolution}
    if raster.grid.resolution > COARSE_LIMIT * 1.01 * resolution:
        raise CrownwiseError(
            "{file} has pixels of {pixel:.3g} m, too coarse to show these crowns. Use imagery of "
            "{limit:.2g} m or finer, and check the layer's coordinate system.",
            limit=COARSE_LIMIT * resolution,
            **values,
        )
    if raster.grid.resolution > COARSE_WARNING * 1.01 * resolution:
        feedback.warn(
            "{file} has pixels of {pixel:.2g} m and the model is made for {wanted:.2g} m. "
            "Small crowns will be missed.",
            wanted=resolution,
            **values,
        )
    return resolution


def _second_season(
    job: DetectCrowns, a: ColourImage, b: ColourImage, region: Any, feedback: Feedback
) -> tuple[ColourImage | None, Warp | None]:
    shared_ground(a.raster, b.raster)
    if b.is_blank or not footprint_in(b.raster, a.raster.grid.crs).intersection(region).area:
        feedback.warn(
            "{file} holds no data in this area, so season A is used alone.", file=b.raster.name
        )
        return None, None
    if not job.align:
        return b, None
    metre = abs(a.raster.grid.on_ground(1).transform.determinant) ** 0.5
    context = region.buffer(ALIGNMENT_CONTEXT_M * metre)
    try:
        return b, estimate_alignment(a.raster, b.raster, job.max_shift, context, feedback).warp
    except NoMatchError as error:
        raise CrownwiseError(
            "{b} could not be matched to {a} within {limit:g} m. Use season A alone, or turn "
            "alignment off (ALIGN) if the two already line up.",
            a=a.raster.name,
            b=b.raster.name,
            limit=job.max_shift,
        ) from error


def _crown_layer(found: Detections, grid: Grid, surveyed: Any, geometry: str) -> Layer:
    """The crowns whose centre is on surveyed ground, numbered from north to south."""
    found = found.subset(np.lexsort(box_centres(found.boxes).T))
    if geometry == "box":
        rings = found.boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2)
    else:
        rings = outline_rings(found.boxes, found.radii)
    shapes = shapely.polygons(grid.to_map(rings.reshape(-1, 2)).reshape(rings.shape))
    shapely.prepare(surveyed)
    keep = shapely.intersects(surveyed, shapely.centroid(shapes))
    found, shapes = found.subset(keep), shapes[keep]
    fields: dict[str, Array] = {
        "tree_id": np.arange(1, len(shapes) + 1, dtype=np.int32),
        # Rounded up, so that no stored score falls below the threshold that it passed.
        "score": np.ceil(found.scores * 1e4) / 1e4,
        **measure_crowns(shapes, grid.crs),
        "on_edge": found.on_edge,
    }
    geometries = shapely.centroid(shapes) if geometry == "point" else shapes
    return Layer(geometries, grid.crs, fields, surveyed=surveyed)
