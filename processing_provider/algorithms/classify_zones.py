"""crownwise:classifyzones"""

from __future__ import annotations

from qgis.core import QgsProcessingOutputBoolean, QgsProcessingParameterRasterDestination

from ...engine.map_jobs import ClassifyZones
from ...i18n import tr
from .. import map_parameters, parameters
from ..base import JobAlgorithm
from ..request import Request


class ClassifyZonesAlgorithm(JobAlgorithm):
    ID, GROUP = "classifyzones", "zones"

    def displayName(self) -> str:
        return tr("Classify zones")

    def tags(self) -> list[str]:
        return tr("zones,random forest,classify,map,structure").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Maps the zones with a model from “Train a zone model”, and gives the ground area of "
            "each. Give the same kinds of layer as in training.\n"
            "The score says how likely each pixel is to be a tree top, and helps “Extract tree "
            "tops”."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            *map_parameters.layers(),
            map_parameters.trained_model(),
            parameters.scheduler(),
            QgsProcessingParameterRasterDestination("OUTPUT", tr("Zones")),
            map_parameters.optional_raster_output("SCORE", tr("Tree-top score")),
            map_parameters.table_output("AREAS", tr("Zone areas")),
        )
        self.add_figures(MAPPED_HA=tr("Mapped area (ha)"))
        self.addOutput(QgsProcessingOutputBoolean("HAS_TOPS", tr("One zone is the tree tops")))

    def describe_job(self, request: Request) -> ClassifyZones:
        return ClassifyZones(
            layers=request.rasters("LAYERS"),
            model=request.file("MODEL") or "",
            scheduler=request.text("SCHEDULER"),
            output=request.output("OUTPUT"),
            score=request.optional_output("SCORE"),
            areas=request.optional_output("AREAS"),
        )
