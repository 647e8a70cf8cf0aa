"""Reads a vector layer into valid geometries and its fields."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pyogrio
import shapely
from pyogrio.errors import DataLayerError, DataSourceError
from pyproj import CRS

from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..ground import ground_frames, horizontal, outside_crs, reproject
from ..jobs import MAX_FEATURES, VectorInput

POLYGON_DIMENSIONS = 2
BLANKS = ("", "-", "na", "n/a", "null")


@dataclass(frozen=True)
class Layer:
    geometries: Array
    crs: CRS | None
    fields: dict[str, Array] = field(default_factory=dict)  # masked where a whole number is null
    name: str = ""
    surveyed: Any = None  # the ground that was searched for these features, where known

    def __len__(self) -> int:
        return len(self.geometries)

    def subset(self, keep: Array) -> Layer:
        fields = {name: values[keep] for name, values in self.fields.items()}
        return replace(self, geometries=self.geometries[keep], fields=fields)

    def to_crs(self, crs: CRS | None) -> Layer:
        if crs == self.crs:
            return self
        geometries = move_to_crs(self.geometries, self.crs, crs)
        return replace(self, geometries=geometries, crs=crs, surveyed=None)

    def with_fields(self, new: dict[str, Array]) -> Layer:
        """Add fields. They replace any of the same name, which formats compare without case."""
        taken = {name.lower() for name in new}
        kept = {name: values for name, values in self.fields.items() if name.lower() not in taken}
        return replace(self, fields={**kept, **new})

    @property
    def is_points(self) -> bool:
        return bool(len(self)) and shapely.get_dimensions(self.geometries[0]) == 0

    def numbers(self, name: str) -> Array:
        """A field as floats: NaN where it is null, missing or not numeric."""
        values = self.find_field(name)
        if values is None or values.dtype.kind not in "iuf":
            return np.full(len(self), np.nan)
        return np.asarray(np.ma.filled(values.astype(float), np.nan))

    def require_crs(self) -> None:
        if self.crs is None:
            raise CrownwiseError(
                "{file} has no coordinate system, so its units are unknown. "
                "Assign one in the layer's properties.",
                file=self.name,
            )

    def require_field(self, name: str) -> Array:
        values = self.find_field(name)
        if values is None:
            raise CrownwiseError(
                "{file} has no field “{field}”. Choose one of: {fields}.",
                file=self.name,
                field=name,
                fields=", ".join(self.fields),
            )
        return values

    def require_numbers(self, name: str) -> Array:
        """A field that the user chose, as floats. Typed text may have a decimal comma or end in m."""
        values = self.require_field(name)
        if values.dtype != object:
            return self.numbers(name)
        texts = [str(value or "").strip().removesuffix("m").strip() for value in values]
        for text in texts:
            if text.lower() not in BLANKS and not re.fullmatch(r"\d*([.,]\d+)?", text):
                raise CrownwiseError(
                    "The field “{field}” of {file} holds “{value}”. "
                    "Use numbers in metres, or leave it empty.",
                    field=name,
                    file=self.name,
                    value=text,
                )
        return np.array(
            [np.nan if text.lower() in BLANKS else float(text.replace(",", ".")) for text in texts]
        )

    def free_name(self, name: str) -> str:
        return name if self.find_field(name) is None else self.free_name(f"{name}_")

    def find_field(self, name: str) -> Array | None:
        return next((v for key, v in self.fields.items() if key.lower() == name.lower()), None)


def move_to_crs(geometries: Any, source: CRS | None, target: CRS | None) -> Any:
    return shapely.transform(geometries, lambda points: reproject(points, source, target))


def read_polygons(
    source: VectorInput, feedback: Feedback, or_points: bool = False, keep_points: bool = False
) -> Layer:
    """The layer's polygons, repaired. Unusable features are counted in a warning.

    `or_points` takes points where there are no polygons, and `keep_points` also beside them.
    """
    layer = _read(source)
    geometries = repaired(layer.geometries)
    usable = shapely.area(geometries) > 0
    if keep_points or (or_points and not usable.any()):
        usable |= (shapely.get_dimensions(geometries) == 0) & ~shapely.is_empty(geometries)
    if len(layer) and shapely.is_missing(geometries).all():
        raise CrownwiseError(
            "{file} is a table without positions. Add it with Layer > Add Layer > Add Delimited Text "
            "Layer, and choose its X and Y fields and their coordinate system.",
            file=layer.name,
        )
    if len(layer) and not usable.any():
        raise CrownwiseError("{file} holds no polygons. Choose a polygon layer.", file=layer.name)
    if not usable.all():
        feedback.warn(
            "{count} feature(s) of {file} have no area and were left out.",
            count=int((~usable).sum()),
            file=layer.name,
        )
    layer = replace(layer, geometries=geometries).subset(usable)
    _require_plausible_crs(layer)
    return layer


def _read(source: VectorInput) -> Layer:
    name = source.name or Path(source.path).name
    try:
        info = pyogrio.read_info(source.path, layer=source.layer or 0)
        if info["features"] > MAX_FEATURES:
            raise CrownwiseError(
                "{file} has more than {limit:,} features. Split it into parts.",
                file=name,
                limit=MAX_FEATURES,
            )
        meta, ids, wkb, columns = pyogrio.raw.read(
            source.path, layer=source.layer or 0, force_2d=True, return_fids=True
        )
    except (DataSourceError, DataLayerError) as error:
        raise CrownwiseError(
            "{file} cannot be read as a vector layer ({cause}). Export it again as a GeoPackage.",
            file=name,
            cause=str(error).rstrip("."),
        ) from error
    fields = dict(zip(meta["fields"], map(_with_nulls, columns, meta["dtypes"])))
    if info["fid_column"].lower().strip("_") not in ("", "fid"):
        fields = {info["fid_column"]: ids, **fields}  # QGIS shows a named key as a field
    geometries = shapely.from_wkb([None] * len(ids) if wkb is None else wkb, on_invalid="ignore")
    crs = horizontal(source.crs or meta["crs"])
    return Layer(geometries, crs, fields, name)


def _with_nulls(values: Array, declared: str) -> Array:
    """pyogrio turns whole numbers and booleans with nulls into floats. Turn them back."""
    if values.dtype.kind == "f" and not declared.startswith("float"):
        return np.ma.array(np.nan_to_num(values).astype(declared), mask=np.isnan(values))
    return values


def repaired(geometries: Array) -> Array:
    geometries = geometries.copy()
    broken = ~shapely.is_valid(geometries) & ~shapely.is_missing(geometries)
    geometries[broken] = shapely.make_valid(geometries[broken])
    mixed = shapely.get_type_id(geometries) == shapely.GeometryType.GEOMETRYCOLLECTION
    for index in np.flatnonzero(mixed):
        geometries[index] = polygonal_part(geometries[index])
    return geometries


def polygonal_part(geometry: Any) -> Any:
    parts = shapely.get_parts(geometry)
    return shapely.union_all(parts[shapely.get_dimensions(parts) == POLYGON_DIMENSIONS])


def _require_plausible_crs(layer: Layer) -> None:
    if not len(layer) or layer.crs is None:
        return
    corners = shapely.total_bounds(layer.geometries).reshape(2, 2)
    if not np.isfinite(ground_frames(layer.crs, corners)).all():
        raise outside_crs(layer.name, layer.crs)


def as_name(value: object) -> str:
    """A field's value as text, and empty for null."""
    if isinstance(value, float):
        return "" if np.isnan(value) else f"{value:.15g}"
    return "" if value is None else str(value).strip()
