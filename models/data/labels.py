"""A user's training data as sources, whether it came as layers or as a folder."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from ...engine.accuracy.evaluation import ground_around, no_reference_crowns
from ...engine.arrays import Array
from ...engine.errors import CrownwiseError
from ...engine.feedback import Feedback
from ...engine.ground import LocalMetres
from ...engine.jobs import TrainingData
from ...engine.maps.legend import class_names, class_texts
from ...engine.rasters.source import Raster, open_raster
from ...engine.vectors.area import chosen_region, outline_in
from ...engine.vectors.read import Layer, polygonal_part, read_polygons
from ...engine.vectors.surveyed import read_surveyed
from .cutting import CLASS_INDEX, Source
from .datasets import CLASS_NAME, read_dataset


def read_sources(
    data: TrainingData, needs_infrared: bool, feedback: Feedback
) -> tuple[list[Source], list[str]]:
    """The sources, and the classes that their crowns' indexes refer to."""
    if data.dataset and not (data.season_a or data.crowns):
        sources = read_dataset(Path(data.dataset), data.pixel_size, feedback)
    elif data.season_a and data.crowns and not data.dataset:
        with open_raster(data.season_a) as raster:
            crowns = read_polygons(data.crowns, feedback, or_points=True)
            surveyed = read_surveyed(data.crowns)
            surveyed = surveyed and outline_in(surveyed, crowns.crs, raster.grid.crs)
            crowns = _as_labels(crowns.to_crs(raster.grid.crs), data, raster, feedback)
            ground = _labelled_ground(data, raster, crowns, surveyed, feedback)
        second = data.nir if needs_infrared else data.season_b
        sources = [
            Source([data.season_a, *filter(None, [second])], crowns, ground, align=data.align)
        ]
    else:
        raise CrownwiseError("Give either season A with its crowns, or a dataset folder.")
    return _with_class_indexes(sources)


def _as_labels(crowns: Layer, data: TrainingData, raster: Raster, feedback: Feedback) -> Layer:
    names = (
        crowns.require_field(data.class_field) if data.class_field else np.full(len(crowns), None)
    )
    shapes = _boxes_around_points(crowns, data, raster) if crowns.is_points else crowns.geometries
    usable = shapely.intersects(raster.grid.footprint, shapes) & (shapely.area(shapes) > 0)
    if not usable.any():
        raise no_reference_crowns(crowns)
    if not usable.all():
        feedback.warn(
            "{count} crown(s) of {file} lie off the image or have no radius, and were left out.",
            count=int((~usable).sum()),
            file=crowns.name,
        )
    return replace(crowns, geometries=shapes, fields={CLASS_NAME: names}).subset(usable)


def _boxes_around_points(points: Layer, data: TrainingData, raster: Raster) -> Array:
    radii = (
        points.require_numbers(data.radius_field)
        if data.radius_field
        else points.numbers("width_m") / 2
    )
    radii = np.where(radii > 0, radii, data.radius or np.nan)
    if not (radii > 0).any():
        raise CrownwiseError(
            "{file} holds points. Give their crown radius, or a field that holds it.",
            file=points.name,
        )
    local = LocalMetres.around(raster.grid.footprint.bounds, points.crs)
    x, y = local.from_map(shapely.get_coordinates(shapely.centroid(points.geometries))).T
    return np.asarray(
        shapely.transform(shapely.box(x - radii, y - radii, x + radii, y + radii), local.to_map)
    )


def _labelled_ground(
    data: TrainingData, raster: Raster, crowns: Layer, surveyed: Any, feedback: Feedback
) -> Any:
    """Unlabelled forest must not be learnt as background, so the default keeps near the labels."""
    ground = chosen_region(raster, data.area, data.extent, feedback)
    if surveyed is not None:  # Corrected detections say nothing of ground that was not searched.
        ground = ground & surveyed
    return polygonal_part(ground if data.area or data.extent else ground & ground_around(crowns))


def _with_class_indexes(sources: list[Source]) -> tuple[list[Source], list[str]]:
    names = [source.crowns.fields[CLASS_NAME].astype(object) for source in sources]
    texts = class_texts(np.concatenate(names))
    classes = class_names(texts)
    indexes = np.array([classes.index(text) if text else -1 for text in texts], int)
    ends = np.cumsum([len(some) for some in names])
    fields = ({CLASS_INDEX: some} for some in np.split(indexes, ends[:-1]))
    indexed = [
        replace(source, crowns=source.crowns.with_fields(new))
        for source, new in zip(sources, fields)
    ]
    return indexed, classes if len(classes) > 1 else ["tree"]
