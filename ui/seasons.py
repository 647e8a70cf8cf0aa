"""What the dock says and does about the chosen imagery."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsCoordinateTransform, QgsCsException, QgsProject, QgsRectangle

from ..i18n import tr
from ..processing_provider.raster_inputs import ground_size

PREVIEW_SIDE_M = 150.0


def describe_seasons(a: Any, b: Any) -> str:
    if a is None:
        return tr("Add an orthomosaic to the project, or load the sample.")
    try:
        parts = [f"A: {_describe(a)}"]
        if b is not None:
            parts.append(f"B: {_describe(b)}")
            if a.crs().isValid() and b.crs().isValid():
                parts.append(tr("B covers {percent:.0f}% of A", percent=100 * _overlap(a, b)))
    except QgsCsException:
        return tr("Check the coordinate systems of these layers.")
    return "\n".join(parts)


def _describe(layer: Any) -> str:
    if layer.providerType() != "gdal":
        return tr("web map, needs an area")
    if not layer.crs().isValid() or not layer.width():
        return tr("not georeferenced")
    width, height = ground_size(
        layer.extent(), layer.crs(), QgsProject.instance().transformContext()
    )
    return tr(
        "{cm:.1f} cm, {hectares:.2f} ha",
        cm=100 * width / layer.width(),
        hectares=width * height / 1e4,
    )


def _overlap(a: Any, b: Any) -> float:
    shared = _extent_in(b, a.crs()).intersect(a.extent())
    return float(shared.area() / a.extent().area()) if a.extent().area() else 0.0


def _extent_in(layer: Any, crs: Any) -> QgsRectangle:
    return QgsCoordinateTransform(layer.crs(), crs, QgsProject.instance()).transformBoundingBox(
        layer.extent()
    )


def preview_extent(visible: QgsRectangle, crs: Any, layer: Any) -> QgsRectangle:
    """The middle of what is visible of the layer, small enough to come back in seconds."""
    try:
        extent = visible.intersect(_extent_in(layer, crs))
        if extent.isEmpty() or not crs.isValid():
            return visible
        sides = ground_size(extent, crs, QgsProject.instance().transformContext())
    except QgsCsException:
        return visible
    across, down = (min(1.0, PREVIEW_SIDE_M / max(side, 1e-6)) for side in sides)
    return QgsRectangle.fromCenterAndSize(
        extent.center(), extent.width() * across, extent.height() * down
    )


def flip_seasons(a: Any, b: Any) -> None:
    """Show the season that is hidden now, whether it is switched off or lies under the other."""
    root = QgsProject.instance().layerTreeRoot()
    nodes = {layer.id(): root.findLayer(layer.id()) for layer in (a, b)}
    if len(nodes) < 2 or any(node is None for node in nodes.values()):
        return
    shown = (
        layer.id()
        for layer in root.layerOrder()
        if layer.id() in nodes and nodes[layer.id()].isVisible()
    )
    front = next(shown, b.id())
    for layer_id, node in nodes.items():
        if layer_id == front:
            node.setItemVisibilityChecked(False)
        else:
            node.setItemVisibilityCheckedParentRecursive(True)
