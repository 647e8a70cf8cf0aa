"""The dock's page that maps zones and counts tree tops."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtWidgets import QDoubleSpinBox, QPushButton

from ..engine.map_jobs import SCHEMES, TOP_RANGES, TopSettings
from ..i18n import tr
from .result_layers import add_newest, new_result_path
from .runner import Results, Runner
from .samples_page import SamplesPage
from .widgets import choices, note, row


class ZonesPage(SamplesPage):
    KIND = "zones"

    def __init__(self, runner: Runner) -> None:
        hint = tr("Tick the layers to use, and give samples of each zone.")
        super().__init__(runner, hint, tr("Map zones"))
        self._maps: Results = {}
        labels = (tr("Automatic"), tr("Forest"), tr("Urban fringe"), tr("My own"))
        self.scheme = choices(dict(zip(SCHEMES, labels)))
        self.spacing = QDoubleSpinBox(decimals=1, singleStep=0.2, suffix=" m")
        self.spacing.setRange(*TOP_RANGES["peak_distance"])
        self.spacing.setValue(TopSettings.peak_distance)
        self.count_button = QPushButton(tr("Count again"), enabled=False)
        self.count, self.areas = note(), note()
        self.form.insertRow(4, tr("Class scheme"), self.scheme)
        self.form.addRow(self.areas)
        self.form.addRow(tr("Tops apart"), row(self.spacing, self.count_button))
        self.form.addRow(self.count)
        self.count_button.clicked.connect(self._count)
        runner.busy_changed.connect(self._enable_counting)

    def saved_widgets(self) -> dict[str, Any]:
        return {**super().saved_widgets(), "zones_scheme": self.scheme, "top_spacing": self.spacing}

    def training_parameters(self) -> Results:
        return {"SCHEME": self.scheme.currentData()}

    def apply(self, parameters: Results) -> None:
        files = {
            "OUTPUT": ("zones", ".tif"),
            "SCORE": ("top_score", ".tif"),
            "AREAS": ("zone_areas", ".gpkg"),
        }
        outputs = {name: new_result_path(*file) for name, file in files.items()}
        self.runner.start("classifyzones", {**parameters, **outputs}, self._show_zones)

    def _enable_counting(self) -> None:
        self.count_button.setEnabled(bool(self._maps) and not self.runner.is_busy)

    def _show_zones(self, results: Results) -> None:
        add_newest(QgsRasterLayer(results["OUTPUT"], tr("Zones")), "zones")
        areas = QgsVectorLayer(results["AREAS"])
        lines = (
            f"{z['zone']}: {z['area_ha']:,.2f} ha, {z['share_pct']:.0f}%"
            for z in areas.getFeatures()
        )
        self.areas.setText("\n".join(lines))
        self.count.clear()
        self._maps = (
            {"ZONES": results["OUTPUT"], "SCORE": results["SCORE"]} if results["HAS_TOPS"] else {}
        )
        self._enable_counting()
        if self._maps:
            self._count()

    def _count(self) -> None:
        output = new_result_path("tops", ".gpkg")
        parameters = {**self._maps, "PEAK_DISTANCE": self.spacing.value(), "OUTPUT": output}
        self.runner.start("extracttreetops", parameters, self._show_tops)

    def _show_tops(self, results: Results) -> None:
        add_newest(QgsVectorLayer(results["OUTPUT"], tr("Tree tops")), "tops")
        self.count.setText(
            tr(
                "Tree tops: {count:,}, of which {dead:,} dead",
                count=results["COUNT"],
                dead=results["DEAD"],
            )
        )
