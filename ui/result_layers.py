"""Where the dock keeps its results, and how they enter the project."""

from __future__ import annotations

from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from qgis.core import QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtGui import QDesktopServices

from ..i18n import tr
from ..processing_provider.interpreter import data_folder
from ..resources import style_path
from .runner import Results
from .shown_crowns import HECTARES, THRESHOLD, measure_on_edit

IS_PREVIEW, KIND = "crownwise/preview", "crownwise/result"


def results_folder() -> Path:
    """Never a temporary folder: a saved project must find its crowns again."""
    home = QgsProject.instance().homePath()
    return Path(home) / "crownwise" if home else data_folder() / "results"


def new_result_path(name: str, extension: str) -> str:
    stem = f"{name}_{datetime.now():%Y%m%d_%H%M%S}"
    paths = (results_folder() / f"{stem}{f'_{n}' if n > 1 else ''}{extension}" for n in count(1))
    return str(next(path for path in paths if not path.exists()))


def add_on_top(layer: Any, is_visible: bool = True) -> Any:
    project = QgsProject.instance()
    project.addMapLayer(layer, False)
    node = project.layerTreeRoot().insertLayer(0, layer)
    node.setItemVisibilityChecked(is_visible)
    node.setExpanded(False)
    return layer


def add_newest(layer: Any, kind: str) -> None:
    """It hides the earlier results of its kind."""
    for node in QgsProject.instance().layerTreeRoot().findLayers():
        if node.layer() is not None and node.layer().customProperty(KIND) == kind:
            node.setItemVisibilityChecked(False)
    layer.setCustomProperty(KIND, kind)
    add_on_top(layer)


def open_report(results: Results) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(results["REPORT"]))


def add_crowns(results: Results, threshold: float, is_preview: bool) -> Any:
    """A new result replaces a preview, and hides earlier results."""
    project = QgsProject.instance()
    for node in project.layerTreeRoot().findLayers():
        earlier = node.layer()
        if earlier is not None and earlier.customProperty(HECTARES) is not None:
            node.setItemVisibilityChecked(False)
            if is_preview_layer(earlier) and not earlier.isEditable():
                project.removeMapLayer(earlier.id())
    layer = QgsVectorLayer(
        results["OUTPUT"], tr("Crowns (preview)") if is_preview else tr("Crowns")
    )
    layer.setCustomProperty(HECTARES, results["SURVEYED_HA"])
    layer.setCustomProperty(THRESHOLD, threshold)
    if is_preview:
        layer.setCustomProperty(IS_PREVIEW, 1)
    measure_on_edit(layer)
    return add_on_top(layer)


def add_sample(results: Results) -> dict[str, Any]:
    """The sample's layers, by name."""
    stands = QgsVectorLayer(results["STANDS"], tr("Stands (simulated)"))
    stands.loadNamedStyle(style_path("stands"))
    return {
        "multispectral": add_on_top(
            QgsRasterLayer(results["MULTISPECTRAL"], tr("Multispectral (simulated)")), False
        ),
        "thermal": add_on_top(QgsRasterLayer(results["THERMAL"], tr("Thermal (simulated)")), False),
        "zones": add_on_top(
            QgsVectorLayer(results["ZONES"], tr("Zone samples (simulated)")), False
        ),
        "trees": add_on_top(
            QgsVectorLayer(results["CROWNS"], tr("Known trees (simulated)")), False
        ),
        "chm": add_on_top(QgsRasterLayer(results["CHM"], tr("Heights (simulated)")), False),
        "stands": add_on_top(stands, False),
        "season_b": add_on_top(QgsRasterLayer(results["SEASON_B"], tr("Autumn (simulated)"))),
        "season_a": add_on_top(QgsRasterLayer(results["SEASON_A"], tr("Summer (simulated)"))),
    }


def is_preview_layer(layer: Any) -> bool:
    return bool(layer.customProperty(IS_PREVIEW))


def zoom_to(canvas: Any, layer: Any) -> None:
    canvas.setExtent(canvas.mapSettings().layerExtentToOutputExtent(layer, layer.extent()))
    canvas.refresh()
