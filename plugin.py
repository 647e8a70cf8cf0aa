"""Loads and unloads Crownwise in QGIS."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QCoreApplication, Qt
from qgis.PyQt.QtGui import QIcon

from .i18n import load_translator
from .processing_provider.provider import CrownwiseProvider
from .resources import icon_path


class CrownwisePlugin:
    def __init__(self, iface: Any) -> None:
        self.iface = iface
        self.provider: Any = None
        self.dock: Any = None
        self.translator = load_translator()
        if self.translator:
            QCoreApplication.installTranslator(self.translator)

    def initProcessing(self) -> None:
        if self.provider is None:
            self.provider = CrownwiseProvider()
            self.provider.register()

    def initGui(self) -> None:
        from .ui.dock import CrownwiseDock  # qgis_process has no use for widgets

        self.initProcessing()
        self.dock = CrownwiseDock(self.iface)
        self.iface.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        self.dock.hide()
        action = self.dock.toggleViewAction()
        action.setIcon(QIcon(icon_path("crownwise")))
        self.iface.addToolBarIcon(action)
        self.iface.addPluginToMenu("Crownwise", action)

    def unload(self) -> None:
        if self.dock is not None:
            self.dock.shut_down()
            self.iface.removeToolBarIcon(self.dock.toggleViewAction())
            self.iface.removePluginMenu("Crownwise", self.dock.toggleViewAction())
            self.iface.removeDockWidget(self.dock)
            self.dock.setParent(None)
            self.dock.deleteLater()
        if self.provider is not None:
            QgsApplication.processingRegistry().removeProvider(self.provider)
        if self.translator:
            QCoreApplication.removeTranslator(self.translator)
        self.dock = self.provider = None
