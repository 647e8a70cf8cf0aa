"""The dock's page that gives the shown crowns their species."""

from __future__ import annotations

from functools import partial

from qgis.core import QgsRasterLayer

from ..i18n import tr
from .result_layers import add_crowns, add_newest, new_result_path
from .results_panel import ResultsPanel
from .runner import Results, Runner
from .samples_page import SamplesPage


class SpeciesPage(SamplesPage):
    KIND = "species"

    def __init__(self, runner: Runner, results: ResultsPanel) -> None:
        hint = tr(
            "Tick the layers to use, and give trees whose species you know. Detected crowns get "
            "their species; without any, the whole area is mapped."
        )
        super().__init__(runner, hint, tr("Map species"))
        self._results = results

    def apply(self, parameters: Results) -> None:
        shown = self._results.crowns
        if shown is None:
            output = new_result_path("species", ".tif")
            self.runner.start("mapspecies", {**parameters, "OUTPUT": output}, _show_map)
            return
        crowns = {
            "CROWNS": self._results.statistics_parameters()["CROWNS"],
            "OUTPUT_CROWNS": new_result_path("crowns", ".gpkg"),
        }
        show = partial(self._show_crowns, shown.hectares, shown.threshold)
        self.runner.start("mapspecies", {**parameters, **crowns}, show)

    def _show_crowns(self, hectares: float, threshold: float, results: Results) -> None:
        found = {"OUTPUT": results["OUTPUT_CROWNS"], "SURVEYED_HA": hectares}
        self._results.follow(add_crowns(found, threshold, is_preview=False))
        self._results.colour_by("species")


def _show_map(results: Results) -> None:
    add_newest(QgsRasterLayer(results["OUTPUT"], tr("Species map")), "species")
