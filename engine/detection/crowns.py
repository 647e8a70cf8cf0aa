"""From placed seasons to a crown layer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from ..arrays import Array
from ..boxes import box_centres
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..inventory.measure import measure_crowns
from ..jobs import GEOMETRIES
from ..rasters.grid import Grid
from ..rasters.source import Raster
from ..vectors.read import Layer, polygonal_part
from .card import ModelCard
from .detector import Detector
from .findings import Detections
from .outlines import outline_rings
from .resuming import FinishedBlocks
from .seasons import Season, SeasonReader
from .tiling import BlockDetector, detect_on_grid

# How many times coarser than the model's a raster may be before a warning, and at most.
COARSE_WARNING, COARSE_LIMIT = 3.0, 10.0


@dataclass(frozen=True)
class Search:
    """Where and how finely to look. `region` is in the reference's CRS."""

    detector: Detector
    reference: Raster
    region: Any
    resolution: float
    scheduler: str | None = None
    finished: FinishedBlocks | None = None

    def find_crowns(
        self,
        seasons: Sequence[Season],
        threshold: float,
        feedback: Feedback,
        geometry: str = GEOMETRIES[0],
    ) -> Layer:
        card = self.detector.card
        grid = self.reference.grid.on_ground(self.resolution).around(self.region, card.stride)
        reader = SeasonReader(self.reference, seasons, grid)
        work = BlockDetector(self.detector, reader, grid, threshold)
        found, ground = detect_on_grid(work, self.region, feedback, self.scheduler, self.finished)
        surveyed = polygonal_part(shapely.transform(ground, grid.to_map) & self.region)
        return _crown_layer(found, grid, surveyed, geometry, card.classes)


def working_resolution(
    card: ModelCard, crown_width: float | None, raster: Raster, feedback: Feedback
) -> float:
    resolution = crown_width / card.typical_crown_px if crown_width else card.resolution
    values = {"file": raster.name, "pixel": raster.grid.resolution}
    if raster.grid.resolution > COARSE_LIMIT * 1.01 * resolution:
        raise CrownwiseError(
            "{file} has pixels of {pixel:.3g} m, too coarse to show these crowns. Use imagery of "
            "{limit:.2g} m or finer, and check the layer's coordinate system.",
            limit=COARSE_LIMIT * resolution,
            **values,
        )
    if raster.grid.resolution > COARSE_WARNING * 1.01 * resolution:
        feedback.warn(
            "{file} has pixels of {pixel:.2g} m and the model is made for {wanted:.2g} m. "
            "Small crowns will be missed.",
            wanted=resolution,
            **values,
        )
    return resolution


def _crown_layer(
    found: Detections, grid: Grid, surveyed: Any, geometry: str, classes: list[str]
) -> Layer:
    """The crowns whose centre is on surveyed ground, numbered from north to south."""
    found = found.subset(np.lexsort(box_centres(found.boxes).T))
    if geometry == "box":
        rings = found.boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2)
    else:
        rings = outline_rings(found.boxes, found.radii)
    shapes = shapely.polygons(grid.to_map(rings.reshape(-1, 2)).reshape(rings.shape))
    shapely.prepare(surveyed)
    keep = shapely.intersects(surveyed, shapely.centroid(shapes))
    found, shapes = found.subset(keep), shapes[keep]
    fields: dict[str, Array] = {
        "tree_id": np.arange(1, len(shapes) + 1, dtype=np.int32),
        # Rounded up, so that no stored score falls below the threshold that it passed.
        "score": np.ceil(found.scores * 1e4) / 1e4,
        **measure_crowns(shapes, grid.crs),
        "on_edge": found.on_edge,
    }
    if len(classes) > 1:
        names = dict(enumerate(classes))
        fields["class"] = np.array(
            [names.get(index, str(index)) for index in found.classes], object
        )
    geometries = shapely.centroid(shapes) if geometry == "point" else shapes
    return Layer(geometries, grid.crs, fields, surveyed=surveyed)
