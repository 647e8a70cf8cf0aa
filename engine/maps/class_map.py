"""Paletted rasters that carry their legend."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ElementTree, SubElement  # nosec B405  # only writes

import numpy as np
from rasterio.enums import ColorInterp
from rasterio.windows import Window

from ..arrays import Array
from ..blockwise import map_blocks
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..rasters.grid import Block, Grid
from ..rasters.source import Raster
from ..rasters.under_shapes import UnderShapes
from ..rasters.write import create_geotiff
from .legend import NO_CLASS, Legend

LEGEND_TAG = "CROWNWISE_LEGEND"


@contextmanager
def create_class_map(path: str, grid: Grid, legend: Legend) -> Iterator[Any]:
    with create_geotiff(path, grid, 1, "uint8", nodata=NO_CLASS, predictor=1) as dataset:
        palette = zip(legend.codes, legend.colours)
        dataset.write_colormap(1, {code: (*bytes.fromhex(c[1:]), 255) for code, c in palette})
        dataset.update_tags(**{LEGEND_TAG: json.dumps(asdict(legend))})
        yield dataset
    _write_style(Path(path).with_suffix(".qml"), legend)


def _write_style(path: Path, legend: Legend) -> None:
    """A GeoTIFF's palette has no names, so QGIS gets them from a style beside it."""
    root = Element("qgis", version="3.22.0")
    renderer = SubElement(
        SubElement(root, "pipe"), "rasterrenderer", type="paletted", band="1", opacity="1"
    )
    palette = SubElement(renderer, "colorPalette")
    for code, name, colour in zip(legend.codes, legend.names, legend.colours):
        SubElement(palette, "paletteEntry", value=str(code), color=colour, label=name, alpha="255")
    ElementTree(root).write(path, encoding="utf-8")


class ClassMap:
    """Any raster of classes. One from another program has no legend, and is named by its codes."""

    def __init__(self, raster: Raster) -> None:
        if not holds_classes(raster):
            raise CrownwiseError(
                "{file} is not a map of classes: that has one band of whole numbers from 0 to 254. "
                "Choose a zone or species map.",
                file=raster.name,
            )
        self.raster, self.grid, self.legend = raster, raster.grid, stored_legend(raster)

    def read(self, block: Block) -> Array:
        """Codes, with NO_CLASS for no data and outside the raster."""
        column, row, width, height = block
        codes = np.full((height, width), NO_CLASS, np.uint8)
        left, top = max(column, 0), max(row, 0)
        right, bottom = min(column + width, self.grid.width), min(row + height, self.grid.height)
        if right > left and bottom > top:
            patch = self.raster.read([1], Window(left, top, right - left, bottom - top))
            if patch:
                known = patch.valid & (patch.data[0] >= 0) & (patch.data[0] < NO_CLASS)
                inside = np.s_[top - row : bottom - row, left - column : right - column]
                codes[inside] = np.where(known, patch.data[0], codes[inside])
        return codes

    def tally_under(self, shapes: Array, feedback: Feedback) -> Array:
        """Rows of a shape's index, a code, and how many such pixels lie under the shape."""
        under = UnderShapes(shapes, self.grid)

        def in_block(block: Block) -> Array:
            pixels = under.pixels(block)
            codes = pixels.of(self.read(block))
            keys = (pixels.owners * 256 + codes)[codes != NO_CLASS]
            return np.stack(np.unique(keys, return_counts=True))

        parts = [part for _, part in map_blocks(in_block, under.blocks, feedback)]
        keys, counts = np.hstack([np.empty((2, 0), int), *parts])
        keys, places = np.unique(keys, return_inverse=True)
        return np.stack([*np.divmod(keys, 256), np.bincount(places, counts).astype(int)])

    def name_of(self, code: int) -> str:
        names = dict(zip(self.legend.codes, self.legend.names)) if self.legend else {}
        return names.get(code, str(code))


def stored_legend(raster: Raster) -> Legend | None:
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        return Legend(**json.loads(raster.dataset.tags()[LEGEND_TAG]))
    return None


def holds_classes(raster: Raster, highest: int = NO_CLASS) -> bool:
    if len(raster.data_bands) != 1:
        return False
    if stored_legend(raster) or ColorInterp.palette in raster.dataset.colorinterp:
        return True
    values = raster.sample([1])
    return bool(((values == np.floor(values)) & (values >= 0) & (values <= highest)).all())
