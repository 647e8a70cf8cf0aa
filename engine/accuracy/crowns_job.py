"""The `evaluatecrowns` job."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import shapely

from ..feedback import Feedback
from ..jobs import (
    DISTANCE_RANGE_M,
    IOU_RANGE,
    MATCHINGS,
    VECTOR_FORMATS,
    EvaluateCrowns,
    Figures,
    require_choice,
    require_range,
)
from ..outputs import require_format
from ..vectors.read import Layer, read_polygons
from ..vectors.surveyed import read_surveyed
from ..vectors.write import write_layer
from .evaluation import Evaluation, centred_in, evaluate, no_reference_crowns


def evaluate_crowns(job: EvaluateCrowns, feedback: Feedback) -> Figures:
    require_choice("MATCH_BY", job.match_by, MATCHINGS)
    require_range("IOU", job.iou, *IOU_RANGE)
    require_range("DISTANCE", job.distance, *DISTANCE_RANGE_M)
    require_format(job.matches, *VECTOR_FORMATS)
    predicted, reference = _comparable_layers(job, feedback)
    feedback.progress(0.3)
    evaluation = evaluate(predicted, reference, job.match_by, job.iou, job.distance)
    figures = evaluation.figures(job.width_field)
    feedback.progress(0.7)
    if job.matches:
        write_layer(_matches_layer(evaluation), job.matches)
    if job.report:
        from ..reports.accuracy import evaluation_report  # Matplotlib is slow to import

        Path(job.report.path).write_text(evaluation_report(evaluation, job), encoding="utf-8")
    return figures


def _comparable_layers(job: EvaluateCrowns, feedback: Feedback) -> tuple[Layer, Layer]:
    """A reference crown on ground that was never searched is not a miss."""
    predicted = read_polygons(job.predicted, feedback, or_points=True)
    predicted.require_crs()
    reference = read_polygons(job.reference, feedback, or_points=True).to_crs(predicted.crs)
    if job.area:
        area = shapely.union_all(read_polygons(job.area, feedback).to_crs(predicted.crs).geometries)
        predicted, reference = centred_in(predicted, area), centred_in(reference, area)
    surveyed = read_surveyed(job.predicted)
    if surveyed is not None:
        reference = centred_in(reference, surveyed)
    if not len(reference):
        raise no_reference_crowns(reference)
    return predicted, reference


def _matches_layer(evaluation: Evaluation) -> Layer:
    """Hits and false alarms as they were found, and misses as they are in the reference."""
    predicted, reference, matches = evaluation.predicted, evaluation.reference, evaluation.matches
    missed = np.setdiff1d(np.arange(len(reference)), matches)
    geometries = np.concatenate([predicted.geometries, reference.geometries[missed]])
    if predicted.is_points or reference.is_points:
        geometries = shapely.centroid(geometries)
    unknown = np.full(len(missed), np.nan)
    fields = {
        "status": np.array(
            [*np.where(matches >= 0, "hit", "false alarm").tolist(), *["miss"] * len(missed)],
            object,
        ),
        "score": np.concatenate([predicted.numbers("score"), unknown]),
        "distance" if evaluation.by_distance else "iou": np.concatenate(
            [evaluation.closeness.round(3), unknown]
        ),
    }
    return Layer(geometries, predicted.crs, fields)
