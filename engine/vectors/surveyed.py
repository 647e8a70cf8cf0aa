"""Keeps, with a crown layer, the ground that was searched: densities need it.

A GeoPackage holds it in the layer's metadata. Other formats get a small file beside them.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import pyogrio
import shapely
from pyproj import CRS

from ..errors import CrownwiseError
from ..ground import horizontal
from ..jobs import VectorInput
from .area import outline_in

METADATA_KEY = "CROWNWISE_SURVEYED"
SIDECAR_SUFFIX = ".surveyed"
FORMAT_VERSION = 1


def encode_surveyed(ground: Any, crs: CRS | None) -> str:
    polygon = shapely.to_wkt(ground, rounding_precision=-1)
    return json.dumps({"version": FORMAT_VERSION, "crs": crs and crs.to_wkt(), "polygon": polygon})


def read_surveyed(source: VectorInput) -> Any:
    """The stored ground in the same coordinates as the layer's features, or None."""
    stored = source.origin or source
    sidecar = Path(stored.path + SIDECAR_SUFFIX)
    if not (stored.path.lower().endswith(".gpkg") or sidecar.is_file()):
        return None
    info = pyogrio.read_info(stored.path, layer=stored.layer or 0)
    text = (info["layer_metadata"] or {}).get(METADATA_KEY)
    if text is None and not sidecar.is_file():
        return None
    try:
        record = json.loads(text or sidecar.read_bytes())
        ground, own_crs = shapely.from_wkt(record["polygon"]), horizontal(record["crs"])
    except (KeyError, TypeError, ValueError, RuntimeError, shapely.errors.ShapelyError) as error:
        raise CrownwiseError(
            "The record of surveyed ground stored with {file} is damaged. "
            "Give the surveyed area as polygons, or detect the crowns again.",
            file=Path(stored.path).name,
        ) from error
    return ground if ground.is_empty else outline_in(ground, own_crs, horizontal(info["crs"]))
