"""The dock: pick the seasons, detect, look, save. It only runs Processing algorithms."""

from __future__ import annotations

import html
from functools import partial
from pathlib import Path
from typing import Any

from qgis.core import Qgis, QgsProcessing, QgsProject
from qgis.gui import QgsDockWidget
from qgis.PyQt.QtGui import QShowEvent
from qgis.PyQt.QtWidgets import (
    QFileDialog,
    QFrame,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from ..engine.jobs import TABLE_FORMATS, VECTOR_FORMATS
from ..i18n import tr
from ..processing_provider.interpreter import find_interpreter
from . import project_state
from .inputs_panel import InputsPanel
from .progress import ProgressRow
from .result_layers import (
    add_crowns,
    add_sample,
    is_preview_layer,
    new_result_path,
    open_report,
    zoom_to,
)
from .results_panel import LOWEST_CONFIDENCE, ResultsPanel
from .runner import Results, Runner
from .seasons import flip_seasons
from .species_page import SpeciesPage
from .widgets import note, row
from .zones_page import ZonesPage


class CrownwiseDock(QgsDockWidget):
    def __init__(self, iface: Any) -> None:
        super().__init__("Crownwise")
        self.setObjectName("CrownwiseDock")
        self._iface = iface
        self._is_used = False
        self.runner = Runner(self)
        self.inputs, self.results = InputsPanel(iface.mapCanvas()), ResultsPanel()
        self.progress = ProgressRow(self.runner)
        self.setup_button, self.run_button = (
            QPushButton(tr("Set up Crownwise")),
            QPushButton(tr("Detect crowns")),
        )
        self.preview_button, self.sample_button = (
            QPushButton(tr("Preview")),
            QPushButton(tr("Load sample")),
        )
        self.preview_button.setToolTip(tr("Quickly tries the middle of the visible extent."))
        self.zones, self.species = ZonesPage(self.runner), SpeciesPage(self.runner, self.results)
        parts = (self.inputs, self.results, self.zones, self.species)
        self._saved = {name: item for part in parts for name, item in part.saved_widgets().items()}
        self._choices = project_state.Choices(self._saved)
        self._lay_out()
        self._connect()
        self._restore()

    def _lay_out(self) -> None:
        welcome = tr(
            "Crownwise needs to download its libraries once, about 200 MB. QGIS itself is not changed."
        )
        self._setup_page = _column(note(welcome), self.setup_button)
        crowns = _column(self.inputs, self.run_button, self.results)
        crowns.layout().insertLayout(2, row(self.preview_button, self.sample_button))
        self.pages = QTabWidget(documentMode=True)
        for page, label in (
            (crowns, tr("Crowns")),
            (self.zones, tr("Zones")),
            (self.species, tr("Species")),
        ):
            self.pages.addTab(_scrolling(page), label)
        self._setup_page.layout().addStretch()
        content = _column(self._setup_page, self.pages, self.progress)
        content.layout().setContentsMargins(4, 4, 4, 4)
        self.setWidget(content)
        self._show_page()

    def _connect(self) -> None:
        self.setup_button.clicked.connect(self._set_up)
        self.run_button.clicked.connect(lambda: self._detect(is_preview=False))
        self.preview_button.clicked.connect(lambda: self._detect(is_preview=True))
        self.sample_button.clicked.connect(self._load_sample)
        self.results.flip_button.clicked.connect(self._flip)
        self.results.save_button.clicked.connect(self._ask_where_to_save)
        self.results.report_button.clicked.connect(self._report)
        self.results.train_button.clicked.connect(self._train)
        self.runner.busy_changed.connect(self._enable_buttons)
        self.inputs.season_b.layerChanged.connect(self._enable_buttons)
        self.runner.failed.connect(partial(self._say, Qgis.MessageLevel.Critical))
        self.runner.warned.connect(partial(self._say, Qgis.MessageLevel.Warning))
        for signal, slot in self._project_links():
            signal.connect(slot)
        self._enable_buttons()

    def _project_links(self) -> list[tuple[Any, Any]]:
        project = QgsProject.instance()
        return [
            (project.writeProject, self._store),
            (project.readProject, self._restore),
            (project.cleared, self.runner.cancel),
            (project.cleared, self._restore),
        ]

    def shut_down(self) -> None:
        for signal, slot in self._project_links():
            signal.disconnect(slot)
        self.runner.stop()
        self.inputs.card_reader.stop()
        self.results.follow(None)
        for page in (self.zones, self.species):
            page.layers.shut_down()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._is_used = True
        self._show_page()

    def _show_page(self) -> None:
        is_ready = find_interpreter() is not None
        self._setup_page.setVisible(not is_ready)
        self.pages.setVisible(is_ready)

    def _enable_buttons(self) -> None:
        starters = (self.setup_button, self.run_button, self.preview_button, self.sample_button)
        for button in (
            *starters,
            self.results.save_button,
            self.results.report_button,
            self.results.train_button,
        ):
            button.setEnabled(not self.runner.is_busy)
        self.results.flip_button.setEnabled(self.inputs.season_b.currentLayer() is not None)

    def _say(self, level: Any, text: str) -> None:
        bar, text = self._iface.messageBar(), html.escape(text, quote=False)
        if (
            level == Qgis.MessageLevel.Critical
        ):  # It stays, and "More" shows a remedy that is cut off.
            bar.pushMessage("Crownwise", text, text, level, 0)
        else:
            bar.pushMessage("Crownwise", text, level, 12)

    def _store(self) -> None:
        if self._is_used:  # Other people's projects stay free of our entries.
            self._choices.save()
            project_state.store(
                "crowns", self.results.crowns.layer.id() if self.results.crowns else ""
            )

    def _restore(self) -> None:
        self._choices.restore()
        self.results.follow(QgsProject.instance().mapLayer(project_state.stored("crowns") or ""))

    def _set_up(self) -> None:
        self.runner.start("setupengine", {}, lambda _results: self._show_page())

    def _detect(self, is_preview: bool) -> None:
        if missing := self.inputs.missing(is_preview):
            self._say(Qgis.MessageLevel.Warning, missing)
            return
        output = (
            QgsProcessing.TEMPORARY_OUTPUT if is_preview else new_result_path("crowns", ".gpkg")
        )
        parameters = {
            **self.inputs.detection_parameters(is_preview),
            "CONFIDENCE": LOWEST_CONFIDENCE,
            "OUTPUT": output,
        }
        self.runner.start("detectcrowns", parameters, partial(self._show_crowns, is_preview))

    def _show_crowns(self, is_preview: bool, results: Results) -> None:
        shown = self.results.crowns  # A confidence settled on in a preview carries over.
        threshold = (
            shown.threshold
            if shown and is_preview_layer(shown.layer)
            else results["MODEL_THRESHOLD"]
        )
        self.results.follow(add_crowns(results, threshold, is_preview))
        self.results.apply_filter()

    def _train(self) -> None:
        if missing := self.inputs.missing(is_preview=False):
            self._say(Qgis.MessageLevel.Warning, missing)
            return
        model = new_result_path("model", ".onnx")
        outputs = {"MODEL": model, "REPORT": str(Path(model).with_suffix(".html"))}
        crowns = self.results.statistics_parameters()["CROWNS"]
        parameters = {**self.inputs.training_parameters(), "CROWNS": crowns, **outputs}
        self.runner.start("traindetector", parameters, self._use_trained_model)

    def _use_trained_model(self, results: Results) -> None:
        text = tr(
            "F1 on the crowns kept aside went from {before:.2f} to {after:.2f}. Report: {file}",
            before=results["F1_BEFORE"],
            after=results["F1"],
            file=results["REPORT"],
        )
        self._say(Qgis.MessageLevel.Success, text)
        self.inputs.model.setFilePath(results["MODEL"])
        self.inputs.crown_width.clear()  # The new model has the right scale of its own.
        self._detect(is_preview=False)

    def _load_sample(self) -> None:
        self.runner.start(
            "samplesurvey", {"OUTPUT": new_result_path("sample", "")}, self._show_sample
        )

    def _show_sample(self, results: Results) -> None:
        layers = add_sample(results)
        for name in layers.keys() & self._saved.keys():
            self._saved[name].setLayer(layers[name])
        sensors = [layers[name] for name in ("multispectral", "thermal", "chm")]
        self.zones.choose(sensors, layers["zones"], "zone")
        self.species.choose([layers["season_a"], layers["season_b"]], layers["trees"], "species")
        self.inputs.area.setCurrentIndex(0)
        self._detect(is_preview=False)
        zoom_to(self._iface.mapCanvas(), layers["season_a"])

    def _flip(self) -> None:
        flip_seasons(*self.inputs.seasons())

    def _ask_where_to_save(self) -> None:
        filters = {
            f"{name} (*.{ending})": ending
            for ending, name in {**VECTOR_FORMATS, **TABLE_FORMATS}.items()
        }
        dialog = QFileDialog(
            self, tr("Save the crowns"), QgsProject.instance().homePath(), ";;".join(filters)
        )
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("gpkg")  # before it asks about overwriting
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        if dialog.exec():
            self.save_crowns(dialog.selectedFiles()[0])

    def save_crowns(self, path: str) -> None:
        def confirm(results: Results) -> None:
            text = tr(
                "Saved {count:,} trees to {file}.", count=results["COUNT"], file=Path(path).name
            )
            self._say(Qgis.MessageLevel.Success, text)

        self.runner.start(
            "crownstatistics", {**self.results.statistics_parameters(), "OUTPUT": path}, confirm
        )

    def _report(self) -> None:
        parameters = {
            **self.results.statistics_parameters(),
            "REPORT": new_result_path("inventory", ".html"),
        }
        self.runner.start("crownstatistics", parameters, open_report)


def _scrolling(page: QWidget) -> QScrollArea:
    page.layout().setContentsMargins(2, 6, 2, 2)
    content = _column(page)
    content.layout().addStretch()
    scroll = QScrollArea(widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
    scroll.setWidget(content)
    return scroll


def _column(*widgets: QWidget) -> QWidget:
    column = QWidget()
    layout = QVBoxLayout(column)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget)
    return column
