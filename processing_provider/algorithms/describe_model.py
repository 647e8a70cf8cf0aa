"""crownwise:describemodel"""

from __future__ import annotations

from qgis.core import QgsProcessingOutputString

from ...engine.jobs import DescribeModel
from ...i18n import tr
from .. import parameters
from ..base import JobAlgorithm
from ..request import Request


class DescribeModelAlgorithm(JobAlgorithm):
    ID, GROUP = "describemodel", "crowns"

    def displayName(self) -> str:
        return tr("Describe a model")

    def tags(self) -> list[str]:
        return tr("model,card,onnx,credits").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Shows a model's card: the imagery it is made for, what it learnt from and how well it did."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(parameters.model(), parameters.quality(), parameters.model_resolution())
        self.addOutput(QgsProcessingOutputString("NAME", tr("Name")))
        self.add_figures(
            RESOLUTION=tr("Pixel size (m)"),
            SEASONS=tr("Most seasons"),
            THRESHOLD=tr("The model's own lowest confidence"),
        )
        self.addOutput(QgsProcessingOutputString("CARD", tr("The whole card, as JSON")))

    def describe_job(self, request: Request) -> DescribeModel:
        return DescribeModel(
            request.file("MODEL"),
            request.optional_number("MODEL_RESOLUTION"),
            request.choice("QUALITY"),
        )
