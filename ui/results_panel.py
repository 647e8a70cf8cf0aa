"""The part of the dock that shows and filters the crowns."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsMapLayerProxyModel, QgsProject
from qgis.PyQt.QtCore import Qt, QTimer
from qgis.PyQt.QtWidgets import QGroupBox, QPushButton, QSlider

from ..i18n import tr
from .colouring import COLOURINGS, colour, colouring_of, has_species
from .histogram import Histogram
from .runner import Results
from .shown_crowns import ShownCrowns
from .widgets import choices, form, layer_picker, note, row

LOWEST_CONFIDENCE = 0.2  # The dock detects down to here, and filters from there up.
REFILTER_MS = 40


class ResultsPanel(QGroupBox):
    def __init__(self) -> None:
        super().__init__(tr("Crowns"))
        self.crowns: ShownCrowns | None = None
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(round(100 * LOWEST_CONFIDENCE), 95)
        self.confidence, self.count, self.figures, self.histogram = (
            note(),
            note(),
            note(),
            Histogram(),
        )
        font = self.count.font()
        font.setBold(True)
        self.count.setFont(font)
        self.stands = layer_picker(QgsMapLayerProxyModel.Filter.PolygonLayer, tr("None"))
        self.chm = layer_picker(QgsMapLayerProxyModel.Filter.RasterLayer, tr("None"))
        self.colouring = choices(dict(zip(COLOURINGS, (tr("Nothing"), tr("Width"), tr("Species")))))
        self.colouring.activated.connect(lambda: self.colour_by(self.colouring.currentData()))
        self.flip_button = QPushButton(tr("Flip between the seasons"))
        self.save_button, self.report_button = (
            QPushButton(tr("Save…")),
            QPushButton(tr("Open report")),
        )
        self.train_button = QPushButton(tr("Train on these"))
        self.train_button.setToolTip(
            tr(
                "Correct every crown in the chosen area with QGIS's editing tools first. "
                "The model then learns from them and detects again."
            )
        )
        # Dragging sends a value per pixel, and only the last needs to reach the file.
        self._refilter = QTimer(self, singleShot=True, interval=REFILTER_MS)
        self._refilter.timeout.connect(self.apply_filter)
        self.slider.valueChanged.connect(self._on_slide)
        self._lay_out()
        self.hide()

    def _lay_out(self) -> None:
        layout = form(self)
        for widget in (self.count, self.figures, self.histogram):
            layout.addRow(widget)
        layout.addRow(tr("Confidence"), row(self.slider, self.confidence))
        layout.addRow(tr("Colour by"), self.colouring)
        layout.addRow(self.flip_button)
        layout.addRow(tr("Stands"), self.stands)
        layout.addRow(tr("Heights"), self.chm)
        self.chm.setToolTip(tr("Canopy height model"))
        layout.addRow(row(self.save_button, self.report_button))
        layout.addRow(self.train_button)

    def saved_widgets(self) -> dict[str, Any]:
        return {"stands": self.stands, "chm": self.chm}

    def follow(self, layer: Any) -> None:
        """Show this layer's figures, or nothing for None."""
        if self.crowns:
            for signal, slot in self._links(self.crowns.layer):
                signal.disconnect(slot)
        self._refilter.stop()
        self.crowns = None
        self.setVisible(layer is not None)
        if layer is None:
            return
        crowns = ShownCrowns(layer)
        self.slider.setValue(round(100 * crowns.threshold))
        self.crowns = crowns
        for signal, slot in self._links(layer):
            signal.connect(slot)
        self._lock_while_editing()
        self._show_figures()
        self.colouring.model().item(self.colouring.findData("species")).setEnabled(
            has_species(layer)
        )
        self.colouring.setCurrentIndex(self.colouring.findData(colouring_of(layer)))

    def colour_by(self, colouring: str) -> None:
        assert self.crowns
        self.colouring.setCurrentIndex(self.colouring.findData(colouring))
        colour(self.crowns.layer, colouring)

    def _links(self, layer: Any) -> list[tuple[Any, Any]]:
        return [
            (layer.willBeDeleted, self._forget),
            (layer.editingStarted, self._lock_while_editing),
            (layer.editingStopped, self._lock_while_editing),
            (layer.afterCommitChanges, self._reload),
        ]

    def apply_filter(self) -> None:
        if self.crowns and not self.crowns.layer.isEditable():
            self.crowns.filter_at(self.slider.value() / 100)

    def statistics_parameters(self) -> Results:
        """For `crownstatistics`, on exactly the crowns that show."""
        assert self.crowns
        self.apply_filter()
        layers = {
            "CROWNS": self.crowns.layer,
            "STANDS": self.stands.currentLayer(),
            "CHM": self.chm.currentLayer(),
        }
        return {name: layer.id() for name, layer in layers.items() if layer is not None}

    def _forget(self) -> None:
        self.crowns = None  # It is too late to touch the layer.
        self.follow(None)

    def _reload(self) -> None:
        if self.crowns:
            self.crowns.reload()
            self._show_figures()

    def _lock_while_editing(self) -> None:
        """QGIS cannot change the filter of a layer that is being edited."""
        self.slider.setEnabled(bool(self.crowns and not self.crowns.layer.isEditable()))

    def _on_slide(self) -> None:
        if self.crowns:
            self._show_figures()
            self._refilter.start()
            QgsProject.instance().setDirty(True)

    def _show_figures(self) -> None:
        assert self.crowns
        threshold = self.slider.value() / 100
        count, width = self.crowns.count(threshold), self.crowns.mean_width(threshold)
        figures = []
        if self.crowns.hectares:
            figures.append(tr("{stems:,.0f} stems per ha", stems=count / self.crowns.hectares))
        if width is not None:
            figures.append(tr("mean width {width:.1f} m", width=width))
        self.confidence.setText(f"{threshold:.2f}")
        self.count.setText(tr("Trees: {count:,}", count=count))
        self.figures.setText(" · ".join(figures))
        self.histogram.set_counts(self.crowns.histogram(threshold), self.crowns.bar_width)
