"""One run's parameter values, in the engine's terms."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import (
    QgsProcessing,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingLayerPostProcessorInterface,
    QgsProcessingUtils,
    QgsReferencedRectangle,
)

from ..engine.jobs import Extent, Output, RasterInput, VectorInput
from ..i18n import tr
from ..resources import style_path
from .raster_inputs import RasterSnapshot
from .vector_inputs import VectorSnapshot, crs_definition

Parameters = dict[str, Any]
Snapshots = dict[str, Any]


def take_snapshots(algorithm: Any, parameters: Parameters, context: Any) -> Snapshots:
    """Everything that has to be read from a layer, and so on the main thread."""
    takers = {
        "raster": _raster_snapshot,
        "multilayer": _layer_snapshots,
        "source": _vector_snapshot,
        "extent": _extent_snapshot,
    }
    return {
        item.name(): takers[item.type()](algorithm, parameters, item.name(), context)
        for item in algorithm.parameterDefinitions()
        if item.type() in takers and is_given(parameters, item.name())
    }


def _raster_snapshot(algorithm: Any, parameters: Parameters, name: str, context: Any) -> Any:
    layer = algorithm.parameterAsRasterLayer(parameters, name, context)
    if layer is None or not layer.isValid():
        raise QgsProcessingException(algorithm.invalidRasterError(parameters, name))
    bands = f"{name}_BANDS"
    chosen = (
        algorithm.parameterAsInts(parameters, bands, context) if is_given(parameters, bands) else []
    )
    return RasterSnapshot(
        layer, chosen, optional_number(algorithm, parameters, "PIXEL_SIZE", context)
    )


def _layer_snapshots(algorithm: Any, parameters: Parameters, name: str, context: Any) -> Any:
    layers, given = algorithm.parameterAsLayerList(parameters, name, context), parameters[name]
    if not layers or (isinstance(given, list) and len(layers) < len(given)):  # QGIS skips them.
        raise QgsProcessingException(
            tr("Not all the layers of {name} can be loaded. Check their files.", name=name)
        )
    kind = algorithm.parameterDefinition(name).layerType()
    take = _raster_snapshot if kind == QgsProcessing.SourceType.TypeRaster else _vector_snapshot
    return [take(algorithm, {**parameters, name: layer}, name, context) for layer in layers]


def _vector_snapshot(algorithm: Any, parameters: Parameters, name: str, context: Any) -> Any:
    source, value = algorithm.parameterAsSource(parameters, name, context), parameters[name]
    if source is None:
        raise QgsProcessingException(algorithm.invalidSourceError(parameters, name))
    whole = value.source if isinstance(value, QgsProcessingFeatureSourceDefinition) else value
    return VectorSnapshot(
        source, algorithm.parameterAsVectorLayer({name: whole}, name, context), value
    )


def _extent_snapshot(algorithm: Any, parameters: Parameters, name: str, context: Any) -> Any:
    return QgsReferencedRectangle(
        algorithm.parameterAsExtent(parameters, name, context),
        algorithm.parameterAsExtentCrs(parameters, name, context),
    )


def is_given(parameters: Parameters, name: str) -> bool:
    value = parameters.get(name)
    is_null = type(value).__name__ == "QVariant" and value.isNull()  # type: ignore[union-attr]
    return not (value is None or is_null or (isinstance(value, (str, list)) and not value))


def optional_number(
    algorithm: Any, parameters: Parameters, name: str, context: Any
) -> float | None:
    if not is_given(parameters, name):
        return None
    return float(algorithm.parameterAsDouble(parameters, name, context))


class Request:
    def __init__(
        self, algorithm: Any, parameters: Parameters, context: Any, feedback: Any, scratch: Path
    ) -> None:
        self._algorithm, self._parameters, self._context = algorithm, parameters, context
        self._feedback, self._scratch = feedback, scratch
        self._snapshots: Snapshots = algorithm.snapshots
        self.destinations: dict[str, str] = {}

    def _value(self, kind: str, name: str) -> Any:
        return getattr(self._algorithm, f"parameterAs{kind}")(self._parameters, name, self._context)

    def number(self, name: str) -> float:
        return float(self._value("Double", name))

    def optional_number(self, name: str) -> float | None:
        return optional_number(self._algorithm, self._parameters, name, self._context)

    def flag(self, name: str) -> bool:
        return bool(self._value("Boolean", name))

    def choice(self, name: str) -> str:
        return str(self._value("EnumString", name))

    def choices(self, name: str) -> list[str]:
        """Read here, because QGIS turns a list that it cannot match into none."""
        value = self._parameters[name] if is_given(self._parameters, name) else []
        texts = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        return [text.strip().upper() for text in texts.split(",") if text.strip()]

    def text(self, name: str) -> str | None:
        return str(self._value("String", name)) or None

    def file(self, name: str) -> str | None:
        return str(self._value("File", name)) or None

    def optional_raster(self, name: str) -> RasterInput | None:
        return self.raster(name) if name in self._snapshots else None

    def raster(self, name: str) -> RasterInput:
        return self._raster_input(self._snapshots[name])

    def rasters(self, name: str) -> list[RasterInput]:
        return list(map(self._raster_input, self._snapshots[name]))

    def _raster_input(self, snapshot: RasterSnapshot) -> RasterInput:
        return snapshot.to_input(self._area_bounds(), self._scratch, self._context, self._feedback)

    def optional_vector(self, name: str) -> VectorInput | None:
        return self.vector(name) if name in self._snapshots else None

    def vector(self, name: str) -> VectorInput:
        snapshot: VectorSnapshot = self._snapshots[name]
        return snapshot.to_input(self._scratch, self._feedback)

    def vectors(self, name: str) -> list[VectorInput]:
        return [item.to_input(self._scratch, self._feedback) for item in self._snapshots[name]]

    def has_points(self, name: str) -> bool:
        return bool(self._snapshots[name].has_points())

    def extent(self) -> Extent | None:
        box = self._snapshots.get("EXTENT")
        if box is None:
            return None
        bounds = [box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()]
        return Extent(bounds, crs_definition(box.crs()))

    def _area_bounds(self) -> QgsReferencedRectangle | None:
        if "EXTENT" in self._snapshots:
            return self._snapshots["EXTENT"]
        return self._snapshots["AREA"].bounds() if "AREA" in self._snapshots else None

    def optional_output(self, name: str, style: str | None = None) -> Output | None:
        return self.output(name, style) if is_given(self._parameters, name) else None

    def output(self, name: str, style: str | None = None) -> Output:
        kind = self._algorithm.parameterDefinition(name).type()
        is_layer = kind in ("vectorDestination", "rasterDestination")
        path = str(self._value("OutputLayer" if is_layer else "FileOutput", name))
        if path.startswith(
            "memory:"
        ):  # A worker cannot fill one, and a temporary file serves as well.
            path = QgsProcessingUtils.generateTempFilename(f"{name.lower()}.gpkg")
        if "|" in path or path.startswith(("ogr:", "postgres:")):
            raise QgsProcessingException(
                tr("{output} is not a file. Give a file name.", output=path)
            )
        self.destinations[name] = path
        if style and self._context.willLoadLayerOnCompletion(path):
            details = self._context.layerToLoadOnCompletionDetails(path)
            details.setPostProcessor(_StoredStyle.create())
            details.layerSortKey = 1  # above the rasters of the same run
        return Output(path, style and style_path(style), kind == "folderDestination")


class _StoredStyle(QgsProcessingLayerPostProcessorInterface):
    """Processing loads layers without the style that is stored with them."""

    _alive: list[_StoredStyle] = []  # noqa: RUF012  # or Python's half is collected before it is called

    @classmethod
    def create(cls) -> _StoredStyle:
        cls._alive.append(cls())
        return cls._alive[-1]

    def postProcessLayer(self, layer: Any, _context: Any, _feedback: Any) -> None:
        layer.loadDefaultStyle()
