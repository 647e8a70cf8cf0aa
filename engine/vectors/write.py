"""Writes a layer in the format of its file name, with its style."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import pyogrio
import shapely

from ..arrays import Array
from ..jobs import TABLE_FORMATS, VECTOR_FORMATS, Output
from .read import Layer
from .surveyed import METADATA_KEY, SIDECAR_SUFFIX, encode_surveyed

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# QGIS 3.22's GDAL warns about later versions.
GEOPACKAGE_OPTIONS = {"VERSION": "1.3"}


def write_layer(layer: Layer, output: Output, empty_type: str = "Polygon", qml: str = "") -> None:
    """`qml` is a style that depends on the result, and wins over the output's."""
    path = Path(output.path)
    extension = path.suffix[1:].lower()
    if extension in TABLE_FORMATS:
        write_table(layer.fields, output)
        return
    driver = VECTOR_FORMATS[extension]
    surveyed = None if layer.surveyed is None else encode_surveyed(layer.surveyed, layer.crs)
    options: dict[str, Any] = {}
    if driver == "GPKG":
        options = {
            "layer": _table_name(path),
            "dataset_options": GEOPACKAGE_OPTIONS,
            "layer_options": {
                "FID": layer.free_name("fid"),
                "GEOMETRY_NAME": layer.free_name("geom"),
            },
            "layer_metadata": {METADATA_KEY: surveyed} if surveyed else None,
        }
    elif surveyed:
        Path(output.path + SIDECAR_SUFFIX).write_text(surveyed, encoding="utf-8")
    geometry_type = _geometry_type(layer.geometries) if len(layer) else empty_type
    _write(
        path,
        shapely.to_wkb(layer.geometries),
        layer.fields,
        driver=driver,
        crs=layer.crs and layer.crs.to_wkt(),
        geometry_type=geometry_type,
        promote_to_multi=geometry_type.startswith("Multi"),
        **options,
    )
    if style := qml or (output.style and Path(output.style).read_text(encoding="utf-8")):
        _store_style(path, style, options)


def _write(path: Path, wkb: Array | None, fields: dict[str, Array], **options: Any) -> None:
    masks = [np.ma.getmaskarray(v) if np.ma.isMaskedArray(v) else None for v in fields.values()]
    columns = [np.ma.getdata(values) for values in fields.values()]
    pyogrio.raw.write(
        str(path), wkb, columns, list(fields), field_mask=masks, encoding="UTF-8", **options
    )


def write_rows(rows: list[dict[str, Any]], output: Output) -> None:
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    write_table({name: _as_field(values) for name, values in columns.items()}, output)


def _as_field(values: Array) -> Array:
    if values.dtype.kind == "f":
        return values.round(4)
    return values.astype(object) if values.dtype.kind == "U" else values


def write_table(fields: dict[str, Array], output: Output) -> None:
    path, options = Path(output.path), {}
    driver = {**VECTOR_FORMATS, **TABLE_FORMATS}[path.suffix[1:].lower()]
    if driver == "CSV":
        fields = {_as_text(name): _text_column(values) for name, values in fields.items()}
        options = {"WRITE_BOM": "YES"}  # or Excel misreads accents
    _write(
        path,
        None,
        fields,
        driver=driver,
        layer=_table_name(path) if driver == "GPKG" else "table",
        layer_options=options,
        dataset_options=GEOPACKAGE_OPTIONS if driver == "GPKG" else None,
    )


def _text_column(values: Array) -> Array:
    return np.array(list(map(_as_text, values)), object) if values.dtype == object else values


def _as_text(value: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running the text as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def _table_name(path: Path) -> str:
    name = path.stem
    return (
        name
        if name[0].isalnum() and not name.startswith(("gpkg", "sqlite_", "layer_styles"))
        else f"layer_{name}"
    )


def _geometry_type(geometries: Array) -> str:
    names = {0: "Point", 3: "Polygon", 4: "MultiPoint", 6: "MultiPolygon"}
    return names[int(shapely.get_type_id(geometries).max())]


def _store_style(path: Path, qml: str, options: dict[str, Any]) -> None:
    """Where QGIS looks for a layer's default style."""
    if not options:
        path.with_suffix(".qml").write_text(qml, encoding="utf-8")
        return
    texts = {
        "f_table_catalog": "",
        "f_table_schema": "",
        "f_table_name": options["layer"],
        "f_geometry_column": options["layer_options"]["GEOMETRY_NAME"],
        "styleName": "Crownwise",
        "styleQML": qml,
        **dict.fromkeys(("styleSLD", "description", "owner", "ui"), ""),
    }
    fields = {name: np.array([text], object) for name, text in texts.items()}
    fields["useAsDefault"] = np.array([True])
    fields["update_time"] = np.array(["now"], "datetime64[s]")
    _write(path, None, fields, driver="GPKG", layer="layer_styles", layer_options={"FID": "id"})
