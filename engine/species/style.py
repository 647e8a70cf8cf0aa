"""A QGIS style that colours crowns by species, as the map's legend does."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, tostring  # nosec B405  # only writes

from ..maps.legend import Legend


def species_style(legend: Legend, is_points: bool) -> str:
    root = Element("qgis", version="3.22.0", styleCategories="Symbology")
    renderer = SubElement(root, "renderer-v2", type="categorizedSymbol", attr="species")
    categories, symbols = SubElement(renderer, "categories"), SubElement(renderer, "symbols")
    kind, painter = ("marker", "SimpleMarker") if is_points else ("fill", "SimpleFill")
    for place, (name, colour) in enumerate([*zip(legend.names, legend.colours), ("", "#b9beba")]):
        SubElement(categories, "category", value=name, label=name, symbol=str(place), render="true")
        symbol = SubElement(symbols, "symbol", type=kind, name=str(place), alpha="0.75")
        options = SubElement(SubElement(symbol, "layer", {"class": painter}), "Option", type="Map")
        for key, value in (("color", colour), ("outline_color", "#ffffff")):
            SubElement(options, "Option", type="QString", name=key, value=value)
    return tostring(root, encoding="unicode")
