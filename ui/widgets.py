"""Small widgets, set up to suit a narrow dock."""

from __future__ import annotations

from typing import Any

from qgis.gui import QgsDoubleSpinBox, QgsMapLayerComboBox
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QLabel, QWidget


def note(text: str = "") -> QLabel:
    """Wraps, and shows layer and model names as the plain text they are."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    return label


def narrow(box: Any) -> Any:
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    return box


def choices(labels: dict[str, str]) -> QComboBox:
    box = narrow(QComboBox())
    for value, label in labels.items():
        box.addItem(label, value)
    return box


def layer_picker(kind: Any, empty_label: str | None = None) -> QgsMapLayerComboBox:
    box = narrow(QgsMapLayerComboBox())
    box.setFilters(kind)
    if empty_label:
        box.setAllowEmptyLayer(True, empty_label)
        box.setLayer(None)
    return box


def optional_metres(highest: float, decimals: int, empty_label: str) -> QgsDoubleSpinBox:
    """Zero stands for "not given"."""
    box = QgsDoubleSpinBox()
    box.setDecimals(decimals)
    box.setRange(0, highest)
    box.setSuffix(" m")
    box.setClearValue(0, empty_label)
    return box


def form(parent: QWidget) -> QFormLayout:
    layout = QFormLayout(parent)
    layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout


def row(*widgets: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    for widget in widgets:
        layout.addWidget(widget)
    return layout
