"""The shipped models of the modeler, under fixed ids and translated names."""

from __future__ import annotations

from pathlib import Path

from qgis.core import QgsProcessingModelAlgorithm
from qgis.PyQt.QtGui import QIcon

from ...i18n import tr
from ...resources import icon_path
from ..base import group_name


class Chain(QgsProcessingModelAlgorithm):
    GROUP: str

    def __init__(self) -> None:
        super().__init__()
        self.fromFile(str(Path(__file__).with_name(f"{self.GROUP}.model3")))

    def name(self) -> str:
        return f"{self.GROUP}chain"

    def group(self) -> str:
        return group_name(self.GROUP)

    def groupId(self) -> str:
        return self.GROUP

    def icon(self) -> QIcon:
        return QIcon(icon_path(self.GROUP))

    def tags(self) -> list[str]:
        return tr("model,chain,workflow,inventory").split(",")

    def summary(self) -> str:
        raise NotImplementedError

    def shortHelpString(self) -> str:
        file = f"processing_provider/chains/{self.GROUP}.model3"
        return (
            self.summary() + "\n" + tr("To adapt the chain, open {file} in the modeler.", file=file)
        )

    def createInstance(self) -> Chain:
        return type(self)()


class InventoryChain(Chain):
    GROUP = "inventory"

    def displayName(self) -> str:
        return tr("Align, detect and report")

    def summary(self) -> str:
        return tr(
            "Aligns season B to season A, detects the crowns in both, and writes the inventory."
        )


class ZonesChain(Chain):
    GROUP = "zones"

    def displayName(self) -> str:
        return tr("Map zones and count tops")

    def summary(self) -> str:
        return tr(
            "Learns the zones from your samples, maps them, finds the tops and writes the inventory."
        )


class SpeciesChain(Chain):
    GROUP = "species"

    def displayName(self) -> str:
        return tr("Detect crowns and name species")

    def summary(self) -> str:
        return tr(
            "Detects the crowns, learns the species from your samples, and writes the inventory."
        )


CHAINS = (InventoryChain, ZonesChain, SpeciesChain)
