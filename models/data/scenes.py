"""Labelled imagery at the model's resolution, and the files it is loaded from."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree  # nosec B405  # it reads no external entities

import numpy as np
import shapely

from ...engine.alignment.estimate import estimate_alignment
from ...engine.arrays import Array
from ...engine.boxes import boxes_around
from ...engine.detection.outlines import radii_of
from ...engine.detection.seasons import stack_seasons
from ...engine.errors import CrownwiseError
from ...engine.jobs import DetectCrowns, RasterInput
from ...engine.rasters.colour import ColourImage, ColourReader
from ...engine.rasters.grid import Grid
from ...engine.rasters.patch import Patch
from ...engine.rasters.source import open_raster
from ...engine.vectors.read import Layer


@dataclass(frozen=True)
class Scene:
    name: str
    seasons: list[Array]  # bytes (rows, columns, 3), aligned; the first is the labelled one
    boxes: Array  # in pixels
    radii: Array  # of each outline; NaN where only the box is known


@dataclass(frozen=True)
class SceneSet:
    """Scenes from one source, and how far to trust its labels."""

    scenes: list[Scene]
    share: float = 1.0  # of the training crops
    box_trust: float = 1.0
    background_trust: float = 1.0  # lower where some crowns have no label
    equalised: bool = False  # local contrast was boosted, and augmentation should take it back


def load_scene(rasters: Sequence[RasterInput], crowns: Layer, resolution: float) -> Scene:
    """Read the seasons as detection does: on one ground grid, aligned to the first."""
    with ExitStack() as stack:
        first, *others = (stack.enter_context(open_raster(source)) for source in rasters)
        grid = first.grid.on_ground(resolution).around(first.grid.footprint)
        labelled = ColourReader(ColourImage(first), grid).read(grid)
        if labelled is None:
            raise CrownwiseError("{file} holds no data. Choose another image.", file=first.name)
        seasons = [labelled.data]
        for other in others:
            warp = estimate_alignment(first, other, DetectCrowns.max_shift).warp
            patch = ColourReader(ColourImage(other), grid, warp).read(grid)
            seasons.append(_within(labelled, patch))
    images = [np.ascontiguousarray(season.transpose(1, 2, 0)) for season in seasons]
    return Scene(first.name, images, *_pixel_labels(crowns, grid))


def _within(labelled: Patch, other: Patch | None) -> Array:
    stacked = stack_seasons([labelled, other])
    assert stacked is not None
    return np.asarray(stacked.data[-3:] * labelled.valid)


def _pixel_labels(crowns: Layer, grid: Grid) -> tuple[Array, Array]:
    pixels = shapely.transform(crowns.to_crs(grid.crs).geometries, grid.to_pixels)
    clipped = shapely.intersection(pixels, shapely.box(0, 0, grid.width, grid.height))
    clipped = clipped[shapely.area(clipped) > 1]
    return shapely.bounds(clipped), radii_of(clipped)


def load_photo(image: Path, labels: Path, pixel_size: float, resolution: float) -> Scene:
    """A photo with its YOLO (.txt) or Pascal VOC (.xml) boxes."""
    source = RasterInput(str(image), pixel_size=pixel_size)
    with open_raster(source) as raster:
        grid = raster.grid
    boxes = _voc_boxes(labels) if labels.suffix == ".xml" else _yolo_boxes(labels, grid)
    crowns = Layer(shapely.transform(shapely.box(*boxes.T), grid.to_map), grid.crs)
    return load_scene([source], crowns, resolution)


def _yolo_boxes(labels: Path, grid: Grid) -> Array:
    rows = np.array(labels.read_text(encoding="utf-8-sig").split(), float).reshape(-1, 5)
    size = np.array([grid.width, grid.height])
    return boxes_around(rows[:, 1:3] * size, rows[:, 3:5] * size)


def _voc_boxes(labels: Path) -> Array:
    boxes = ElementTree.parse(labels).iterfind("object/bndbox")  # nosec B314
    sides = [[box.findtext(side) for side in ("xmin", "ymin", "xmax", "ymax")] for box in boxes]
    return np.array(sides, float).reshape(-1, 4)
