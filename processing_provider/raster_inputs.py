"""Gives the worker a raster layer as the user sees it, fetching it first if it is a web map."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsDistanceArea,
    QgsPointXY,
    QgsProcessingException,
    QgsRasterBlockFeedback,
    QgsRasterFileWriter,
    QgsRasterLayer,
    QgsRasterPipe,
    QgsRectangle,
    QgsReferencedRectangle,
)
from qgis.PyQt.QtCore import Qt

from ..engine.jobs import RasterInput
from ..i18n import tr
from .child import stop_if_cancelled
from .vector_inputs import crs_definition, export_failed

WEB_RESOLUTION_M = 0.1
WEB_MARGIN_M = 15.0  # so that crowns on the area's border are seen whole
MAX_WEB_KM2 = 25.0


class RasterSnapshot:
    """Taken on the main thread. After that the layer may change or go."""

    def __init__(self, layer: QgsRasterLayer, bands: list[int], pixel_size: float | None) -> None:
        provider = layer.dataProvider()
        self._name, self._crs = layer.name(), QgsCoordinateReferenceSystem(layer.crs())
        self._web = None if layer.providerType() == "gdal" else provider.clone()
        path = layer.source().split("|")[0]
        self._input = RasterInput(
            str(Path(path).absolute()) if self._web is None and Path(path).exists() else path,
            crs_definition(layer.crs()) if layer.crs() != provider.crs() or self._web else None,
            bands or None,
            pixel_size,
            [span.min() for span in provider.userNoDataValues(1) if span.min() == span.max()]
            or None,
            ignore_nodata=provider.sourceHasNoDataValue(1) and not provider.useSourceNoDataValue(1),
        )

    def to_input(
        self, area: QgsReferencedRectangle | None, scratch: Path, context: Any, feedback: Any
    ) -> RasterInput:
        if self._web is None:
            return self._input
        if area is None:
            raise QgsProcessingException(
                tr(
                    "{layer} is not a file. Give an area or an extent to fetch from it.",
                    layer=self._name,
                )
            )
        transform = QgsCoordinateTransform(area.crs(), self._crs, context.transformContext())
        path = scratch / str(id(self)) / "web map.tif"
        path.parent.mkdir()
        feedback.setProgressText(tr("Fetching {layer}…", layer=self._name))
        self._fetch(transform.transformBoundingBox(area), path, context, feedback)
        return replace(self._input, path=str(path))

    def _fetch(self, extent: QgsRectangle, path: Path, context: Any, feedback: Any) -> None:
        width, height = ground_size(extent, self._crs, context.transformContext())
        if not width * height <= MAX_WEB_KM2 * 1e6:
            raise QgsProcessingException(
                tr(
                    "At most {limit:g} km² can be fetched from {layer}. Choose a smaller area.",
                    limit=MAX_WEB_KM2,
                    layer=self._name,
                )
            )
        extent = extent.buffered(WEB_MARGIN_M * extent.width() / max(width, 1e-6))
        size = ground_size(extent, self._crs, context.transformContext())
        columns, rows = (math.ceil(side / WEB_RESOLUTION_M) for side in size)
        pipe, progress = QgsRasterPipe(), QgsRasterBlockFeedback()
        pipe.set(self._web)
        feedback.canceled.connect(progress.cancel, Qt.ConnectionType.DirectConnection)
        writer = QgsRasterFileWriter(str(path))
        # Renamed in QGIS 3.44.
        set_options = getattr(writer, "setCreationOptions", None) or writer.setCreateOptions
        set_options(["TILED=YES", "COMPRESS=DEFLATE", "ZLEVEL=1", "BIGTIFF=IF_SAFER"])
        code = writer.writeRaster(
            pipe, columns, rows, extent, self._crs, context.transformContext(), progress
        )
        stop_if_cancelled(feedback)
        if code != QgsRasterFileWriter.WriterError.NoError or progress.errors():
            raise export_failed(self._name, next(iter(progress.errors()), code))


def ground_size(
    extent: QgsRectangle, crs: QgsCoordinateReferenceSystem, transforms: Any
) -> tuple[float, float]:
    """Metres across and down the middle of an extent."""
    if not crs.ellipsoidAcronym():  # a photo's local system states its unit
        unit = re.search(r'LENGTHUNIT\["[^"]*",([^,\]]+)', crs_definition(crs) or "")
        scale = float(unit[1]) if unit else 1.0
        return extent.width() * scale, extent.height() * scale
    ruler = QgsDistanceArea()
    ruler.setSourceCrs(crs, transforms)
    ruler.setEllipsoid("WGS84")
    x, y = extent.center().x(), extent.center().y()
    return (
        ruler.measureLine(QgsPointXY(extent.xMinimum(), y), QgsPointXY(extent.xMaximum(), y)),
        ruler.measureLine(QgsPointXY(x, extent.yMinimum()), QgsPointXY(x, extent.yMaximum())),
    )
