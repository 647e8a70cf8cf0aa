"""The part of the dock that says what to detect in."""

from __future__ import annotations

import html
import json
from typing import Any

from qgis.core import (
    QgsMapLayerProxyModel,
    QgsProcessingFeatureSourceDefinition,
    QgsReferencedRectangle,
)
from qgis.gui import QgsCollapsibleGroupBoxBasic, QgsFileWidget
from qgis.PyQt.QtGui import QIcon, QShowEvent
from qgis.PyQt.QtWidgets import QCheckBox, QDoubleSpinBox, QToolButton, QWidget

from ..engine.jobs import (
    CROWN_WIDTH_RANGE_M,
    DEVICES,
    GEOMETRIES,
    MODEL_RESOLUTION_RANGE_M,
    PIXEL_SIZE_RANGE_M,
    QUALITIES,
    RECIPES,
    DetectCrowns,
    TrainDetector,
)
from ..i18n import tr
from ..resources import icon_path
from .runner import Results, Runner
from .seasons import describe_seasons, preview_extent
from .widgets import choices, form, layer_picker, note, optional_metres, row

RASTERS, POLYGONS = (
    QgsMapLayerProxyModel.Filter.RasterLayer,
    QgsMapLayerProxyModel.Filter.PolygonLayer,
)


