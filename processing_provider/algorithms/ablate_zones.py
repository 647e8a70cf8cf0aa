"""crownwise:ablatezones"""

from __future__ import annotations

from qgis.core import QgsProcessingOutputString

from ...engine.map_jobs import AblateZones
from ...i18n import tr
from .. import map_parameters, parameters
from ..base import JobAlgorithm
from ..request import Request


class AblateZonesAlgorithm(JobAlgorithm):
    ID, GROUP = "ablatezones", "zones"

    def displayName(self) -> str:
        return tr("Ablate zones")

    def tags(self) -> list[str]:
        return tr("zones,ablation,layers,importance").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Tells you which sensors are worth flying: it trains the zone model with all the "
            "layers, and again without each kind in turn (colour, multispectral, thermal, height)."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.add_parameters(
            *map_parameters.zone_training(),
            map_parameters.table_output(
                "OUTPUT", tr("Accuracy without each layer"), optional=False
            ),
            parameters.report(),
        )
        self.addOutput(QgsProcessingOutputString("MOST_USEFUL", tr("The most useful layer")))

    def describe_job(self, request: Request) -> AblateZones:
        return AblateZones(
            map_parameters.read_zone_training(request),
            request.output("OUTPUT"),
            request.optional_output("REPORT"),
        )
