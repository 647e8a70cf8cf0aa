"""crownwise:compareseasons"""

from __future__ import annotations

from qgis.core import (
    QgsProcessing,
    QgsProcessingOutputString,
    QgsProcessingParameterMultipleLayers,
)

from ...engine.jobs import CompareSeasons
from ...i18n import tr
from .. import parameters
from ..base import JobAlgorithm
from ..map_parameters import table_output
from ..request import Request


class CompareSeasonsAlgorithm(JobAlgorithm):
    ID, GROUP = "compareseasons", "crowns"

    def displayName(self) -> str:
        return tr("Compare seasons")

    def tags(self) -> list[str]:
        return tr("season,compare,rank,flight,date").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Tells you when to fly: it detects crowns in each season and in each pair of seasons, "
            "and ranks them against your reference crowns.\n"
            "Put first the season that the crowns were drawn on. The others are aligned to it."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        kinds = QgsProcessing.SourceType
        self.add_parameters(
            QgsProcessingParameterMultipleLayers("SEASONS", tr("Seasons"), kinds.TypeRaster),
            parameters.crowns("CROWNS", tr("Reference crowns")),
            parameters.optional_polygons("AREA", tr("Ground on which every tree is labelled")),
            parameters.model(),
            table_output("OUTPUT", tr("Ranking"), optional=False),
            parameters.report(),
        )
        self.addOutput(QgsProcessingOutputString("BEST", tr("The best season or pair")))
        self.add_figures(F1="F1")

    def describe_job(self, request: Request) -> CompareSeasons:
        return CompareSeasons(
            seasons=request.rasters("SEASONS"),
            crowns=request.vector("CROWNS"),
            area=request.optional_vector("AREA"),
            model=request.file("MODEL"),
            output=request.output("OUTPUT"),
            report=request.optional_output("REPORT"),
        )
