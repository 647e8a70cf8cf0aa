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
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorDestination,
)

from ..engine.jobs import (
    DEVICES,
    MODEL_RESOLUTION_RANGE_M,
    PIXEL_SIZE_RANGE_M,
    QUALITIES,
    SHIFT_RANGE_M,
    DetectCrowns,
)
from ..i18n import tr

MODEL_FILES = "ONNX (*.onnx)"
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


def crowns(name: str, label: str) -> Any:
    return QgsProcessingParameterFeatureSource(name, label, [POLYGONS, POINTS])


def field(name: str, label: str, layer: str) -> Any:
    return QgsProcessingParameterField(name, label, None, layer, optional=True)


def extent() -> Any:
    return QgsProcessingParameterExtent("EXTENT", tr("Only within this extent"), optional=True)


def area() -> list[Any]:
    return [optional_polygons("AREA", tr("Only within these polygons")), extent()]


def model(name: str = "MODEL", label: str | None = None) -> Any:
    label = label or tr("Model (leave empty for the shipped one)")
    return QgsProcessingParameterFile(name, label, optional=True, fileFilter=MODEL_FILES)


def model_resolution() -> Any:
    label = tr("Pixel size of a model that does not state its own (m)")
    return advanced(number("MODEL_RESOLUTION", label, MODEL_RESOLUTION_RANGE_M))


def model_output(name: str) -> Any:
    return QgsProcessingParameterFileDestination(name, tr("New model"), MODEL_FILES)


def report() -> Any:
    return QgsProcessingParameterFileDestination(
        "REPORT", tr("Report"), "HTML (*.html)", optional=True
    )


def seed(default: int) -> Any:
    return QgsProcessingParameterNumber("SEED", tr("Seed"), defaultValue=default, minValue=0)


def infrared() -> Any:
    label = tr("Near infrared, if the model needs it and season A lacks it")
    return advanced(QgsProcessingParameterRasterLayer("NIR", label, optional=True))


def season_bands() -> list[Any]:
    return [
        bands("SEASON_A", tr("Red, green and blue bands of season A")),
        bands("SEASON_B", tr("Red, green and blue bands of season B")),
    ]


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


def device() -> Any:
    return advanced(choice("DEVICE", tr("Device"), DEVICES))


def scheduler() -> Any:
    label = tr("Address of a Dask cluster to run on")
    return advanced(QgsProcessingParameterString("SCHEDULER", label, optional=True))


def quality() -> Any:
    return choice("QUALITY", tr("Which shipped model"), QUALITIES)
