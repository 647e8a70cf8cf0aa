"""crownwise:extracttreetops"""

from __future__ import annotations

from qgis.core import QgsProcessingParameterVectorDestination

from ...engine.map_jobs import TOP_RANGES, ExtractTreeTops, TopSettings
from ...i18n import tr
from .. import map_parameters, parameters
from ..base import JobAlgorithm
from ..request import Request


class ExtractTreeTopsAlgorithm(JobAlgorithm):
    ID, GROUP = "extracttreetops", "zones"

    def displayName(self) -> str:
        return tr("Extract tree tops")

    def tags(self) -> list[str]:
        return tr("tops,count,dead,chm,local maxima").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Puts a point on each living and dead tree top of a zone map. Small patches of the "
            "tree-top zone give one top each, and large ones a top at each peak.\n"
            "Given a canopy height model instead, it finds the cells that are highest in a circle "
            "that grows with their height.\n"
            "If large trees get several tops, raise the least distance between tops. “Tune tree "
            "tops” finds the settings from trees that you marked."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(*map_parameters.top_source())
        for name, label in map_parameters.top_labels().items():
            setting = parameters.number(
                name.upper(), label, TOP_RANGES[name], getattr(TopSettings, name)
            )
            is_common = name in ("threshold", "peak_distance")
            self.addParameter(setting if is_common else parameters.advanced(setting))
        self.add_parameters(
            QgsProcessingParameterVectorDestination("OUTPUT", tr("Tree tops"), parameters.POINTS),
            map_parameters.optional_raster_output("REFINED", tr("Zones with dead tops"), False),
        )
        self.add_figures(
            COUNT=tr("Number of trees"), LIVING=tr("Living tops"), DEAD=tr("Dead tops")
        )

    def describe_job(self, request: Request) -> ExtractTreeTops:
        return ExtractTreeTops(
            source=map_parameters.read_top_source(request),
            settings=TopSettings(**{name: request.number(name.upper()) for name in TOP_RANGES}),
            output=request.output("OUTPUT", "tops"),
            refined=request.optional_output("REFINED"),
        )
