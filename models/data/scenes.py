"""Labelled imagery at the model's resolution, in memory."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from ...engine.arrays import Array
from ...engine.boxes import box_centres

MIN_VISIBLE = 0.3  # of a crown, for its visible part to be a label


@dataclass(frozen=True)
class Scene:
    name: str
    seasons: list[Array]  # bytes (rows, columns, 3), aligned; the first is the labelled one
    boxes: Array  # in pixels
    radii: Array  # of each outline; NaN where only the box is known
    classes: Array  # -1 where unknown
    counted: Any = None  # the polygon that scores refer to, where the rest is only context

    def counts(self, boxes: Array) -> Array:
        if self.counted is None:
            return np.ones(len(boxes), bool)
        return np.asarray(shapely.intersects_xy(self.counted, box_centres(boxes)))


@dataclass(frozen=True)
class SceneSet:
    """Scenes from one source, and how far to trust its labels."""

    scenes: list[Scene]
    share: float = 1.0  # of the training crops
    box_trust: float = 1.0
    background_trust: float = 1.0  # lower where some crowns have no label
    equalised: bool = False  # local contrast was boosted, and augmentation should take it back
