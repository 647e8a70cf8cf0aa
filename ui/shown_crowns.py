"""A crown layer with its confidence filter, and the figures of what the filter lets through."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate
from typing import Any

from qgis.core import QgsDefaultValue, QgsFeatureRequest, QgsVectorLayer, QgsWkbTypes

from ..processing_provider.raster_inputs import ground_size

THRESHOLD, HECTARES = "crownwise/threshold", "crownwise/surveyed_ha"
FIELDS = ("score", "width_m", "on_edge")
HISTOGRAM_BARS = 16


class ShownCrowns:
    """Reads the layer once, so that the figures can follow the slider at any size."""

    def __init__(self, layer: Any) -> None:
        self.layer = layer
        self.hectares = float(layer.customProperty(HECTARES, 0))
        self.reload()

    @property
    def threshold(self) -> float:
        return float(self.layer.customProperty(THRESHOLD, 0))

    def filter_at(self, threshold: float) -> None:
        self.layer.setCustomProperty(THRESHOLD, threshold)
        # A crown that the user drew has no score, and always shows.
        self.layer.setSubsetString(f'"score" >= {threshold:.2f} OR "score" IS NULL')

    def reload(self) -> None:
        rows = sorted(self._rows(), key=lambda row: row[0])
        whole = [(score, width) for score, width in rows if width is not None]
        self._scores = [score for score, _ in rows]
        self._whole_scores = [score for score, _ in whole]
        self._width_sums = [0.0, *accumulate(width for _, width in whole)]
        widest = max((width for _, width in whole), default=1.0)
        self.bar_width = next(
            (step for step in (0.5, 1, 2, 5) if widest < step * HISTOGRAM_BARS), 10
        )
        self._bars: list[list[float]] = [[] for _ in range(int(widest / self.bar_width) + 1)]
        for score, width in whole:
            self._bars[int(width / self.bar_width)].append(score)

    def count(self, threshold: float) -> int:
        return len(self._scores) - bisect_left(self._scores, threshold)

    def mean_width(self, threshold: float) -> float | None:
        first = bisect_left(self._whole_scores, threshold)
        count = len(self._whole_scores) - first
        return (self._width_sums[-1] - self._width_sums[first]) / count if count else None

    def histogram(self, threshold: float) -> list[int]:
        return [len(scores) - bisect_left(scores, threshold) for scores in self._bars]

    def _rows(self) -> list[tuple[float, float | None]]:
        """Score and width of every crown, filtered or not. No width where it does not count."""
        whole = QgsVectorLayer(
            self.layer.source().split("|subset=")[0], "", self.layer.providerType()
        )
        if not set(FIELDS) <= set(whole.fields().names()):
            return []
        request = QgsFeatureRequest().setFlags(QgsFeatureRequest.Flag.NoGeometry)
        values = ([feature[name] for name in FIELDS] for feature in whole.getFeatures(request))
        return [
            (score or 1.0, width if width and not on_edge else None)
            for score, width, on_edge in values
        ]


def measure_on_edit(layer: Any) -> None:
    """Have QGIS renew a crown's figures when it is drawn or reshaped."""
    extent = layer.extent()
    if layer.geometryType() != QgsWkbTypes.GeometryType.PolygonGeometry or extent.isEmpty():
        return
    width, height = ground_size(extent, layer.crs(), layer.transformContext())
    scale_x, scale_y = width / extent.width(), height / extent.height()
    across, down = (
        f"bounds_width($geometry) * {scale_x!r}",
        f"bounds_height($geometry) * {scale_y!r}",
    )
    formulas = {
        "width_ew": across,
        "width_ns": down,
        "width_m": f"({across} + {down}) / 2",
        "area_m2": f"area($geometry) * {scale_x * scale_y!r}",
    }
    for name, formula in formulas.items():
        renewed = QgsDefaultValue(f"round({formula}, 3)", applyOnUpdate=True)
        layer.setDefaultValueDefinition(layer.fields().indexOf(name), renewed)
