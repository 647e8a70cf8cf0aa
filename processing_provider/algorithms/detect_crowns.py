"""crownwise:detectcrowns"""

from __future__ import annotations

from qgis.core import (
    QgsProcessingParameterBoolean,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterVectorDestination,
)

from ...engine.jobs import CROWN_WIDTH_RANGE_M, GEOMETRIES, MIN_CONFIDENCE, DetectCrowns
from ...i18n import tr
from .. import parameters
from ..base import JobAlgorithm
from ..interpreter import checkpoint_folder
from ..parameters import advanced, choice, number
from ..request import Request


class DetectCrownsAlgorithm(JobAlgorithm):
    ID, GROUP = "detectcrowns", "crowns"

    def displayName(self) -> str:
        return tr("Detect crowns")

    def tags(self) -> list[str]:
        return tr("tree,crown,count,width,drone,orthomosaic,forest").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Finds the tree crowns in a colour orthomosaic and measures their widths in metres.\n"
            "Season A sets the area and the position of the crowns, so use your best leaf-on "
            "flight. A second flight of the same forest is optional, and is aligned for you.\n"
            "Raise the confidence for fewer false trees, or lower it to miss fewer. If big crowns "
            "come out in pieces or small ones in clumps, give the typical crown width.\n"
            "Crowns cut by the edge of the imagery are marked on_edge."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            QgsProcessingParameterRasterLayer("SEASON_A", tr("Season A")),
            QgsProcessingParameterRasterLayer("SEASON_B", tr("Season B"), optional=True),
            *parameters.area(),
            parameters.model(),
            parameters.quality(),
            number(
                "CONFIDENCE",
                tr("Lowest confidence (leave empty for the model's own)"),
                (MIN_CONFIDENCE, 1),
            ),
            number("CROWN_WIDTH", tr("Typical crown width (m)"), CROWN_WIDTH_RANGE_M),
            choice("GEOMETRY", tr("Draw each tree as"), GEOMETRIES),
            advanced(
                QgsProcessingParameterBoolean(
                    "ALIGN", tr("Align season B to season A"), DetectCrowns.align
                )
            ),
            parameters.max_shift(),
            *parameters.season_bands(),
            parameters.infrared(),
            parameters.model_resolution(),
            parameters.pixel_size(),
            parameters.device(),
            parameters.scheduler(),
            QgsProcessingParameterVectorDestination("OUTPUT", tr("Crowns")),
        )
        self.add_figures(
            COUNT=tr("Number of trees"),
            MEAN_WIDTH=tr("Mean crown width (m)"),
            SURVEYED_HA=tr("Surveyed area (ha)"),
            MODEL_THRESHOLD=tr("The model's own lowest confidence"),
        )

    def describe_job(self, request: Request) -> DetectCrowns:
        geometry = request.choice("GEOMETRY")
        return DetectCrowns(
            season_a=request.raster("SEASON_A"),
            season_b=request.optional_raster("SEASON_B"),
            output=request.output("OUTPUT", "trees" if geometry == "point" else "crowns"),
            model=request.file("MODEL"),
            model_resolution=request.optional_number("MODEL_RESOLUTION"),
            nir=request.optional_raster("NIR"),
            area=request.optional_vector("AREA"),
            extent=request.extent(),
            confidence=request.optional_number("CONFIDENCE"),
            crown_width=request.optional_number("CROWN_WIDTH"),
            geometry=geometry,
            device=request.choice("DEVICE"),
            align=request.flag("ALIGN"),
            max_shift=request.number("MAX_SHIFT"),
            quality=request.choice("QUALITY"),
            scheduler=request.text("SCHEDULER"),
            checkpoints=checkpoint_folder(),
        )
