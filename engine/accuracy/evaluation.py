"""Scores one crown layer against another."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from ..arrays import Array
from ..boxes import paired_iou, touching_pairs
from ..errors import CrownwiseError
from ..ground import LocalMetres
from ..inventory.measure import CROWNS_AT_ONCE, edge_flags, measure_crowns
from ..jobs import EvaluateCrowns
from ..vectors.read import Layer
from .matching import Tally, assign

COCO_IOUS = tuple(percent / 100 for percent in range(50, 100, 5))
# Without labelled ground, gaps between labels narrower than twice the first count as labelled.
CLOSING_M, MARGIN_M = 15.0, 3.0


@dataclass(frozen=True)
class Evaluation:
    predicted: Layer
    reference: Layer
    matches: Array  # each predicted crown's reference, or -1
    closeness: Array  # of each predicted crown to its reference: IoU, or metres; NaN for none
    by_distance: bool
    tally: Tally
    ap50: float
    ap50_95: float

    def width_pairs(self, field: str | None = None) -> tuple[Array, Array]:
        """Predicted and reference widths of the matched crowns that no edge cuts."""
        hit = (self.matches >= 0) & ~edge_flags(self.predicted)
        truth = self.reference.require_numbers(field) if field else _widths(self.reference)
        found, truth = _widths(self.predicted)[hit], truth[self.matches[hit]]
        known = np.isfinite(found) & (truth > 0)
        return found[known], truth[known]

    def figures(self, width_field: str | None = None) -> dict[str, float]:
        overlaps = self.closeness[self.matches >= 0]
        return {
            "precision": self.tally.precision,
            "recall": self.tally.recall,
            "f1": self.tally.f1,
            "ap50": self.ap50,
            "ap50_95": self.ap50_95,
            "mean_iou": float(overlaps.mean())
            if len(overlaps) and not self.by_distance
            else np.nan,
            **width_errors(*self.width_pairs(width_field)),
        }


def width_errors(found: Array, truth: Array) -> dict[str, float]:
    """R² is against the one-to-one line, so that a bias lowers it."""
    errors = found - truth if len(truth) else np.array([np.nan])
    spread = truth.var() if len(truth) else 0
    return {
        "width_bias": float(errors.mean()),
        "width_mae": float(abs(errors).mean()),
        "width_rmse": float(np.sqrt((errors**2).mean())),
        "width_r2": float(1 - (errors**2).mean() / spread) if spread > 1e-9 else np.nan,
    }


def _widths(crowns: Layer) -> Array:
    if crowns.is_points:
        return crowns.numbers("width_m")
    return measure_crowns(crowns.geometries, crowns.crs)["width_m"]


def centred_in(crowns: Layer, ground: Any) -> Layer:
    shapely.prepare(ground)
    return crowns.subset(shapely.intersects(ground, shapely.centroid(crowns.geometries)))


def ground_around(crowns: Layer) -> Any:
    """The ground that labels seem to cover: themselves, and the gaps between them."""
    local = LocalMetres.around(shapely.total_bounds(crowns.geometries), crowns.crs)
    boxes = shapely.envelope(shapely.transform(crowns.geometries, local.from_map))
    grown = shapely.union_all(
        shapely.buffer(boxes, CLOSING_M, join_style="mitre", cap_style="square")
    )
    return shapely.transform(grown.buffer(MARGIN_M - CLOSING_M, join_style="mitre"), local.to_map)


def evaluate(
    predicted: Layer,
    reference: Layer,
    match_by: str = EvaluateCrowns.match_by,
    iou: float = EvaluateCrowns.iou,
    distance: float = EvaluateCrowns.distance,
) -> Evaluation:
    """Both layers are in one CRS, and the reference is not empty."""
    by_distance = match_by == "distance" or predicted.is_points or reference.is_points
    local = LocalMetres.around(shapely.total_bounds(reference.geometries), reference.crs)
    reduce = (
        shapely.centroid
        if by_distance
        else np.asarray
        if match_by == "outline"
        else shapely.envelope
    )
    found, truth = (_in_metres(layer.geometries, local, reduce) for layer in (predicted, reference))
    scores = np.nan_to_num(predicted.numbers("score"), nan=1.0)
    if by_distance:
        first, second, apart = _pairs_within(found, truth, distance)
        closeness, limit = -apart, -distance
    else:
        first, second, closeness = _overlapping_pairs(found, truth, match_by == "outline")
        limit = iou

    def matches_at(lowest: float) -> Array:
        close = closeness >= lowest - 1e-9
        return assign(first[close], second[close], closeness[close], scores)

    matches = matches_at(limit)
    matched = np.full(len(found), np.nan)
    chosen = matches[first] == second
    matched[first[chosen]] = abs(closeness[chosen])
    tally = Tally(scores, matches >= 0, len(truth))
    levels = () if by_distance else COCO_IOUS
    aps = [
        Tally(scores, matches_at(level) >= 0, len(truth)).average_precision for level in levels
    ] or [np.nan]
    return Evaluation(
        predicted, reference, matches, matched, by_distance, tally, aps[0], float(np.mean(aps))
    )


def _in_metres(shapes: Array, local: LocalMetres, reduce: Callable[[Array], Array]) -> Array:
    """A part at a time and only what the matching needs, or a million outlines are held twice."""
    parts = np.array_split(shapes, len(shapes) // CROWNS_AT_ONCE + 1)
    return np.concatenate([reduce(shapely.transform(part, local.from_map)) for part in parts])


def _pairs_within(found: Array, truth: Array, distance: float) -> tuple[Array, Array, Array]:
    first, second = shapely.STRtree(truth).query(found, "dwithin", distance)
    return first, second, shapely.distance(found[first], truth[second])


def _overlapping_pairs(found: Array, truth: Array, by_outline: bool) -> tuple[Array, Array, Array]:
    boxes = shapely.bounds(found), shapely.bounds(truth)
    first, second = touching_pairs(*boxes)
    if not by_outline:
        return first, second, paired_iou(boxes[0][first], boxes[1][second])
    shared = shapely.area(shapely.intersection(found[first], truth[second]))
    return (
        first,
        second,
        shared / (shapely.area(found)[first] + shapely.area(truth)[second] - shared),
    )


def no_reference_crowns(reference: Layer) -> CrownwiseError:
    return CrownwiseError(
        "No crown of {file} lies in the area. Choose crowns of this forest, "
        "and check their coordinate system.",
        file=reference.name,
    )
