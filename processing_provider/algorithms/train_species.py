"""crownwise:trainspecies"""

from __future__ import annotations

from qgis.core import QgsProcessingParameterBoolean

from ...engine.jobs import MINUTES_RANGE
from ...engine.map_jobs import SPECIES_RECIPES, TrainSpecies
from ...i18n import tr
from .. import map_parameters, parameters
from ..base import JobAlgorithm
from ..interpreter import checkpoint_folder
from ..request import Request


class TrainSpeciesAlgorithm(JobAlgorithm):
    ID, GROUP = "trainspecies", "species"

    def displayName(self) -> str:
        return tr("Train a species model")

    def tags(self) -> list[str]:
        return tr("species,classify,train,cnn").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Learns tree species from crowns, polygons or field points that you labelled, on "
            "whatever layers you have: one colour image, or two seasons of multispectral imagery "
            "and height. Indices are added where the bands allow.\n"
            "Label 30 or more trees of each species, in several places. Some places are kept aside, "
            "and the report shows the scores there. Give the seasons in the same order when you "
            "map.\n"
            "The engine must be set up with training support."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            *map_parameters.labelled_layers(align=True),
            parameters.number(
                "MINUTES", tr("Most minutes to train"), MINUTES_RANGE, TrainSpecies.minutes
            ),
            parameters.advanced(parameters.choice("RECIPE", tr("Recipe"), SPECIES_RECIPES)),
            parameters.advanced(
                QgsProcessingParameterBoolean(
                    "AUGMENT", tr("Flip and turn the samples"), TrainSpecies.augment
                )
            ),
            parameters.model_output("MODEL"),
            parameters.report(),
        )
        self.add_figures(**map_parameters.class_figures())

    def describe_job(self, request: Request) -> TrainSpecies:
        return TrainSpecies(
            data=map_parameters.read_labelled_layers(request),
            recipe=request.choice("RECIPE"),
            minutes=request.number("MINUTES"),
            augment=request.flag("AUGMENT"),
            checkpoints=checkpoint_folder(),
            model=request.output("MODEL"),
            report=request.optional_output("REPORT"),
        )
