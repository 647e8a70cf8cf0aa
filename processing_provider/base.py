"""What all algorithms share."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingAlgorithm, QgsProcessingOutputNumber, QgsProcessingUtils
from qgis.PyQt.QtGui import QIcon

from ..i18n import tr
from ..resources import icon_path
from .launcher import run_job
from .request import Parameters, Request, Snapshots, take_snapshots


def group_name(group_id: str) -> str:
    names = {
        "setup": tr("Set-up"),
        "prepare": tr("Prepare"),
        "crowns": tr("Crowns"),
        "zones": tr("Zones"),
        "species": tr("Species"),
        "inventory": tr("Inventory"),
        "accuracy": tr("Accuracy"),
    }
    return names[group_id]


class CrownwiseAlgorithm(QgsProcessingAlgorithm):
    ID: str
    GROUP: str

    def name(self) -> str:
        return self.ID

    def groupId(self) -> str:
        return self.GROUP

    def group(self) -> str:
        return group_name(self.GROUP)

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        return icon_path(self.GROUP)

    def createInstance(self) -> CrownwiseAlgorithm:
        return type(self)()

    def add_parameters(self, *parameters: Any) -> None:
        for parameter in parameters:
            self.addParameter(parameter)

    def add_figures(self, **labels: str) -> None:
        for name, label in labels.items():
            self.addOutput(QgsProcessingOutputNumber(name, label))


class JobAlgorithm(CrownwiseAlgorithm):
    """Describes a job, and returns the job's files and figures as its outputs."""

    snapshots: Snapshots

    def describe_job(self, request: Request) -> object:
        raise NotImplementedError

    def prepareAlgorithm(self, parameters: Parameters, context: Any, _feedback: Any) -> bool:
        self.snapshots = take_snapshots(self, parameters, context)
        return True

    def processAlgorithm(self, parameters: Parameters, context: Any, feedback: Any) -> Parameters:
        with tempfile.TemporaryDirectory(dir=QgsProcessingUtils.tempFolder()) as scratch:
            try:
                request = Request(self, parameters, context, feedback, Path(scratch))
                job = self.describe_job(request)
            finally:
                self.snapshots = {}  # They hold the layers' files open.
            figures = run_job(job, feedback)
        feedback.setProgress(100)
        names = [output.name() for output in self.outputDefinitions()]
        return {
            **{name: figures[name.lower()] for name in names if name.lower() in figures},
            **request.destinations,
        }