class InputsPanel(QWidget):
    def __init__(self, canvas: Any) -> None:
        super().__init__()
        self._canvas = canvas
        self._described: Results | None = None
        self.card_reader = Runner(self)
        self.season_a, self.season_b = layer_picker(RASTERS), layer_picker(RASTERS, tr("None"))
        self.swap_button = QToolButton(
            icon=QIcon(icon_path("swap")), toolTip=tr("Swap the seasons")
        )
        self.found, self.card = note(), note()
        self.area = choices(
            {
                "layer": tr("Whole layer"),
                "visible": tr("Visible extent"),
                "polygons": tr("Polygon layer"),
            }
        )
        self.polygons, self.only_selected = (
            layer_picker(POLYGONS),
            QCheckBox(tr("Selected polygons only")),
        )
        self.model = QgsFileWidget()
        self.model.setFilter("ONNX (*.onnx)")
        self.model.lineEdit().setPlaceholderText(tr("Shipped model"))
        self.crown_width = optional_metres(CROWN_WIDTH_RANGE_M[1], 1, tr("Automatic"))
        self.pixel_size = optional_metres(PIXEL_SIZE_RANGE_M[1], 3, tr("From the file"))
        self.model_resolution = optional_metres(MODEL_RESOLUTION_RANGE_M[1], 3, tr("From the file"))
        self.minutes = QDoubleSpinBox(decimals=1, minimum=0.1, maximum=600)
        self.minutes.setValue(TrainDetector.minutes)
        self.shape = choices(dict(zip(GEOMETRIES, (tr("Outline"), tr("Box"), tr("Point")))))
        self.quality = choices(dict(zip(QUALITIES, (tr("Accurate"), tr("Fast")))))
        self.device = choices(dict(zip(DEVICES, (tr("Automatic"), "CPU", "GPU"))))
        self.align = QCheckBox(tr("Align the seasons"), checked=DetectCrowns.align)
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        layout = form(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addRow(tr("Season A"), self.season_a)
        layout.addRow(tr("Season B"), row(self.season_b, self.swap_button))
        layout.addRow(self.found)
        layout.addRow(tr("Area"), self.area)
        layout.addRow(self.polygons)
        layout.addRow(self.only_selected)
        layout.addRow(tr("Model"), self.model)
        layout.addRow(self.card)
        self.more = QgsCollapsibleGroupBoxBasic(tr("More settings"))
        rare = form(self.more)
        rare.addRow(tr("Shipped model"), self.quality)
        rare.addRow(tr("Typical crown width"), self.crown_width)
        rare.addRow(tr("Draw each tree as"), self.shape)
        rare.addRow(tr("Pixel size"), self.pixel_size)
        rare.addRow(tr("Model's pixel size"), self.model_resolution)
        rare.addRow(tr("Minutes to train"), self.minutes)
        rare.addRow(tr("Device"), self.device)
        rare.addRow(self.align)
        layout.addRow(self.more)
        self.more.setCollapsed(True)

    def _connect(self) -> None:
        for changed in (
            self.season_a.layerChanged,
            self.season_b.layerChanged,
            self.area.currentIndexChanged,
        ):
            changed.connect(self._refresh)
        self.swap_button.clicked.connect(self._swap)
        self.model.fileChanged.connect(self._describe_model)
        self.quality.currentIndexChanged.connect(self._describe_model)
        self.model_resolution.editingFinished.connect(self._describe_model)
        self.card_reader.failed.connect(self.card.setText)
        self._refresh()

    def saved_widgets(self) -> dict[str, Any]:
        imagery = ("season_a", "season_b", "area", "polygons", "only_selected", "pixel_size")
        detection = (
            "model",
            "quality",
            "model_resolution",
            "crown_width",
            "shape",
            "device",
            "minutes",
            "align",
        )
        return {name: getattr(self, name) for name in (*imagery, *detection)}

    def seasons(self) -> tuple[Any, Any]:
        return self.season_a.currentLayer(), self.season_b.currentLayer()

    def missing(self, is_preview: bool) -> str | None:
        if self.season_a.currentLayer() is None:
            return tr("Add an orthomosaic to the project, or load the sample.")
        if (
            not is_preview
            and self.area.currentData() == "polygons"
            and self.polygons.currentLayer() is None
        ):
            return tr("Choose a polygon layer for the area.")
        return None

    def imagery_parameters(self, is_preview: bool = False) -> Results:
        """Layers go by id, so that one can be removed in mid-run."""
        a, b = self.seasons()
        return {
            "SEASON_A": a.id(),
            "SEASON_B": None if b is None or b is a else b.id(),
            "PIXEL_SIZE": self.pixel_size.value() or None,
            "ALIGN": self.align.isChecked(),
            **self._area_parameters(is_preview),
        }

    def model_parameters(self) -> Results:
        return {
            "MODEL": self.model.filePath() or None,
            "QUALITY": self.quality.currentData(),
            "MODEL_RESOLUTION": self.model_resolution.value() or None,
        }

    def detection_parameters(self, is_preview: bool) -> Results:
        return {
            **self.imagery_parameters(is_preview),
            **self.model_parameters(),
            "CROWN_WIDTH": self.crown_width.value() or None,
            "GEOMETRY": self.shape.currentData(),
            "DEVICE": self.device.currentData(),
        }

    def training_parameters(self) -> Results:
        start = self.model.filePath() or None
        recipe = RECIPES[self.quality.currentIndex()]
        return {
            **self.imagery_parameters(),
            "START": start,
            "RECIPE": recipe,
            "MINUTES": self.minutes.value(),
        }

    def _area_parameters(self, is_preview: bool) -> Results:
        extent, crs = self._canvas.extent(), self._canvas.mapSettings().destinationCrs()
        if is_preview:
            extent = preview_extent(extent, crs, self.season_a.currentLayer())
        if is_preview or self.area.currentData() == "visible":
            return {"EXTENT": QgsReferencedRectangle(extent, crs)}
        if self.area.currentData() == "polygons":
            layer_id = self.polygons.currentLayer().id()
            return {
                "AREA": QgsProcessingFeatureSourceDefinition(
                    layer_id, self.only_selected.isChecked()
                )
            }
        return {}

    def _refresh(self) -> None:
        self.found.setText(describe_seasons(*self.seasons()))
        self.swap_button.setEnabled(self.season_b.currentLayer() is not None)
        for widget in (self.polygons, self.only_selected):
            widget.setVisible(self.area.currentData() == "polygons")

    def _swap(self) -> None:
        a, b = self.seasons()
        self.season_a.setLayer(b)
        self.season_b.setLayer(a)

    def showEvent(self, _event: QShowEvent) -> None:
        self._describe_model()

    def _describe_model(self) -> None:
        """Only once the dock is seen: starting QGIS must not start a worker."""
        if self.isVisible() and self._described != self.model_parameters():
            self._described = self.model_parameters()
            self.card_reader.start("describemodel", self._described, self._show_card)

    def _show_card(self, results: Results) -> None:
        card = json.loads(results["CARD"])
        seasons = tr("one or two seasons") if results["SEASONS"] > 1 else tr("one season")
        self.card.setText(
            tr(
                "{name}: {cm:g} cm, {seasons}",
                name=card["name"],
                cm=100 * card["resolution"],
                seasons=seasons,
            )
        )
        lines = [
            *card["training_data"],
            *(f"{name}: {score}" for name, score in card["scores"].items()),
        ]
        self.card.setToolTip(
            "<qt>" + "<br>".join(html.escape(str(line)) for line in lines) + "</qt>"
        )
