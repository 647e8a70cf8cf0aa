"""crownwise:stacklayers"""

from __future__ import annotations

from qgis.core import (
    QgsProcessingOutputString,
    QgsProcessingParameterEnum,
    QgsProcessingParameterRasterDestination,
)

from ...engine.map_jobs import INDICES, StackLayers
from ...i18n import tr
from .. import map_parameters
from ..base import JobAlgorithm
from ..request import Request


class StackLayersAlgorithm(JobAlgorithm):
    ID, GROUP = "stacklayers", "prepare"

    def displayName(self) -> str:
        return tr("Stack layers")

    def tags(self) -> list[str]:
        return tr("stack,merge,bands,ndvi,index").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Puts rasters on one grid, as one file with named bands, and adds vegetation indices. "
            "It covers the ground that all of them share, at the pixel size of the finest.\n"
            "Zones and species take loose layers too, so you need not stack them first."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            *map_parameters.layers(),
            QgsProcessingParameterEnum(
                "INDICES",
                tr("Indices to add"),
                list(INDICES),
                allowMultiple=True,
                optional=True,
                usesStaticStrings=True,
            ),
            *map_parameters.stacking(StackLayers.align),
            QgsProcessingParameterRasterDestination("OUTPUT", tr("Stack")),
        )
        self.addOutput(QgsProcessingOutputString("BANDS", tr("Bands")))

    def describe_job(self, request: Request) -> StackLayers:
        return StackLayers(
            layers=request.rasters("LAYERS"),
            indices=request.choices("INDICES"),
            resolution=request.optional_number("RESOLUTION"),
            align=request.flag("ALIGN"),
            output=request.output("OUTPUT"),
        )
