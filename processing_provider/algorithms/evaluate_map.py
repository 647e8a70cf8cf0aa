"""crownwise:evaluatemap"""

from __future__ import annotations

from qgis.core import QgsProcessingParameterRasterLayer

from ...engine.map_jobs import EvaluateMap
from ...i18n import tr
from .. import map_parameters, parameters
from ..base import JobAlgorithm
from ..request import Request


class EvaluateMapAlgorithm(JobAlgorithm):
    ID, GROUP = "evaluatemap", "accuracy"

    def displayName(self) -> str:
        return tr("Evaluate a map")

    def tags(self) -> list[str]:
        return tr("accuracy,confusion matrix,kappa,zones,species").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Scores a zone or species map against labelled polygons or points, pixel by pixel. "
            "Classes may be names or codes. Use samples that the model was not trained on."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            QgsProcessingParameterRasterLayer("MAP", tr("Map")),
            parameters.crowns("REFERENCE", tr("Reference samples")),
            map_parameters.class_field("REFERENCE"),
            parameters.report(),
        )
        self.add_figures(**map_parameters.class_figures())

    def describe_job(self, request: Request) -> EvaluateMap:
        return EvaluateMap(
            map=request.raster("MAP"),
            reference=request.vector("REFERENCE"),
            class_field=request.text("CLASS_FIELD") or "",
            report=request.optional_output("REPORT"),
        )
