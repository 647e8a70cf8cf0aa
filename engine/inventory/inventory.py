"""Puts crowns, stands and surveyed ground together."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from ..arrays import Array
from ..maps.class_map import ClassMap
from ..vectors.read import Layer, polygonal_part
from .cover import covered_areas
from .measure import whole_widths
from .shares import Shares, species_mix, zone_shares
from .stands import Summary, assign_to_stands, class_edges, own_ground, summarise

WHOLE_AREA = "Whole area"


@dataclass(frozen=True)
class Inventory:
    trees: Layer
    ground: Any
    basis: str  # how the ground is known: surveyed, stands or hull
    total: Summary
    stands: Layer | None
    per_stand: list[Summary]
    class_edges: Array
    shares: list[Shares]

    @property
    def class_ranges(self) -> list[tuple[float, float]]:
        return list(zip(self.class_edges, [*self.class_edges[1:], np.inf]))


def take_inventory(
    trees: Layer, stands: Layer | None, names: list[str], step: float, zones: ClassMap | None = None
) -> Inventory:
    """`trees` are measured already, and `stands` are in their CRS."""
    ground, basis = _ground(trees, stands)
    edges = class_edges(whole_widths(trees), step)
    grounds, members = [ground], [np.arange(len(trees))]
    if stands is not None:
        centres = shapely.points(trees.fields["centre_x"], trees.fields["centre_y"])
        owner = assign_to_stands(centres, stands.geometries)
        trees = trees.with_fields({"stand": np.array([*names, None], object)[owner]})
        grounds += [polygonal_part(part & ground) for part in own_ground(stands.geometries)]
        order = np.argsort(owner, kind="stable")
        members += np.split(order, np.searchsorted(owner[order], np.arange(len(stands))))[1:]
    covered = (
        [np.nan] * len(grounds) if trees.is_points else covered_areas(trees.geometries, grounds)
    )
    total, *per_stand = (
        summarise(name, trees.subset(indexes), polygon, area, edges)
        for name, indexes, polygon, area in zip([WHOLE_AREA, *names], members, grounds, covered)
    )
    shares = [
        species_mix(trees, members),
        zones and zone_shares(Layer(np.array(grounds), trees.crs), zones),
    ]
    return Inventory(
        trees, ground, basis, total, stands, per_stand, edges, [s for s in shares if s]
    )


def _ground(trees: Layer, stands: Layer | None) -> tuple[Any, str]:
    if trees.surveyed is not None:
        return trees.surveyed, "surveyed"
    if stands is not None:
        return shapely.union_all(stands.geometries), "stands"
    return polygonal_part(shapely.geometrycollections(trees.geometries).convex_hull), "hull"


def stand_table(inventory: Inventory) -> Layer:
    """The stands with their figures, or the whole area as one stand."""
    layer, summaries = inventory.stands, inventory.per_stand
    if layer is None:
        outline = shapely.MultiPolygon() if inventory.ground.is_empty else inventory.ground
        layer, summaries = Layer(np.array([outline]), inventory.trees.crs), [inventory.total]
    fields: dict[str, Array] = {"stand": np.array([summary.name for summary in summaries], object)}
    for name in inventory.total.figures:
        fields[name] = np.array([summary.figures[name] for summary in summaries]).round(4)
    for index, (low, high) in enumerate(inventory.class_ranges):
        name = f"w{low:g}_{high:g}".replace("inf", "up").replace(".", "p")
        fields[name] = np.array([summary.classes[index] for summary in summaries])
    for shares in inventory.shares:
        fields |= zip(shares.field_names, shares.percentages[-len(summaries) :].T.round(2))
    return layer.with_fields(fields)
