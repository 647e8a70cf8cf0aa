"""Assigns trees to stands and sums each stand up."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from ..arrays import Array
from ..vectors.read import Layer, as_name
from .measure import edge_flags, ground_area, whole_widths

PERCENTILES = (10, 25, 75, 90)
MAX_CLASSES = 40
NAME_FIELDS = ("stand", "name", "stand_id", "id")


@dataclass(frozen=True)
class Summary:
    name: str
    figures: dict[str, Any]  # by field name; NaN where unknown
    classes: Array  # whole crowns per width class


def stand_names(stands: Layer, field: str | None) -> list[str]:
    """From the chosen field, else one that looks like a name, else a text field, else an id."""
    if field:
        stands.require_field(field)
    texts = [name for name, values in stands.fields.items() if values.dtype == object]
    ids = [name for name in stands.fields if name.lower().endswith("id") and name.lower() != "fid"]
    found = (
        stands.find_field(name) for name in ([field] if field else [*NAME_FIELDS, *texts, *ids])
    )
    values = next((column for column in found if column is not None), np.full(len(stands), None))
    return [as_name(value) or str(number) for number, value in enumerate(values.tolist(), start=1)]


def assign_to_stands(centres: Array, stands: Array) -> Array:
    """Each tree's stand, or -1. On a boundary or an overlap, the smallest stand takes it."""
    order = _by_priority(stands)
    ranks, trees = shapely.STRtree(centres).query(stands[order], "intersects")
    best = np.full(len(centres), len(stands))
    np.minimum.at(best, trees, ranks)
    return np.asarray(np.append(order, -1)[best])


def own_ground(stands: Array) -> Array:
    """Each stand less the overlaps whose trees go to another."""
    rank = np.argsort(_by_priority(stands))
    own = stands.copy()
    for loser, winner in shapely.STRtree(stands).query(stands, "intersects").T:
        if rank[winner] < rank[loser]:
            own[loser] = own[loser].difference(stands[winner])
    return own


def _by_priority(stands: Array) -> Array:
    return np.argsort(shapely.area(stands), kind="stable")


def class_edges(widths: Array, step: float) -> Array:
    """Lower limits of the width classes. The last class is open above."""
    return np.arange(min(int(widths.max(initial=0) / step) + 1, MAX_CLASSES)) * step


def summarise(name: str, trees: Layer, ground: Any, covered: float, edges: Array) -> Summary:
    """`covered` is the area under crowns on `ground`, in map units."""
    widths, hectares = whole_widths(trees), ground_area(ground, trees.crs) / 1e4
    shapely.prepare(ground)
    stems = shapely.intersects_xy(ground, trees.fields["centre_x"], trees.fields["centre_y"]).sum()
    figures = {
        "count": len(trees),
        "edge_count": int(edge_flags(trees).sum()),
        "area_ha": hectares,
        "stems_ha": stems / hectares if hectares else np.nan,
        "cover_pct": 100 * covered / ground.area if hectares else np.nan,
        **_width_figures(widths),
    }
    if trees.find_field("height_m") is not None:
        heights = trees.numbers("height_m")
        heights = heights[np.isfinite(heights)]
        figures["height_avg"] = heights.mean() if len(heights) else np.nan
    classes = np.bincount(np.searchsorted(edges, widths, "right") - 1, minlength=len(edges))
    return Summary(name, figures, classes)


def _width_figures(widths: Array) -> dict[str, float]:
    """Names fit a shapefile's ten letters."""
    known = widths if len(widths) else np.array([np.nan])
    return {
        "width_mean": known.mean(),
        "width_med": np.median(known),
        "width_sd": known.std(ddof=1) if len(known) > 1 else np.nan,
        "width_min": known.min(),
        **{
            f"width_p{p}": value for p, value in zip(PERCENTILES, np.percentile(known, PERCENTILES))
        },
        "width_max": known.max(),
    }
