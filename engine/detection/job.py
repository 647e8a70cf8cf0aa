"""The `detectcrowns` job."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..feedback import Feedback
from ..inventory.measure import ground_area, mean_width
from ..jobs import (
    CROWN_WIDTH_RANGE_M,
    GEOMETRIES,
    MIN_CONFIDENCE,
    QUALITIES,
    SHIPPED_MODELS,
    VECTOR_FORMATS,
    DetectCrowns,
    Figures,
    Output,
    RasterInput,
    require_choice,
    require_range,
)
from ..outputs import require_format
from ..rasters.source import open_raster
from ..vectors.area import chosen_region
from ..vectors.write import write_layer
from .crowns import Search, working_resolution
from .detector import Detector
from .resuming import FinishedBlocks
from .seasons import images_for, place_seasons


def detect_crowns(job: DetectCrowns, feedback: Feedback) -> Figures:
    _check(job)
    detector = Detector(
        job.model or SHIPPED_MODELS[job.quality], job.device, feedback, job.model_resolution
    )
    detector.require_fit(seasons=2 if job.season_b else 1)
    threshold = detector.card.threshold if job.confidence is None else job.confidence
    second = job.nir if detector.card.needs_infrared else job.season_b
    with ExitStack() as stack:
        a = stack.enter_context(open_raster(job.season_a))
        b = stack.enter_context(open_raster(second)) if second else None
        region = chosen_region(a, job.area, job.extent, feedback)
        max_shift, aligning = job.max_shift if job.align else None, feedback.part(0, 0.15)
        images = images_for(a, b, detector.card.needs_infrared)
        resolution = working_resolution(detector.card, job.crown_width, a, feedback)
        finished = _finished_blocks(job, detector, region, [job.season_a, second])
        search = Search(detector, a, region, resolution, job.scheduler, finished)
        seasons = place_seasons(images, region, max_shift, aligning)
        crowns = search.find_crowns(
            seasons, threshold, feedback.part(0.15 if b else 0, 0.95), job.geometry
        )
    if crowns.surveyed.is_empty:
        feedback.warn("{file} holds no data in this area, so nothing was surveyed.", file=a.name)
    write_layer(crowns, job.output, "Point" if job.geometry == "point" else "Polygon")
    if finished:
        finished.discard()
    hectares = ground_area(crowns.surveyed, crowns.crs) / 1e4
    feedback.info(
        "Found {count} crowns on {hectares:.2f} ha.", count=len(crowns), hectares=hectares
    )
    return {
        "count": len(crowns),
        "mean_width": mean_width(crowns),
        "surveyed_ha": hectares,
        "model_threshold": detector.card.threshold,
    }


def _finished_blocks(
    job: DetectCrowns, detector: Detector, region: Any, rasters: list[RasterInput | None]
) -> FinishedBlocks | None:
    if not job.checkpoints:
        return None
    # An area may be a fresh export each time, so it counts by its shape.
    pixels = replace(job, output=Output(""), area=None, geometry="", scheduler=None)
    settings = (pixels, region.wkb, detector.fingerprint)
    return FinishedBlocks(Path(job.checkpoints), settings, [r.path for r in rasters if r])


def _check(job: DetectCrowns) -> None:
    require_choice("QUALITY", job.quality, QUALITIES)
    require_choice("GEOMETRY", job.geometry, GEOMETRIES)
    require_range("CONFIDENCE", job.confidence, MIN_CONFIDENCE, 1)
    require_range("CROWN_WIDTH", job.crown_width, *CROWN_WIDTH_RANGE_M)
    require_format(job.output, *VECTOR_FORMATS)
