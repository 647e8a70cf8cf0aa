"""crownwise:tunetreetops"""

from __future__ import annotations

from ...engine.jobs import DISTANCE_RANGE_M
from ...engine.map_jobs import TuneTreeTops
from ...i18n import tr
from .. import map_parameters, parameters
from ..base import JobAlgorithm
from ..request import Request


class TuneTreeTopsAlgorithm(JobAlgorithm):
    ID, GROUP = "tunetreetops", "zones"

    def displayName(self) -> str:
        return tr("Tune tree tops")

    def tags(self) -> list[str]:
        return tr("tops,count,tune,calibrate,cross-validation").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Finds the settings for “Extract tree tops” that count your reference trees best, and "
            "among those, the ones that place them best. In the modeler, each output feeds the "
            "parameter of the same name.\n"
            "Mark every tree on some ground, away from the zone samples. The count error and F1 "
            "come from parts of that ground that took no part in the choice."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            *map_parameters.top_source(),
            parameters.crowns("REFERENCE", tr("Reference trees")),
            parameters.optional_polygons("AREA", tr("Ground on which every tree is labelled")),
            parameters.number(
                "DISTANCE",
                tr("Greatest distance of a match (m)"),
                DISTANCE_RANGE_M,
                TuneTreeTops.distance,
            ),
            map_parameters.folds(),
            parameters.advanced(parameters.seed(TuneTreeTops.seed)),
            parameters.report(),
        )
        settings = {name.upper(): label for name, label in map_parameters.top_labels().items()}
        self.add_figures(**settings, TCRE=tr("Error of the total count (%)"), F1="F1")

    def describe_job(self, request: Request) -> TuneTreeTops:
        return TuneTreeTops(
            source=map_parameters.read_top_source(request),
            reference=request.vector("REFERENCE"),
            area=request.optional_vector("AREA"),
            distance=request.number("DISTANCE"),
            folds=int(request.number("FOLDS")),
            seed=int(request.number("SEED")),
            report=request.optional_output("REPORT"),
        )
