"""crownwise:samplesurvey"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import (
    QgsProcessingOutputRasterLayer,
    QgsProcessingOutputVectorLayer,
    QgsProcessingParameterFolderDestination,
)

from ...engine.jobs import SAMPLE_FILES, SampleSurvey
from ...i18n import tr
from ..base import JobAlgorithm
from ..parameters import seed
from ..request import Parameters, Request

LAYERS = ("season_a", "season_b", "multispectral", "thermal", "chm", "crowns", "zones", "stands")


class SampleSurveyAlgorithm(JobAlgorithm):
    ID, GROUP = "samplesurvey", "setup"

    def displayName(self) -> str:
        return tr("Make a sample survey")

    def tags(self) -> list[str]:
        return tr("sample,demo,example,simulated").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Writes a simulated survey of about one hectare to try Crownwise on: two seasons, "
            "multispectral, thermal and height rasters, and the true crowns, zones and stands.\n"
            "It shows no real forest. The same seed always gives the same survey."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            seed(SampleSurvey.seed),
            QgsProcessingParameterFolderDestination("OUTPUT", tr("Folder")),
        )
        self.add_figures(COUNT=tr("Number of trees"))
        self.addOutput(QgsProcessingOutputRasterLayer("SEASON_A", tr("Season A")))
        self.addOutput(QgsProcessingOutputRasterLayer("SEASON_B", tr("Season B")))
        self.addOutput(QgsProcessingOutputRasterLayer("MULTISPECTRAL", tr("Multispectral")))
        self.addOutput(QgsProcessingOutputRasterLayer("THERMAL", tr("Thermal")))
        self.addOutput(QgsProcessingOutputRasterLayer("CHM", tr("Canopy height model")))
        self.addOutput(QgsProcessingOutputVectorLayer("CROWNS", tr("Crowns")))
        self.addOutput(QgsProcessingOutputVectorLayer("ZONES", tr("Zone samples")))
        self.addOutput(QgsProcessingOutputVectorLayer("STANDS", tr("Stands")))

    def describe_job(self, request: Request) -> SampleSurvey:
        return SampleSurvey(request.output("OUTPUT"), int(request.number("SEED")))

    def processAlgorithm(self, parameters: Parameters, context: Any, feedback: Any) -> Parameters:
        results = super().processAlgorithm(parameters, context, feedback)
        return {
            **results,
            **{name.upper(): str(Path(results["OUTPUT"]) / SAMPLE_FILES[name]) for name in LAYERS},
        }
