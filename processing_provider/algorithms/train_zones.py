"""crownwise:trainzones"""

from __future__ import annotations

from ...engine.map_jobs import TrainZones
from ...i18n import tr
from .. import map_parameters, parameters
from ..base import JobAlgorithm
from ..request import Request


class TrainZonesAlgorithm(JobAlgorithm):
    ID, GROUP = "trainzones", "zones"

    def displayName(self) -> str:
        return tr("Train a zone model")

    def tags(self) -> list[str]:
        return tr("zones,random forest,classify,train,structure").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Learns forest structural zones from polygons or points that you labelled, on any "
            "layers: colour alone, or multispectral, thermal and height.\n"
            "Draw 20 or more small samples of each zone, all over the area. The forest scheme is 1 "
            "tree top, 2 dead tree trunk, 3 shallow canopy, 4 dark upper canopy, 5 understory and 6 "
            "exposed surface, by number or by name. Your own classes work too.\n"
            "The accuracy comes from samples that the forest had not seen."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            *map_parameters.zone_training(), parameters.model_output("MODEL"), parameters.report()
        )
        self.add_figures(**map_parameters.class_figures())

    def describe_job(self, request: Request) -> TrainZones:
        return TrainZones(
            map_parameters.read_zone_training(request),
            request.output("MODEL"),
            request.optional_output("REPORT"),
        )
