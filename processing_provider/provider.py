"""The `crownwise` provider."""

from __future__ import annotations

from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..engine.jobs import TABLE_FORMATS, VECTOR_FORMATS
from ..i18n import tr
from ..resources import icon_path
from .algorithms.ablate_zones import AblateZonesAlgorithm
from .algorithms.align_seasons import AlignSeasonsAlgorithm
from .algorithms.canopy_height import CanopyHeightAlgorithm
from .algorithms.classify_zones import ClassifyZonesAlgorithm
from .algorithms.compare_seasons import CompareSeasonsAlgorithm
from .algorithms.crown_statistics import CrownStatisticsAlgorithm
from .algorithms.describe_model import DescribeModelAlgorithm
from .algorithms.detect_crowns import DetectCrownsAlgorithm
from .algorithms.evaluate_counts import EvaluateCountsAlgorithm
from .algorithms.evaluate_crowns import EvaluateCrownsAlgorithm
from .algorithms.evaluate_map import EvaluateMapAlgorithm
from .algorithms.extract_tree_tops import ExtractTreeTopsAlgorithm
from .algorithms.map_species import MapSpeciesAlgorithm
from .algorithms.prune_detector import PruneDetectorAlgorithm
from .algorithms.sample_survey import SampleSurveyAlgorithm
from .algorithms.setup_engine import SetupEngineAlgorithm
from .algorithms.stack_layers import StackLayersAlgorithm
from .algorithms.train_detector import TrainDetectorAlgorithm
from .algorithms.train_species import TrainSpeciesAlgorithm
from .algorithms.train_zones import TrainZonesAlgorithm
from .algorithms.tune_tree_tops import TuneTreeTopsAlgorithm
from .chains import CHAINS
from .interpreter import PYTHON_SETTING

ALGORITHMS = (
    SetupEngineAlgorithm,
    SampleSurveyAlgorithm,
    AlignSeasonsAlgorithm,
    CanopyHeightAlgorithm,
    StackLayersAlgorithm,
    DetectCrownsAlgorithm,
    TrainDetectorAlgorithm,
    PruneDetectorAlgorithm,
    CompareSeasonsAlgorithm,
    DescribeModelAlgorithm,
    TrainZonesAlgorithm,
    ClassifyZonesAlgorithm,
    ExtractTreeTopsAlgorithm,
    TuneTreeTopsAlgorithm,
    AblateZonesAlgorithm,
    TrainSpeciesAlgorithm,
    MapSpeciesAlgorithm,
    CrownStatisticsAlgorithm,
    EvaluateCrownsAlgorithm,
    EvaluateCountsAlgorithm,
    EvaluateMapAlgorithm,
)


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
            for chain in CHAINS:
                self.addAlgorithm(chain())

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return list(VECTOR_FORMATS) + list(TABLE_FORMATS)

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["tif", "tiff"]

    def supportsNonFileBasedOutput(self) -> bool:
        return False
