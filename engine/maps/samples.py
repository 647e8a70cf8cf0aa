"""Labelled polygons or points, and their split into spatial folds."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import shapely
from pyproj import CRS

from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..ground import LocalMetres
from ..jobs import VectorInput
from ..rasters.grid import Grid
from ..vectors.read import Layer, read_polygons
from .legend import class_names, class_texts

BLOCKS_PER_FOLD = 6
SPLITS_TRIED = 300


@dataclass(frozen=True)
class Samples:
    layer: Layer
    classes: Array  # indexes into the names
    names: list[str]

    def __len__(self) -> int:
        return len(self.classes)

    @property
    def counts(self) -> Array:
        return np.bincount(self.classes, minlength=len(self.names))

    def subset(self, keep: Array) -> Samples:
        return replace(self, layer=self.layer.subset(keep), classes=self.classes[keep])

    def require_on_data(self, has_data: Array, feedback: Feedback) -> None:
        if not has_data.any():
            raise CrownwiseError(
                "No sample of {file} lies on the rasters' data. Check the coordinate systems of both.",
                file=self.layer.name,
            )
        if not has_data.all():
            feedback.warn(
                "{count} sample(s) of {file} lie outside the rasters' data, and were left out.",
                count=int((~has_data).sum()),
                file=self.layer.name,
            )

    def require_two_classes(self, least: int) -> None:
        if (self.counts >= least).sum() < 2:
            raise CrownwiseError(
                "{file} needs two or more classes with at least {least} samples each, but has: "
                "{classes}. Add samples, or check the class field.",
                file=self.layer.name,
                least=least,
                classes=self.listed(self.counts >= 0),
            )

    def listed(self, chosen: Array) -> str:
        return ", ".join(f"{self.names[at]} ({self.counts[at]})" for at in np.flatnonzero(chosen))


def read_samples(source: VectorInput, field: str, grid: Grid, feedback: Feedback) -> Samples:
    layer = read_polygons(source, feedback, keep_points=True)
    texts = np.array(class_texts(layer.require_field(field)), object)
    if not (texts != "").any():
        raise CrownwiseError(
            "The field “{field}” of {file} is empty. Choose the field that holds the classes.",
            field=field,
            file=layer.name,
        )
    if (texts == "").any():
        feedback.warn(
            "{count} sample(s) of {file} have no class, and were left out.",
            count=int((texts == "").sum()),
            file=layer.name,
        )
    names = class_names(texts.tolist())
    classes = np.array([names.index(text) for text in texts if text], int)
    return Samples(layer.subset(texts != "").to_crs(grid.crs), classes, names)


def spatial_folds(shapes: Array, classes: Array, crs: CRS | None, count: int, seed: int) -> Array:
    """Each shape's fold. Neighbours share one, and each fold has every class if it can."""
    blocks = _spatial_blocks(shapes, crs, count * BLOCKS_PER_FOLD)
    table = np.zeros((blocks.max() + 1, classes.max() + 1))
    np.add.at(table, (blocks, classes), 1)
    table /= np.maximum(table.sum(axis=0), 1)
    rng = np.random.default_rng(seed)
    splits = [rng.permutation(len(table)) % count for _ in range(SPLITS_TRIED)]

    def imbalance(split: Array) -> float:
        shares = (split == np.arange(count)[:, None]) @ table
        return float(np.square(shares - 1 / count).sum() + (shares == 0).sum())

    return np.asarray(min(splits, key=imbalance)[blocks])


def _spatial_blocks(shapes: Array, crs: CRS | None, count: int) -> Array:
    from sklearn.cluster import KMeans

    local = LocalMetres.around(shapely.total_bounds(shapes), crs)
    centres = local.from_map(shapely.get_coordinates(shapely.centroid(shapes)))
    places, inverse = np.unique(centres.round(1), axis=0, return_inverse=True)
    blocks = KMeans(min(count, len(places)), n_init=1, random_state=0).fit_predict(places)
    return np.asarray(blocks[inverse.ravel()])
