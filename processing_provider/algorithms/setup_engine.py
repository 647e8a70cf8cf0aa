"""crownwise:setupengine"""

from __future__ import annotations

from typing import Any

from qgis.core import QgsProcessingOutputString, QgsProcessingParameterBoolean

from ...i18n import tr
from ..base import CrownwiseAlgorithm
from ..installer import install_engine, qgis_proxy
from ..interpreter import chosen_python
from ..request import Parameters


class SetupEngineAlgorithm(CrownwiseAlgorithm):
    ID, GROUP = "setupengine", "setup"

    def displayName(self) -> str:
        return tr("Set up the engine")

    def tags(self) -> list[str]:
        return tr("install,setup,dependencies,gpu").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Downloads the libraries that Crownwise needs (about 200 MB) into a private folder in "
            "your QGIS profile, and tests them. Run it once.\n"
            "QGIS's own Python is not changed, and if set-up fails, an engine that worked before "
            "goes on working. GPU support and training each add several gigabytes."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            QgsProcessingParameterBoolean("GPU", tr("Support an NVIDIA graphics card"), False),
            QgsProcessingParameterBoolean("TRAINING", tr("Support training"), False),
        )
        self.addOutput(QgsProcessingOutputString("PYTHON", tr("The engine's Python interpreter")))

    def prepareAlgorithm(self, _parameters: Parameters, _context: Any, _feedback: Any) -> bool:
        self._proxy = qgis_proxy()
        return True

    def processAlgorithm(self, parameters: Parameters, context: Any, feedback: Any) -> Parameters:
        gpu, training = (
            self.parameterAsBoolean(parameters, name, context) for name in ("GPU", "TRAINING")
        )
        python = install_engine(gpu, training, self._proxy, feedback)
        if chosen_python():
            feedback.pushWarning(
                tr("To use this engine, clear the Python interpreter in the Processing settings.")
            )
        feedback.setProgress(100)
        return {"PYTHON": str(python)}
