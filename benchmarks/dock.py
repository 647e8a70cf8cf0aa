"""Prints the seconds from a click on Detect crowns to the crowns on the map: `IMAGE`."""

from __future__ import annotations

import os
import sys
import time
from types import SimpleNamespace

from qgis.core import QgsApplication, QgsProject, QgsRasterLayer
from qgis.gui import QgsMapCanvas, QgsMessageBar

from ..processing_provider.provider import CrownwiseProvider
from ..ui.dock import CrownwiseDock
from .large_scenes import FOLDER


def main() -> None:
    application = QgsApplication([], True)
    application.initQgis()
    sys.path.append(os.path.join(application.pkgDataPath(), "python", "plugins"))
    provider, canvas, bar = CrownwiseProvider(), QgsMapCanvas(), QgsMessageBar()
    provider.register()
    dock = CrownwiseDock(SimpleNamespace(mapCanvas=lambda: canvas, messageBar=lambda: bar))
    QgsProject.instance().setPresetHomePath(str(FOLDER))
    QgsProject.instance().addMapLayer(QgsRasterLayer(sys.argv[1]))
    started = time.perf_counter()
    dock.run_button.click()
    while dock.runner.is_busy:
        application.processEvents()
        time.sleep(0.01)
    print(time.perf_counter() - started, flush=True)
    os._exit(0 if dock.results.crowns else 1)


if __name__ == "__main__":
    main()
