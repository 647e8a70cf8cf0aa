"""The parameters and outputs that training and pruning share."""

from __future__ import annotations

from typing import Any

from qgis.core import (
    QgsProcessingParameterBoolean,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFile,
    QgsProcessingParameterRasterLayer,
)

from ..engine.jobs import CROWN_WIDTH_RANGE_M, MINUTES_RANGE, TrainDetector, TrainingData
from ..i18n import tr
from . import parameters
from .interpreter import checkpoint_folder
from .parameters import POINTS, POLYGONS, advanced, field, number
from .request import Request


def training_data() -> list[Any]:
    folder, radii = (
        QgsProcessingParameterFile.Behavior.Folder,
        (CROWN_WIDTH_RANGE_M[0] / 2, CROWN_WIDTH_RANGE_M[1] / 2),
    )
    return [
        QgsProcessingParameterRasterLayer("SEASON_A", tr("Season A"), optional=True),
        QgsProcessingParameterRasterLayer("SEASON_B", tr("Season B"), optional=True),
        QgsProcessingParameterFeatureSource(
            "CROWNS", tr("Crowns"), [POLYGONS, POINTS], optional=True
        ),
        parameters.optional_polygons("AREA", tr("Ground on which every tree is labelled")),
        advanced(parameters.extent()),
        field("CLASS_FIELD", tr("Class field"), "CROWNS"),
        advanced(field("RADIUS_FIELD", tr("Field with the crown radius of points (m)"), "CROWNS")),
        advanced(number("RADIUS", tr("Crown radius of points (m)"), radii)),
        parameters.infrared(),
        advanced(
            QgsProcessingParameterBoolean(
                "ALIGN", tr("Align season B to season A"), TrainingData.align
            )
        ),
        *parameters.season_bands(),
        QgsProcessingParameterFile(
            "DATASET", tr("Or a folder of labelled images"), folder, optional=True
        ),
        parameters.pixel_size(),
        number("MINUTES", tr("Minutes to train"), MINUTES_RANGE, TrainDetector.minutes),
        advanced(parameters.seed(TrainDetector.seed)),
    ]


def training_figures() -> dict[str, str]:
    return {
        "F1": tr("F1 on the test blocks"),
        "F1_BEFORE": tr("F1 before"),
        "AP50": tr("AP50 on the test blocks"),
        "AP50_BEFORE": tr("AP50 before"),
        "PARAMETERS": tr("Number of parameters"),
        "PARAMETERS_BEFORE": tr("Number of parameters before"),
    }


def training_settings(request: Request) -> dict[str, Any]:
    data = TrainingData(
        season_a=request.optional_raster("SEASON_A"),
        season_b=request.optional_raster("SEASON_B"),
        nir=request.optional_raster("NIR"),
        crowns=request.optional_vector("CROWNS"),
        class_field=request.text("CLASS_FIELD"),
        radius_field=request.text("RADIUS_FIELD"),
        radius=request.optional_number("RADIUS"),
        area=request.optional_vector("AREA"),
        extent=request.extent(),
        align=request.flag("ALIGN"),
        dataset=request.file("DATASET"),
        pixel_size=request.optional_number("PIXEL_SIZE"),
    )
    return {
        "data": data,
        "minutes": request.number("MINUTES"),
        "seed": int(request.number("SEED")),
        "checkpoints": checkpoint_folder(),
        "report": request.optional_output("REPORT"),
    }
