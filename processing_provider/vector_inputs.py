"""Gives the worker a vector layer as the user sees it: CRS, filter, selection and unsaved edits."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransformContext,
    QgsFeatureRequest,
    QgsFields,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProviderRegistry,
    QgsReferencedRectangle,
    QgsVectorFileWriter,
    QgsVectorLayer,
    QgsWkbTypes,
)

from ..engine.jobs import VectorInput
from ..i18n import tr
from .child import stop_if_cancelled

# Formats that QGIS has no reading options for, so that the worker sees the same in them.
DIRECT_FORMATS = (".gpkg", ".geojson", ".fgb")


def crs_definition(crs: QgsCoordinateReferenceSystem) -> str | None:
    return str(crs.toWkt(QgsCoordinateReferenceSystem.WktVariant.WKT_PREFERRED)) or None


class VectorSnapshot:
    """Taken on the main thread. After that the layer may change or go."""

    def __init__(self, source: Any, layer: QgsVectorLayer | None, value: object) -> None:
        source.setInvalidGeometryCheck(QgsFeatureRequest.InvalidGeometryCheck.GeometryNoCheck)
        self._source = source  # The engine repairs geometries, hence no check.
        self._file = _file_of(layer) if layer is not None else None
        self._keys = [] if layer is None else layer.primaryKeyAttributes()
        self._is_direct = bool(self._file) and _shows_whole_file(layer) and not _is_narrowed(value)

    def to_input(self, scratch: Path, feedback: Any) -> VectorInput:
        crs = crs_definition(self._source.sourceCrs())
        if self._file and self._is_direct and self._file.path.lower().endswith(DIRECT_FORMATS):
            return replace(self._file, crs=crs)
        path = scratch / f"{id(self)}.gpkg"
        self._export(path, feedback)
        return VectorInput(str(path), crs=crs, origin=self._file, name=self._name())

    def bounds(self) -> QgsReferencedRectangle:
        return QgsReferencedRectangle(self._source.sourceExtent(), self._source.sourceCrs())

    def has_points(self) -> bool:
        return bool(
            QgsWkbTypes.geometryType(self._source.wkbType())
            == QgsWkbTypes.GeometryType.PointGeometry
        )

    def _name(self) -> str:
        return Path(self._file.path).name if self._file else str(self._source.sourceName())

    def _export(self, path: Path, feedback: Any) -> None:
        options = QgsVectorFileWriter.SaveVectorOptions()
        options.driverName, options.feedback = "GPKG", feedback
        options.layerOptions = ["FID=_fid_", "SPATIAL_INDEX=NO"]
        options.attributes = [
            index
            for index, field in enumerate(self._source.fields())
            if not (index in self._keys and field.name() == "fid")
        ]
        options.skipAttributeCreation = not options.attributes
        copy = self._source.materialize(QgsFeatureRequest(), feedback)
        code, message, *_ = QgsVectorFileWriter.writeAsVectorFormatV3(
            copy, str(path), QgsCoordinateTransformContext(), options
        )
        stop_if_cancelled(feedback)
        if code != QgsVectorFileWriter.WriterError.NoError:
            raise export_failed(self._name(), message)


def export_failed(name: str, cause: object) -> QgsProcessingException:
    return QgsProcessingException(
        tr(
            "{layer} could not be read ({cause}). Save it to a file and use that.",
            layer=name,
            cause=cause,
        )
    )


def _file_of(layer: QgsVectorLayer) -> VectorInput | None:
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    if layer.providerType() != "ogr" or not Path(parts.get("path") or "").is_file():
        return None
    return VectorInput(str(Path(parts["path"]).absolute()), parts.get("layerName") or None)


def _shows_whole_file(layer: QgsVectorLayer) -> bool:
    fields = layer.fields()
    options = [part for part in layer.source().split("|")[1:] if not part.startswith("layername=")]
    return not (options or layer.subsetString() or layer.isModified()) and all(
        fields.fieldOrigin(index) == QgsFields.FieldOrigin.OriginProvider
        for index in range(len(fields))
    )


def _is_narrowed(value: object) -> bool:
    if not isinstance(value, QgsProcessingFeatureSourceDefinition):
        return False
    filtered = getattr(value, "filterExpression", "")  # since QGIS 3.32
    return bool(value.selectedFeaturesOnly or value.featureLimit >= 0 or filtered)
