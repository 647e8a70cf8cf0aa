"""crownwise:traindetector"""

from __future__ import annotations

from ...engine.jobs import BOX_LOSSES, RECIPES, TrainDetector
from ...i18n import tr
from .. import parameters
from ..base import JobAlgorithm
from ..parameters import advanced, choice
from ..request import Request
from ..training_parameters import training_data, training_figures, training_settings


class TrainDetectorAlgorithm(JobAlgorithm):
    ID, GROUP = "traindetector", "crowns"

    def displayName(self) -> str:
        return tr("Train a detector")

    def tags(self) -> list[str]:
        return tr("train,fine-tune,learn,model,yolo").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Teaches the shipped model your own forest, from crowns that you drew or corrected. "
            "A few hundred crowns and five minutes are a good start.\n"
            "Label every tree on some ground, and give that ground as polygons: an unlabelled tree "
            "there is learnt as not a tree. Part of the ground is kept aside, and the report shows "
            "the scores on it before and after.\n"
            "A stopped run goes on where it was when you start it again with the same inputs. "
            "The engine must be set up with training support."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            *training_data(),
            advanced(parameters.model("START", tr("Model to go on from"))),
            advanced(choice("RECIPE", tr("Recipe"), RECIPES)),
            advanced(choice("BOX_LOSS", tr("Box loss"), BOX_LOSSES)),
            parameters.model_output("MODEL"),
            parameters.report(),
        )
        self.add_figures(**training_figures())

    def describe_job(self, request: Request) -> TrainDetector:
        return TrainDetector(
            model=request.output("MODEL"),
            start=request.file("START"),
            recipe=request.choice("RECIPE"),
            box_loss=request.choice("BOX_LOSS"),
            **training_settings(request),
        )
