"""crownwise:evaluatecrowns"""

from __future__ import annotations

from ...engine.jobs import DISTANCE_RANGE_M, IOU_RANGE, MATCHINGS, EvaluateCrowns
from ...i18n import tr
from .. import parameters
from ..base import JobAlgorithm
from ..parameters import advanced, number
from ..request import Request


class EvaluateCrownsAlgorithm(JobAlgorithm):
    ID, GROUP = "evaluatecrowns", "accuracy"

    def displayName(self) -> str:
        return tr("Evaluate crowns")

    def tags(self) -> list[str]:
        return tr("accuracy,precision,recall,f1,validation,width").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Compares detected crowns with crowns that you trust, one to one, and tells how many "
            "were found, missed or false, and how right their widths are.\n"
            "If the reference covers only part of the survey, give that part as the area. Points, "
            "such as stems from the field, are matched by distance.\n"
            "On the map, hits are green, misses blue and false alarms red."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            parameters.crowns("PREDICTED", tr("Detected crowns")),
            parameters.crowns("REFERENCE", tr("Reference crowns")),
            parameters.optional_polygons("AREA", tr("Only within these polygons")),
            number("IOU", tr("Least overlap of a match (IoU)"), IOU_RANGE, EvaluateCrowns.iou),
            parameters.field(
                "WIDTH_FIELD", tr("Field with the measured crown width (m)"), "REFERENCE"
            ),
            advanced(parameters.choice("MATCH_BY", tr("Match by"), MATCHINGS)),
            advanced(
                number(
                    "DISTANCE",
                    tr("Greatest distance of a match (m)"),
                    DISTANCE_RANGE_M,
                    EvaluateCrowns.distance,
                )
            ),
            parameters.optional_layer_output(
                "MATCHES", tr("Hits, misses and false alarms"), parameters.ANY_GEOMETRY
            ),
            parameters.report(),
        )
        self.add_figures(
            PRECISION=tr("Precision"),
            RECALL=tr("Recall"),
            F1="F1",
            AP50="AP50",
            AP50_95="AP50:95",
            MEAN_IOU=tr("Mean IoU of the hits"),
            WIDTH_BIAS=tr("Width bias (m)"),
            WIDTH_MAE=tr("Width MAE (m)"),
            WIDTH_RMSE=tr("Width RMSE (m)"),
            WIDTH_R2=tr("Width R²"),
        )

    def describe_job(self, request: Request) -> EvaluateCrowns:
        has_points = request.has_points("PREDICTED") or request.has_points("REFERENCE")
        return EvaluateCrowns(
            predicted=request.vector("PREDICTED"),
            reference=request.vector("REFERENCE"),
            area=request.optional_vector("AREA"),
            match_by=request.choice("MATCH_BY"),
            iou=request.number("IOU"),
            distance=request.number("DISTANCE"),
            width_field=request.text("WIDTH_FIELD"),
            matches=request.optional_output(
                "MATCHES", "matched_points" if has_points else "matches"
            ),
            report=request.optional_output("REPORT"),
        )
