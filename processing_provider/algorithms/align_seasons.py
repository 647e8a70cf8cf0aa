"""crownwise:alignseasons"""

from __future__ import annotations

from qgis.core import (
    QgsProcessingOutputString,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
)

from ...engine.jobs import PIXEL_SIZE_RANGE_M, AlignSeasons
from ...i18n import tr
from .. import parameters
from ..base import JobAlgorithm
from ..request import Request


class AlignSeasonsAlgorithm(JobAlgorithm):
    ID, GROUP = "alignseasons", "prepare"

    def displayName(self) -> str:
        return tr("Align seasons")

    def tags(self) -> list[str]:
        return tr("align,coregister,shift,warp,georeference,season").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Moves one flight onto another, so that each tree lies in the same place in both.\n"
            "The target may be another season, or a near-infrared, thermal or height raster. It is "
            "written on the reference's grid with all its bands. If the two do not match, nothing "
            "is written.\n"
            "The tie points show the correction measured at each place. Red ones disagreed with "
            "their neighbours and were not used."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        resolution = tr("Pixel size of the output (m; leave empty for the reference's grid)")
        self.add_parameters(
            QgsProcessingParameterRasterLayer("REFERENCE", tr("Reference (stays in place)")),
            QgsProcessingParameterRasterLayer("TARGET", tr("Target (is moved)")),
            parameters.number("RESOLUTION", resolution, PIXEL_SIZE_RANGE_M),
            *map(parameters.advanced, parameters.area()),
            parameters.max_shift(),
            parameters.bands("REFERENCE", tr("Red, green and blue bands of the reference")),
            parameters.bands("TARGET", tr("Red, green and blue bands of the target")),
            parameters.pixel_size(),
            QgsProcessingParameterRasterDestination("OUTPUT", tr("Aligned")),
            parameters.optional_layer_output("TIE_POINTS", tr("Tie points"), parameters.POINTS),
        )
        self.add_figures(
            SHIFT_X=tr("Correction to the east (m)"),
            SHIFT_Y=tr("Correction to the north (m)"),
            RMSE_BEFORE=tr("RMSE before (m)"),
            RMSE=tr("RMSE after (m)"),
        )
        self.addOutput(QgsProcessingOutputString("METHOD", tr("Kind of correction")))

    def describe_job(self, request: Request) -> AlignSeasons:
        return AlignSeasons(
            reference=request.raster("REFERENCE"),
            target=request.raster("TARGET"),
            output=request.output("OUTPUT"),
            tie_points=request.optional_output("TIE_POINTS", "tie_points"),
            max_shift=request.number("MAX_SHIFT"),
            resolution=request.optional_number("RESOLUTION"),
            area=request.optional_vector("AREA"),
            extent=request.extent(),
        )
