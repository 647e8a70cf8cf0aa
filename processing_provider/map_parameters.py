"""The parameters and outputs that the algorithms on layers, zones and species share."""

from __future__ import annotations

from typing import Any

from qgis.core import (
    QgsProcessing,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorDestination,
)

from ..engine.jobs import PIXEL_SIZE_RANGE_M
from ..engine.map_jobs import (
    CLASS_CODE_RANGE,
    FOLDS_RANGE,
    SCHEMES,
    ZONE_FEATURES,
    LabelledLayers,
    TopSource,
    ZoneTraining,
)
from ..i18n import tr
from . import parameters
from .parameters import MODEL_FILES, advanced, choice, number
from .request import Request


def layers() -> list[Any]:
    rasters = QgsProcessing.SourceType.TypeRaster
    return [
        QgsProcessingParameterMultipleLayers("LAYERS", tr("Layers"), rasters),
        parameters.pixel_size(),
    ]


def stacking(align: bool) -> list[Any]:
    return [
        advanced(number("RESOLUTION", tr("Pixel size to work at (m)"), PIXEL_SIZE_RANGE_M)),
        QgsProcessingParameterBoolean("ALIGN", tr("Align the other layers to the first"), align),
    ]


def class_field(layer: str) -> Any:
    return QgsProcessingParameterField("CLASS_FIELD", tr("Class field"), None, layer)


def labelled_layers(align: bool) -> list[Any]:
    return [
        *layers(),
        parameters.crowns("SAMPLES", tr("Samples")),
        class_field("SAMPLES"),
        *stacking(align),
        advanced(parameters.seed(LabelledLayers.seed)),
    ]


def read_labelled_layers(request: Request) -> LabelledLayers:
    return LabelledLayers(
        layers=request.rasters("LAYERS"),
        samples=request.vector("SAMPLES"),
        class_field=request.text("CLASS_FIELD") or "",
        resolution=request.optional_number("RESOLUTION"),
        align=request.flag("ALIGN"),
        seed=int(request.number("SEED")),
    )


def whole_number(name: str, label: str, limits: tuple[int, int], default: int | None = None) -> Any:
    kind = QgsProcessingParameterNumber.Type.Integer
    return advanced(
        QgsProcessingParameterNumber(name, label, kind, default, default is None, *limits)
    )


def folds() -> Any:
    return whole_number("FOLDS", tr("Spatial folds"), FOLDS_RANGE, ZoneTraining.folds)


def zone_training() -> list[Any]:
    return [
        *labelled_layers(align=False),
        choice("SCHEME", tr("Class scheme"), SCHEMES),
        choice("FEATURES", tr("Features"), ZONE_FEATURES),
        *(
            advanced(QgsProcessingParameterString(name, label, optional=True))
            for name, label in _class_labels().items()
        ),
        folds(),
    ]


def read_zone_training(request: Request) -> ZoneTraining:
    return ZoneTraining(
        data=read_labelled_layers(request),
        features=request.choice("FEATURES"),
        scheme=request.choice("SCHEME"),
        top_class=request.text("TOP_CLASS"),
        dead_class=request.text("DEAD_CLASS"),
        folds=int(request.number("FOLDS")),
    )


def _class_labels() -> dict[str, str]:
    return {"TOP_CLASS": tr("Class of the tree tops"), "DEAD_CLASS": tr("Class of the dead trunks")}


def top_source() -> list[Any]:
    return [
        QgsProcessingParameterRasterLayer("ZONES", tr("Zone map, or canopy height model")),
        QgsProcessingParameterRasterLayer("SCORE", tr("Tree-top score"), optional=True),
        *(whole_number(name, label, CLASS_CODE_RANGE) for name, label in _class_labels().items()),
    ]


def read_top_source(request: Request) -> TopSource:
    top, dead = (request.optional_number(name) for name in _class_labels())
    codes = (None if code is None else int(code) for code in (top, dead))
    return TopSource(request.raster("ZONES"), request.optional_raster("SCORE"), *codes)


def top_labels() -> dict[str, str]:
    """By the name of each of `TopSettings`."""
    return {
        "threshold": tr("Lowest tree-top score (0 goes by the zones)"),
        "peak_distance": tr("Least distance between tops (m)"),
        "min_area": tr("Smallest top (m²)"),
        "split_area": tr("Split tops larger than (m²)"),
        "dead_radius": tr("Smallest radius of a dead top (m)"),
        "dead_distance": tr("Least distance between dead tops (m)"),
        "merge_distance": tr("Least distance from a dead top to a living one (m)"),
        "min_height": tr("Height model: lowest tree (m)"),
        "window_base": tr("Height model: search radius at no height (m)"),
        "window_slope": tr("Height model: added radius per metre of height"),
    }


def trained_model() -> Any:
    return QgsProcessingParameterFile("MODEL", tr("Model"), fileFilter=MODEL_FILES)


def optional_raster_output(name: str, label: str, by_default: bool = True) -> Any:
    return QgsProcessingParameterRasterDestination(
        name, label, optional=True, createByDefault=by_default
    )


def table_output(name: str, label: str, optional: bool = True) -> Any:
    tables = QgsProcessing.SourceType.TypeVector
    return QgsProcessingParameterVectorDestination(name, label, tables, optional=optional)


def class_figures() -> dict[str, str]:
    return {
        "OVERALL_ACCURACY": tr("Overall accuracy"),
        "KAPPA": tr("Kappa"),
        "MACRO_F1": tr("Macro F1"),
        "BALANCED_ACCURACY": tr("Balanced accuracy"),
    }
