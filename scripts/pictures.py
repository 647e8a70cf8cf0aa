"""Walks through the dock in a real QGIS window and saves the manual's pictures: `qgis --code`."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import processing
import qgis.utils
from qgis.core import QgsProject
from qgis.PyQt.QtCore import QCoreApplication, Qt, QTimer
from qgis.PyQt.QtWidgets import QDockWidget

PICTURES = Path("docs/images")


def wait_while(is_busy: Callable[[], bool]) -> None:
    settled = time.monotonic() + 1
    while time.monotonic() < settled:
        QCoreApplication.processEvents()
        time.sleep(0.01)
        if is_busy():
            settled = time.monotonic() + 1


def save_report_picture(parameters: dict[str, Any]) -> None:
    report = processing.run(
        "crownwise:crownstatistics", {**parameters, "REPORT": "TEMPORARY_OUTPUT"}
    )
    with tempfile.TemporaryDirectory() as profile:
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--hide-scrollbars",
        ]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        flags += [f"--user-data-dir={profile}", f"--screenshot={PICTURES / 'report.png'}"]
        page = Path(report["REPORT"]).as_uri()
        subprocess.run(
            ["chromium", *flags, "--window-size=960,1000", page], check=True, capture_output=True
        )


def walk(iface: Any, dock: Any) -> None:
    def save(widget: Any, name: str) -> None:
        wait_while(lambda: dock.runner.is_busy)
        iface.messageBar().clearWidgets()
        iface.mapCanvas().setExtent(dock.inputs.seasons()[0].extent().scaled(0.6))
        iface.mapCanvas().refresh()
        wait_while(iface.mapCanvas().isDrawing)
        widget.grab().save(str(PICTURES / name), quality=85)

    window = iface.mainWindow()
    window.setGeometry(0, 0, 1280, 860)
    window.findChild(QDockWidget, "Browser").hide()
    iface.newProject()
    dock.toggleViewAction().trigger()
    window.resizeDocks([dock], [300], Qt.Orientation.Horizontal)
    dock.sample_button.click()
    save(window, "dock.jpg")
    save_report_picture(dock.results.statistics_parameters())

    dock.results.crowns.layer.setOpacity(0)
    dock.pages.setCurrentIndex(1)
    dock.zones.train_button.click()
    save(window, "zones.jpg")
    for layer in QgsProject.instance().layerTreeRoot().layerOrder()[:2]:
        layer.setOpacity(0)

    a, b = dock.inputs.seasons()
    outputs = dict.fromkeys(("OUTPUT", "TIE_POINTS"), "TEMPORARY_OUTPUT")
    processing.runAndLoadResults("crownwise:alignseasons", {"REFERENCE": a, "TARGET": b, **outputs})
    save(iface.mapCanvas(), "tie_points.jpg")
    QgsProject.instance().setDirty(False)


def main() -> None:
    try:
        walk(qgis.utils.iface, qgis.utils.plugins["crownwise"].dock)
    except Exception:  # QGIS would show it in a window that nobody sees
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


QTimer.singleShot(0, main)
