"""A small histogram of crown widths, in the colours of the current theme."""

from __future__ import annotations

from qgis.PyQt.QtCore import QRectF, Qt
from qgis.PyQt.QtGui import QColor, QPainter, QPaintEvent
from qgis.PyQt.QtWidgets import QWidget

BAR_COLOUR = QColor("#3f9d5f")  # reads on light and dark
LABELS = 5


class Histogram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counts: list[int] = []
        self._step = 1.0
        self.setFixedHeight(5 * self.fontMetrics().height())

    def set_counts(self, counts: list[int], step: float) -> None:
        self.counts, self._step = counts, step
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not any(self.counts):
            return
        painter, text_height = QPainter(self), self.fontMetrics().height()
        painter.setPen(self.palette().windowText().color())
        floor, width = self.height() - text_height - 2, self.width() / len(self.counts)
        for index, count in enumerate(self.counts):
            height = floor * count / max(self.counts)
            painter.fillRect(QRectF(index * width, floor - height, width - 1, height), BAR_COLOUR)
        every = 1 + len(self.counts) // LABELS
        for index in range(0, len(self.counts) - every // 2, every):
            painter.drawLine(int(index * width), floor, int(index * width), floor + 4)
            place = QRectF(index * width + 2, floor + 2, every * width, text_height)
            painter.drawText(place, Qt.AlignmentFlag.AlignLeft, f"{index * self._step:g} m")
        painter.drawLine(0, floor, self.width(), floor)
        painter.end()
