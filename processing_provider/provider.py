"""The `crownwise` provider."""

from __future__ import annotations

from pathlib import Path

from qgis.core import QgsApplication, QgsProcessingModelAlgorithm, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..engine.jobs import TABLE_FORMATS, VECTOR_FORMATS
from ..i18n import tr
from ..resources import icon_path
from .algorithms.align_seasons import AlignSeasonsAlgorithm
from .algorithms.compare_seasons import CompareSeasonsAlgorithm
from .algorithms.crown_statistics import CrownStatisticsAlgorithm
from .algorithms.describe_model import DescribeModelAlgorithm
from .algorithms.detect_crowns import DetectCrownsAlgorithm
from .algorithms.evaluate_crowns import EvaluateCrownsAlgorithm
from .algorithms.prune_detector import PruneDetectorAlgorithm
from .algorithms.sample_survey import SampleSurveyAlgorithm
from .algorithms.setup_engine import SetupEngineAlgorithm
from .algorithms.train_detector import TrainDetectorAlgorithm
from .base import group_name
from .interpreter import PYTHON_SETTING

ALGORITHMS = (
    SetupEngineAlgorithm,
    SampleSurveyAlgorithm,
    AlignSeasonsAlgorithm,
    DetectCrownsAlgorithm,
    TrainDetectorAlgorithm,
    PruneDetectorAlgorithm,
    CompareSeasonsAlgorithm,
    DescribeModelAlgorithm,
    CrownStatisticsAlgorithm,
    EvaluateCrownsAlgorithm,
)
CHAINS = Path(__file__).parent / "chains"


class InventoryChain(QgsProcessingModelAlgorithm):
    """The shipped model of the modeler, under a fixed id and a translated name."""

    def __init__(self) -> None:
        super().__init__()
        self.fromFile(str(CHAINS / "inventory.model3"))

    def name(self) -> str:
        return "inventorychain"

    def displayName(self) -> str:
        return tr("Align, detect and report")

    def group(self) -> str:
        return group_name(self.groupId())

    def groupId(self) -> str:
        return "inventory"

    def icon(self) -> QIcon:
        return QIcon(icon_path("inventory"))

    def tags(self) -> list[str]:
        return tr("model,chain,workflow,inventory").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Aligns season B to season A, detects the crowns in both, and writes the inventory. "
            "To adapt the chain, open processing_provider/chains/inventory.model3 in the modeler."
        )

    def createInstance(self) -> InventoryChain:
        return InventoryChain()


class CrownwiseProvider(QgsProcessingProvider):
    def register(self) -> None:
        QgsApplication.processingRegistry().addProvider(self)
        self.refreshAlgorithms()  # Only now can the chain find its steps.

    def id(self) -> str:
        return "crownwise"

    def name(self) -> str:
        return "Crownwise"

    def icon(self) -> QIcon:
        return QIcon(icon_path("crownwise"))

    def load(self) -> bool:
        from processing.core.ProcessingConfig import ProcessingConfig, Setting

        ProcessingConfig.settingIcons[self.name()] = self.icon()
        label = tr("Python interpreter (leave empty to choose automatically)")
        setting = Setting(self.name(), PYTHON_SETTING, label, "", valuetype=Setting.FILE)
        ProcessingConfig.addSetting(setting)
        setting.read()
        self.refreshAlgorithms()
        return True

    def unload(self) -> None:
        from processing.core.ProcessingConfig import ProcessingConfig

        if PYTHON_SETTING in ProcessingConfig.settings:
            ProcessingConfig.removeSetting(PYTHON_SETTING)

    def loadAlgorithms(self) -> None:
        for algorithm in ALGORITHMS:
            self.addAlgorithm(algorithm())
        if QgsApplication.processingRegistry().providerById(self.id()):
            self.addAlgorithm(InventoryChain())

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return list(VECTOR_FORMATS) + list(TABLE_FORMATS)

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["tif", "tiff"]

    def supportsNonFileBasedOutput(self) -> bool:
        return False
