"""crownwise:canopyheight"""

from __future__ import annotations

from qgis.core import QgsProcessingParameterRasterDestination, QgsProcessingParameterRasterLayer

from ...engine.map_jobs import CanopyHeight
from ...i18n import tr
from ..base import JobAlgorithm
from ..request import Request


class CanopyHeightAlgorithm(JobAlgorithm):
    ID, GROUP = "canopyheight", "prepare"

    def displayName(self) -> str:
        return tr("Canopy height")

    def tags(self) -> list[str]:
        return tr("chm,dsm,dtm,dem,height").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Subtracts the terrain from the surface, giving the height of the canopy in metres. The "
            "two may have different pixels and coordinate systems.\n"
            "Where either has no data, so has the result. Heights below the ground become 0."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            QgsProcessingParameterRasterLayer("DSM", tr("Surface model (DSM)")),
            QgsProcessingParameterRasterLayer("DTM", tr("Terrain model (DTM)")),
            QgsProcessingParameterRasterDestination("OUTPUT", tr("Canopy height model")),
        )
        self.add_figures(MAX_HEIGHT=tr("Greatest height (m)"))

    def describe_job(self, request: Request) -> CanopyHeight:
        return CanopyHeight(request.raster("DSM"), request.raster("DTM"), request.output("OUTPUT"))
