"""What the Zones and Species pages share: layers, samples, a model, and training it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import QgsMapLayerProxyModel
from qgis.gui import QgsFieldComboBox, QgsFileWidget
from qgis.PyQt.QtWidgets import QPushButton, QWidget

from ..i18n import tr
from .layer_list import LayerList
from .result_layers import new_result_path, open_report
from .runner import Results, Runner
from .widgets import form, layer_picker, narrow, note, row

KINDS = QgsMapLayerProxyModel.Filter


class SamplesPage(QWidget):
    KIND: str  # zones or species

    def __init__(self, runner: Runner, hint: str, apply_label: str) -> None:
        super().__init__()
        self.runner, self._trained = runner, {"REPORT": ""}
        self.layers, self.class_field = LayerList(), narrow(QgsFieldComboBox())
        self.samples = layer_picker(KINDS.PolygonLayer | KINDS.PointLayer, tr("None"))
        self.model, self.accuracy = QgsFileWidget(), note()
        self.model.setFilter("ONNX (*.onnx)")
        self.train_button, self.apply_button = QPushButton(tr("Train")), QPushButton(apply_label)
        self.report_button = QPushButton(tr("Open report"))
        self.form = form(self)
        self.form.addRow(note(hint))
        self.form.addRow(self.layers)
        self.form.addRow(tr("Samples"), self.samples)
        self.form.addRow(tr("Class field"), self.class_field)
        self.form.addRow(row(self.train_button, self.report_button))
        self.form.addRow(self.accuracy)
        self.form.addRow(tr("Model"), self.model)
        self.form.addRow(self.apply_button)
        self.samples.layerChanged.connect(self.class_field.setLayer)
        self.train_button.clicked.connect(self._train)
        self.apply_button.clicked.connect(self._apply_if_ready)
        self.report_button.clicked.connect(lambda: open_report(self._trained))
        runner.busy_changed.connect(self._enable_buttons)
        self._enable_buttons()

    def saved_widgets(self) -> dict[str, Any]:
        names = ("layers", "samples", "class_field", "model")
        return {f"{self.KIND}_{name}": getattr(self, name) for name in names}

    def choose(self, rasters: list[Any], samples: Any, class_field: str) -> None:
        self.layers.tick([layer.id() for layer in rasters])
        self.samples.setLayer(samples)
        self.class_field.setField(class_field)

    def training_parameters(self) -> Results:
        return {}

    def apply(self, parameters: Results) -> None:
        """Run the model, given its file and the layers."""
        raise NotImplementedError

    def _enable_buttons(self) -> None:
        for button in (self.train_button, self.apply_button):
            button.setEnabled(not self.runner.is_busy)
        self.report_button.setEnabled(bool(self._trained["REPORT"]))

    def _train(self) -> None:
        if not (self.layers.ticked() and self.class_field.currentField()):
            self.runner.warned.emit(
                tr("Tick the layers, and choose the samples and their class field.")
            )
            return
        model = new_result_path(f"{self.KIND}_model", ".onnx")
        parameters = {
            "LAYERS": self.layers.ticked(),
            "SAMPLES": self.samples.currentLayer().id(),
            "CLASS_FIELD": self.class_field.currentField(),
            "MODEL": model,
            "REPORT": str(Path(model).with_suffix(".html")),
            **self.training_parameters(),
        }
        self.runner.start(f"train{self.KIND}", parameters, self._use_trained)

    def _use_trained(self, results: Results) -> None:
        self._trained = results
        self.model.setFilePath(results["MODEL"])
        self.accuracy.setText(
            tr(
                "On samples kept aside: {share:.0%} right, macro F1 {f1:.2f}.",
                share=results["OVERALL_ACCURACY"],
                f1=results["MACRO_F1"],
            )
        )
        self._apply_if_ready()

    def _apply_if_ready(self) -> None:
        if self.layers.ticked() and self.model.filePath():
            self.apply({"LAYERS": self.layers.ticked(), "MODEL": self.model.filePath()})
        else:
            self.runner.warned.emit(tr("Tick the layers, and train or choose a model."))
