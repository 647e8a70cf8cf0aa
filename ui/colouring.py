"""The ways in which the dock can colour crowns."""

from __future__ import annotations

from typing import Any

from qgis.core import (
    QgsClassificationPrettyBreaks,
    QgsGradientColorRamp,
    QgsGraduatedSymbolRenderer,
    QgsMapLayer,
    QgsSymbol,
    QgsWkbTypes,
)
from qgis.PyQt.QtGui import QColor

from ..resources import style_path

COLOURINGS = {"plain": "singleSymbol", "width": "graduatedSymbol", "species": "categorizedSymbol"}
WIDTH_CLASSES = 6


def colouring_of(layer: Any) -> str:
    kind = layer.renderer() and layer.renderer().type()
    return next((name for name, own in COLOURINGS.items() if own == kind), "plain")


def has_species(layer: Any) -> bool:
    return bool(layer.fields().indexOf("species_p") >= 0)


def colour(layer: Any, colouring: str) -> None:
    symbols = QgsMapLayer.StyleCategory.Symbology
    if colouring == "width":
        layer.setRenderer(_by_width(layer))
    elif colouring == "species":  # `mapspecies` stored it, with the colours of its map.
        stored = type(layer)(layer.source())
        layer.setRenderer(stored.renderer().clone())
    else:
        is_points = layer.geometryType() == QgsWkbTypes.GeometryType.PointGeometry
        from_the_file = True  # or QGIS prefers the style that is stored with the layer
        layer.loadNamedStyle(style_path("trees" if is_points else "crowns"), from_the_file, symbols)
    layer.triggerRepaint()
    layer.emitStyleChanged()


def _by_width(layer: Any) -> Any:
    renderer, symbol = (
        QgsGraduatedSymbolRenderer("width_m"),
        QgsSymbol.defaultSymbol(layer.geometryType()),
    )
    symbol.setOpacity(0.75)
    symbol.symbolLayer(0).setStrokeColor(QColor("white"))
    renderer.setSourceSymbol(symbol)
    renderer.setSourceColorRamp(QgsGradientColorRamp(QColor("#fff7a8"), QColor("#7a0177")))
    renderer.setClassificationMethod(QgsClassificationPrettyBreaks())
    renderer.updateClasses(layer, WIDTH_CLASSES)
    # Open at both ends, or crowns that the slider or an edit brings in would not be drawn.
    renderer.updateRangeLowerValue(0, 0)
    renderer.updateRangeUpperValue(len(renderer.ranges()) - 1, 1000)
    return renderer
