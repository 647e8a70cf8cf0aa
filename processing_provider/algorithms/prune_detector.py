"""crownwise:prunedetector"""

from __future__ import annotations

from ...engine.jobs import PRUNE_RATIO_RANGE, PruneDetector
from ...i18n import tr
from .. import parameters
from ..base import JobAlgorithm
from ..request import Request
from ..training_parameters import training_data, training_figures, training_settings


class PruneDetectorAlgorithm(JobAlgorithm):
    ID, GROUP = "prunedetector", "crowns"

    def displayName(self) -> str:
        return tr("Prune a detector")

    def tags(self) -> list[str]:
        return tr("prune,compress,faster,model").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Makes a model smaller and faster by removing the channels that it uses least, then "
            "trains it again to recover.\n"
            "Give the data that the model was trained on, with the same seed, so that its test "
            "blocks stay unseen. The report shows what the pruning cost."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            parameters.model(),
            parameters.number(
                "RATIO",
                tr("Share of the parameters to remove"),
                PRUNE_RATIO_RANGE,
                PruneDetector.ratio,
            ),
            *training_data(),
            parameters.model_output("OUTPUT"),
            parameters.report(),
        )
        self.add_figures(**training_figures())

    def describe_job(self, request: Request) -> PruneDetector:
        return PruneDetector(
            output=request.output("OUTPUT"),
            model=request.file("MODEL"),
            ratio=request.number("RATIO"),
            **training_settings(request),
        )
