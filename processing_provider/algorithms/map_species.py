"""crownwise:mapspecies"""

from __future__ import annotations

from qgis.core import QgsProcessingParameterFeatureSource

from ...engine.map_jobs import MapSpecies
from ...i18n import tr
from .. import map_parameters, parameters
from ..base import JobAlgorithm
from ..request import Request


class MapSpeciesAlgorithm(JobAlgorithm):
    ID, GROUP = "mapspecies", "species"

    def displayName(self) -> str:
        return tr("Map species")

    def tags(self) -> list[str]:
        return tr("species,classify,map,crowns").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Maps the species with a model from “Train a species model”, and gives each crown its "
            "species and how sure that is. Give the same kinds of layer as in training.\n"
            "Every pixel gets a species, open ground too, unless you trained a class for it. To "
            "label crowns only, which is quicker, skip the map."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            *map_parameters.layers(),
            map_parameters.trained_model(),
            QgsProcessingParameterFeatureSource(
                "CROWNS", tr("Crowns"), [parameters.POLYGONS, parameters.POINTS], optional=True
            ),
            parameters.scheduler(),
            map_parameters.optional_raster_output("OUTPUT", tr("Species map")),
            map_parameters.optional_raster_output("CONFIDENCE", tr("Confidence"), False),
            parameters.optional_layer_output(
                "OUTPUT_CROWNS", tr("Crowns with species"), parameters.ANY_GEOMETRY
            ),
        )
        self.add_figures(LABELLED=tr("Crowns that got a species"))

    def describe_job(self, request: Request) -> MapSpecies:
        crowns = request.optional_vector("CROWNS")
        return MapSpecies(
            layers=request.rasters("LAYERS"),
            model=request.file("MODEL") or "",
            crowns=crowns,
            scheduler=request.text("SCHEDULER"),
            output=request.optional_output("OUTPUT"),
            confidence=request.optional_output("CONFIDENCE"),
            output_crowns=request.optional_output("OUTPUT_CROWNS", "crowns") if crowns else None,
        )
