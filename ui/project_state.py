"""Keeps the dock's choices in the QGIS project."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsProject
from qgis.gui import QgsFieldComboBox, QgsFileWidget, QgsMapLayerComboBox
from qgis.PyQt.QtWidgets import QCheckBox, QComboBox

from .layer_list import LayerList

SCOPE = "crownwise"


def store(name: str, value: str) -> None:
    QgsProject.instance().writeEntry(SCOPE, name, value)


def stored(name: str) -> str | None:
    value, found = QgsProject.instance().readEntry(SCOPE, name)
    return str(value) if found else None


def widget_text(widget: Any) -> str:
    if isinstance(widget, QgsMapLayerComboBox):
        return "" if widget.currentLayer() is None else str(widget.currentLayer().id())
    if isinstance(widget, LayerList):
        return "\n".join(widget.ticked())
    if isinstance(widget, QgsFieldComboBox):
        return str(widget.currentField())
    if isinstance(widget, QComboBox):
        return str(widget.currentData())
    if isinstance(widget, QgsFileWidget):
        return str(QgsProject.instance().writePath(widget.filePath()))
    return str(widget.isChecked() if isinstance(widget, QCheckBox) else widget.value())


def set_widget_text(widget: Any, text: str) -> None:
    if isinstance(widget, QgsMapLayerComboBox):
        layer = QgsProject.instance().mapLayer(text)
        if layer is not None or widget.allowEmptyLayer():
            widget.setLayer(layer)
    elif isinstance(widget, LayerList):
        widget.tick(text.splitlines())
    elif isinstance(widget, QgsFieldComboBox):
        widget.setField(text)
    elif isinstance(widget, QComboBox):
        widget.setCurrentIndex(max(widget.findData(text), 0))
    elif isinstance(widget, QgsFileWidget):
        widget.setFilePath(QgsProject.instance().readPath(text))
    elif isinstance(widget, QCheckBox):
        widget.setChecked(text == "True")
    else:
        widget.setValue(float(text))


class Choices:
    """Named widgets whose values are saved with the project."""

    def __init__(self, widgets: dict[str, Any]) -> None:
        self._widgets = widgets
        self._defaults = {name: widget_text(widget) for name, widget in widgets.items()}

    def save(self) -> None:
        for name, widget in self._widgets.items():
            store(name, widget_text(widget))

    def restore(self) -> None:
        for name, widget in self._widgets.items():
            text = stored(name)
            set_widget_text(widget, self._defaults[name] if text is None else text)
