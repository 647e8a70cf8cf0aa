"""The inventory report."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import Normalize
from matplotlib.ticker import MaxNLocator

from ..arrays import Array
from ..ground import LocalMetres
from ..inventory.inventory import Inventory
from ..inventory.measure import edge_flags, whole_widths
from .page import GREEN, GREY, data_uri, new_plot, render_page

MAX_OUTLINES = 20_000  # past this a crown is a dot on the page anyway
MAX_STAND_LABELS = 60
HISTOGRAM_BARS = 30


def inventory_report(inventory: Inventory) -> str:
    trees = inventory.trees
    has_widths = bool(len(whole_widths(trees)))
    labels = [
        f"{low:g}–{high:g}" if np.isfinite(high) else f"≥ {low:g}"
        for low, high in inventory.class_ranges
    ]
    return render_page(
        "inventory.html",
        inventory=inventory,
        total=inventory.total.figures,
        crs=trees.crs.name if trees.crs else "none",
        class_labels=labels,
        unassigned=len(trees) - sum(stand.figures["count"] for stand in inventory.per_stand),
        crown_map=_CrownMap(inventory).draw() if len(trees) else None,
        histogram=_histogram(inventory) if has_widths else None,
        greenness=_greenness(trees.numbers("green_chg")),
    )


def _greenness(changes: Array) -> str | None:
    if not np.isfinite(changes).any():
        return None
    axes = new_plot(8, 2.8)
    axes.hist(changes[np.isfinite(changes)], HISTOGRAM_BARS, color=GREEN, edgecolor="white")
    axes.set(xlabel="Greenness in season B less that in season A", ylabel="Trees")
    return data_uri(axes)


def _histogram(inventory: Inventory) -> str:
    axes, widths = new_plot(8, 2.8), whole_widths(inventory.trees)
    edges = MaxNLocator(HISTOGRAM_BARS, steps=[1, 2, 5, 10]).tick_values(0, widths.max())
    axes.hist(widths, list(edges), color=GREEN, edgecolor="white")
    mean = inventory.total.figures["width_mean"]
    axes.axvline(mean, color="#222", linestyle="--", linewidth=1, label=f"Mean {mean:.1f} m")
    axes.set(xlabel="Crown width (m)", ylabel="Trees")
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.legend(frameon=False)
    return data_uri(axes)


class _CrownMap:
    """Drawn in ground metres, so that crowns are round in any CRS."""

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        bounds = shapely.total_bounds([*inventory.trees.geometries, inventory.ground])
        self._metres = replace(
            LocalMetres.around(bounds, inventory.trees.crs), origin=bounds[:2]
        ).from_map

    def draw(self) -> str:
        axes = new_plot(8, 6)
        axes.add_collection(
            LineCollection(self._rings(self.inventory.ground), colors=GREY, linewidths=0.8)
        )
        self._draw_crowns(axes)
        axes.autoscale_view()
        if self.inventory.stands is not None:
            self._draw_stands(axes, self.inventory.stands.geometries)
        axes.set(aspect="equal", xlabel="Metres east", ylabel="Metres north")
        return data_uri(axes)

    def _rings(self, polygons: Any) -> list[Array]:
        rings = shapely.get_rings(shapely.get_parts(polygons))
        return [self._metres(shapely.get_coordinates(ring)) for ring in rings]

    def _draw_crowns(self, axes: Axes) -> None:
        trees = self.inventory.trees
        widths, whole = (
            np.where(edge_flags(trees), np.nan, trees.fields["width_m"]),
            whole_widths(trees),
        )
        scale = Normalize(0, np.percentile(whole, 99) if len(whole) else 1)
        drawn: Any
        if trees.is_points or len(trees) > MAX_OUTLINES:
            x, y = self._metres(
                np.column_stack([trees.fields["centre_x"], trees.fields["centre_y"]])
            ).T
            size = np.clip(4e4 / len(trees), 0.3, 30)
            drawn = axes.scatter(x, y, size, widths, linewidths=0, norm=scale, plotnonfinite=True)
        else:
            parts, owners = shapely.get_parts(trees.geometries, return_index=True)
            rings = [self._metres(shapely.get_coordinates(part.exterior)) for part in parts]
            line = min(0.5, 15 / len(parts) ** 0.5)
            drawn = PolyCollection(
                rings, array=widths[owners], norm=scale, edgecolors="white", linewidths=line
            )
            axes.add_collection(drawn)
        drawn.set_cmap(drawn.get_cmap().with_extremes(bad="#b9beba"))
        if len(whole):
            axes.figure.colorbar(drawn, ax=axes, label="Crown width (m)", shrink=0.6)

    def _draw_stands(self, axes: Axes, stands: Array) -> None:
        axes.add_collection(
            LineCollection(self._rings(stands), colors="#222", linewidths=1), autolim=False
        )
        if len(stands) > MAX_STAND_LABELS:
            return
        badge = {"boxstyle": "circle", "facecolor": "white", "edgecolor": "#222"}
        for number, part in enumerate(shapely.intersection(stands, self.inventory.ground), start=1):
            if not part.is_empty:
                ((x, y),) = self._metres(shapely.get_coordinates(part.point_on_surface()))
                axes.text(x, y, str(number), ha="center", va="center", bbox=badge)
