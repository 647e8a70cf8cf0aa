"""crownwise:evaluatecounts"""

from __future__ import annotations

from qgis.core import QgsProcessingParameterMultipleLayers

from ...engine.map_jobs import CELL_RANGE_M, EvaluateCounts
from ...i18n import tr
from .. import map_parameters, parameters
from ..base import JobAlgorithm
from ..request import Request


class EvaluateCountsAlgorithm(JobAlgorithm):
    ID, GROUP = "evaluatecounts", "accuracy"

    def displayName(self) -> str:
        return tr("Evaluate counts")

    def tags(self) -> list[str]:
        return tr("count,accuracy,error,bootstrap,compare").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Compares the number of trees in one or more layers with a reference, plot by plot, and "
            "says how sure the errors and the differences between the layers are.\n"
            "Without plots it counts in a grid, so the reference must cover all the ground. The "
            "outputs are for the first layer; the table and the report have all."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            QgsProcessingParameterMultipleLayers(
                "PREDICTED", tr("Found trees"), parameters.ANY_GEOMETRY
            ),
            parameters.crowns("REFERENCE", tr("Reference trees")),
            parameters.optional_polygons("PLOTS", tr("Plots")),
            parameters.advanced(
                parameters.number(
                    "CELL", tr("Side of a grid cell (m)"), CELL_RANGE_M, EvaluateCounts.cell
                )
            ),
            parameters.advanced(parameters.seed(EvaluateCounts.seed)),
            map_parameters.table_output("OUTPUT", tr("Count errors")),
            parameters.report(),
        )
        self.add_figures(
            MAE=tr("Mean absolute error (trees per plot)"),
            RMSE=tr("Root mean square error (trees per plot)"),
            BIAS=tr("Bias (trees per plot)"),
            TCRE=tr("Error of the total count (%)"),
        )

    def describe_job(self, request: Request) -> EvaluateCounts:
        return EvaluateCounts(
            predicted=request.vectors("PREDICTED"),
            reference=request.vector("REFERENCE"),
            plots=request.optional_vector("PLOTS"),
            cell=request.number("CELL"),
            seed=int(request.number("SEED")),
            output=request.optional_output("OUTPUT"),
            report=request.optional_output("REPORT"),
        )
