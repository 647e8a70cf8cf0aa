"""crownwise:crownstatistics"""

from __future__ import annotations

from qgis.core import (
    QgsProcessingParameterRasterLayer,
)

from ...engine.jobs import CLASS_WIDTH_RANGE_M, CrownStatistics
from ...i18n import tr
from ..base import JobAlgorithm
from ..parameters import (
    ANY_GEOMETRY,
    POLYGONS,
    advanced,
    crowns,
    field,
    number,
    optional_layer_output,
    optional_polygons,
    report,
)
from ..request import Request


class CrownStatisticsAlgorithm(JobAlgorithm):
    ID, GROUP = "crownstatistics", "inventory"

    def displayName(self) -> str:
        return tr("Crown statistics")

    def tags(self) -> list[str]:
        return tr("inventory,stand,density,cover,width,height,report").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Measures each crown and sums up each stand: trees, stems per hectare, canopy cover and "
            "crown widths. The report is one file that you can send on.\n"
            "It takes detected or drawn crowns. Detected ones remember the ground that was surveyed; "
            "for drawn ones, give stands or the surveyed area.\n"
            "With a canopy height model, a tree's height is the highest cell under its crown.\n"
            "A zone map adds each crown's zone and each stand's zone shares, a species field adds the "
            "species mix, and two seasons add each crown's change in greenness."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            crowns("CROWNS", tr("Crowns")),
            optional_polygons("STANDS", tr("Stands")),
            field("STAND_FIELD", tr("Field that names the stands"), "STANDS"),
            QgsProcessingParameterRasterLayer("CHM", tr("Canopy height model"), optional=True),
            QgsProcessingParameterRasterLayer("ZONES", tr("Zone map"), optional=True),
            QgsProcessingParameterRasterLayer(
                "SEASON_A", tr("Season A, for greenness"), optional=True
            ),
            QgsProcessingParameterRasterLayer(
                "SEASON_B", tr("Season B, for greenness"), optional=True
            ),
            advanced(optional_polygons("SURVEYED", tr("Surveyed area"))),
            advanced(
                number(
                    "CLASS_WIDTH",
                    tr("Step of the width classes (m)"),
                    CLASS_WIDTH_RANGE_M,
                    CrownStatistics.class_width,
                )
            ),
            optional_layer_output("OUTPUT", tr("Trees"), ANY_GEOMETRY),
            optional_layer_output("OUTPUT_STANDS", tr("Stand table"), POLYGONS),
            report(),
        )
        self.add_figures(
            COUNT=tr("Number of trees"),
            MEAN_WIDTH=tr("Mean crown width (m)"),
            STEMS_PER_HA=tr("Stems per hectare"),
            CANOPY_COVER=tr("Canopy cover (%)"),
            SURVEYED_HA=tr("Surveyed area (ha)"),
        )

    def describe_job(self, request: Request) -> CrownStatistics:
        return CrownStatistics(
            crowns=request.vector("CROWNS"),
            stands=request.optional_vector("STANDS"),
            stand_field=request.text("STAND_FIELD"),
            surveyed=request.optional_vector("SURVEYED"),
            chm=request.optional_raster("CHM"),
            zones=request.optional_raster("ZONES"),
            season_a=request.optional_raster("SEASON_A"),
            season_b=request.optional_raster("SEASON_B"),
            class_width=request.number("CLASS_WIDTH"),
            output=request.optional_output(
                "OUTPUT", "trees" if request.has_points("CROWNS") else "crowns"
            ),
            output_stands=request.optional_output("OUTPUT_STANDS", "stands"),
            report=request.optional_output("REPORT"),
        )
