"""Folders of images labelled in YOLO, Pascal VOC, COCO or Labelme form."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree  # nosec B405  # it reads no external entities

import numpy as np
import shapely
import yaml

from ...engine.arrays import Array
from ...engine.errors import CrownwiseError
from ...engine.feedback import Feedback
from ...engine.jobs import RasterInput
from ...engine.rasters.source import open_raster
from ...engine.vectors.read import Layer, repaired
from .cutting import Source

IMAGE_ENDINGS = (".jpg", ".jpeg", ".png", ".tif", ".tiff")
SPLIT_FOLDERS = {
    "val": "validation",
    "valid": "validation",
    "validation": "validation",
    "test": "test",
}
CLASS_NAME = "class"

Labels = list[tuple[Any, str]]  # a shape in pixels, and its class


def read_dataset(folder: Path, pixel_size: float | None, feedback: Feedback) -> list[Source]:
    """Images with no label file are left out. An empty label file means no trees."""
    files = sorted(path for path in folder.rglob("*") if not path.name.startswith("."))
    images = [path for path in files if path.suffix.lower() in IMAGE_ENDINGS]
    coco = _coco_labels([path for path in files if path.suffix.lower() == ".json"], images)
    label_files = defaultdict(list)
    for path in files:
        if path.suffix.lower() in (".txt", ".xml", ".json"):
            label_files[path.stem].append(path)
    names, sources = _class_names(folder), []
    for image in feedback.track(images):
        split = next(
            filter(
                None, (SPLIT_FOLDERS.get(part.lower()) for part in image.relative_to(folder).parts)
            ),
            None,
        )
        labels = coco.get(image, _nearest(label_files[image.stem], image))
        if labels is not None:
            sources.append(
                _source(RasterInput(str(image), pixel_size=pixel_size), labels, names, split)
            )
    if not sources:
        raise CrownwiseError(
            "{folder} holds no labelled images. It needs YOLO, Pascal VOC, COCO or Labelme labels.",
            folder=folder.name,
        )
    if len(sources) < len(images):
        feedback.warn(
            "{count} image(s) have no labels and were left out.", count=len(images) - len(sources)
        )
    return sources


def _nearest(candidates: list[Path], path: Path) -> Path | None:
    """Splits often repeat file names, so take the one that shares most folders with `path`."""
    return max(candidates, key=lambda other: len(set(other.parts) & set(path.parts)), default=None)


def _source(
    raster: RasterInput, labels: Labels | Path, names: list[str], split: str | None
) -> Source:
    with open_raster(raster) as opened:
        grid = opened.grid
    if isinstance(labels, Path):
        with _explaining(labels):
            labels = _read_labels(labels, np.array([grid.width, grid.height]), names)
    shapes = shapely.transform(
        repaired(np.array([shape for shape, _ in labels], object)), grid.to_map
    )
    crowns = Layer(
        shapes, grid.crs, {CLASS_NAME: np.array([name for _, name in labels], object)}, opened.name
    )
    return Source([raster], crowns.subset(shapely.area(shapes) > 0), grid.footprint, split)


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, IndexError, ElementTree.ParseError) as error:
        raise CrownwiseError(
            "{file} cannot be read as labels ({cause}). Correct it, or export the labels again.",
            file=path.name,
            cause=str(error),
        ) from error


def _read_labels(path: Path, size: Array, names: list[str]) -> Labels:
    if path.suffix.lower() == ".txt":
        rows = filter(None, map(str.split, path.read_text(encoding="utf-8-sig").splitlines()))
        return [_yolo_label(row, size, names) for row in rows]
    if path.suffix.lower() == ".xml":
        objects = ElementTree.parse(path).iter("object")  # nosec B314
        sides = ("xmin", "ymin", "xmax", "ymax")
        return [
            (
                shapely.box(*(float(item.findtext(f"bndbox/{side}", "")) for side in sides)),
                item.findtext("name", ""),
            )
            for item in objects
        ]
    return [
        (_labelme_shape(shape), shape["label"]) for shape in json.loads(path.read_bytes())["shapes"]
    ]


def _yolo_label(row: list[str], size: Array, names: list[str]) -> tuple[Any, str]:
    index, values = int(float(row[0])), np.array(row[1:], float)
    if not abs(values).max() <= 2:
        raise ValueError(" ".join(row))  # pixels, where YOLO has shares of the image
    if len(values) in (4, 5):  # a box, perhaps with a score
        shape = shapely.box(
            *(values[:2] - values[2:4] / 2) * size, *(values[:2] + values[2:4] / 2) * size
        )
    else:
        shape = shapely.Polygon(values.reshape(-1, 2) * size)
    return shape, names[index] if index < len(names) else str(index)


def _labelme_shape(shape: dict[str, Any]) -> Any:
    points = shape["points"]
    if shape.get("shape_type") == "circle":
        return shapely.Point(points[0]).buffer(math.dist(*points))
    if shape.get("shape_type") == "rectangle":
        return shapely.MultiPoint(points).envelope
    return shapely.Polygon(points if len(points) > 2 else None)


def _class_names(folder: Path) -> list[str]:
    """YOLO keeps them in classes.txt or in a YAML file."""
    for path in sorted(folder.rglob("classes.txt")):
        return path.read_text(encoding="utf-8-sig").strip().splitlines()
    for path in sorted(folder.glob("*.y*ml")):
        with suppress(yaml.YAMLError, KeyError, TypeError):
            names = yaml.safe_load(path.read_bytes())["names"]
            return list(map(str, names.values() if isinstance(names, dict) else names))
    return []


def _coco_labels(files: list[Path], images: list[Path]) -> dict[Path, Any]:
    by_name, labels = defaultdict(list), {}
    for image in images:
        by_name[image.name].append(image)
    for path in files:
        with _explaining(path):
            content = json.loads(path.read_bytes())
            if not isinstance(content, dict) or "annotations" not in content:
                continue
            names = {category["id"]: category["name"] for category in content["categories"]}
            by_id: dict[Any, Labels] = defaultdict(list)
            for item in content["annotations"]:
                by_id[item["image_id"]].append((_coco_shape(item), names[item["category_id"]]))
            for item in content["images"]:
                name = Path(item["file_name"].replace("\\", "/"))
                if found := _nearest(by_name[name.name], path.parent / name):
                    labels[found] = by_id[item["id"]]
    return labels


def _coco_shape(item: dict[str, Any]) -> Any:
    rings = item.get("segmentation")
    if isinstance(rings, list) and rings and len(rings[0]) >= 6:
        return shapely.MultiPolygon([shapely.Polygon(np.reshape(ring, (-1, 2))) for ring in rings])
    left, top, width, height = map(float, item["bbox"])
    return shapely.box(left, top, left + width, top + height)
