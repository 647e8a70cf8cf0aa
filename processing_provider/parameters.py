"""Short ways to declare parameters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from qgis.core import (
    QgsProcessing,
    QgsProcessingParameterBand,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
    QgsProcessingParameterExtent,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFile,
    QgsProcessingParameterNumber,
    QgsProcessingParameterVectorDestination,
)

from ..engine.jobs import PIXEL_SIZE_RANGE_M, SHIFT_RANGE_M, DetectCrowns
from ..i18n import tr

POLYGONS = QgsProcessing.SourceType.TypeVectorPolygon
POINTS = QgsProcessing.SourceType.TypeVectorPoint
ANY_GEOMETRY = QgsProcessing.SourceType.TypeVectorAnyGeometry


def advanced(parameter: Any) -> Any:
    parameter.setFlags(parameter.flags() | QgsProcessingParameterDefinition.Flag.FlagAdvanced)
    return parameter


def number(name: str, label: str, limits: tuple[float, float], default: float | None = None) -> Any:
    """Optional where it has no default."""
    double = QgsProcessingParameterNumber.Type.Double
    parameter = QgsProcessingParameterNumber(name, label, double, default, default is None, *limits)
    parameter.setMetadata({"widget_wrapper": {"decimals": 3}})
    return parameter


def choice(name: str, label: str, options: Sequence[str]) -> Any:
    """The first option is the default."""
    return QgsProcessingParameterEnum(
        name, label, list(options), defaultValue=options[0], usesStaticStrings=True
    )


def optional_polygons(name: str, label: str) -> Any:
    return QgsProcessingParameterFeatureSource(name, label, [POLYGONS], optional=True)


def optional_layer_output(name: str, label: str, kind: Any) -> Any:
    return QgsProcessingParameterVectorDestination(
        name, label, kind, optional=True, createByDefault=True
    )


def area() -> list[Any]:
    return [
        optional_polygons("AREA", tr("Only within these polygons")),
        QgsProcessingParameterExtent("EXTENT", tr("Only within this extent"), optional=True),
    ]


def model() -> Any:
    label = tr("Model (leave empty for the shipped one)")
    return QgsProcessingParameterFile("MODEL", label, optional=True, fileFilter="ONNX (*.onnx)")


def bands(raster: str, label: str) -> Any:
    return advanced(
        QgsProcessingParameterBand(
            f"{raster}_BANDS",
            label,
            parentLayerParameterName=raster,
            optional=True,
            allowMultiple=True,
        )
    )


def pixel_size() -> Any:
    label = tr("Pixel size of a photo with no georeferencing (m)")
    return advanced(number("PIXEL_SIZE", label, PIXEL_SIZE_RANGE_M))


def max_shift() -> Any:
    label = tr("Largest offset to search (m)")
    return advanced(number("MAX_SHIFT", label, SHIFT_RANGE_M, DetectCrowns.max_shift))
