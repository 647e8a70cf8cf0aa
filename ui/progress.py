"""A progress bar with the time left and a Cancel button."""

from __future__ import annotations

import math

from qgis.PyQt.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from ..i18n import tr
from .runner import Runner

ESTIMATE_FROM_PERCENT = 3


class ProgressRow(QWidget):
    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.bar, self.cancel_button = QProgressBar(), QPushButton(tr("Cancel"))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.bar, 1)
        row.addWidget(self.cancel_button)
        self.cancel_button.clicked.connect(runner.cancel)
        runner.busy_changed.connect(self._show_busy)
        runner.progressed.connect(self._show_progress)
        self.hide()

    def _show_busy(self, is_busy: bool) -> None:
        self.bar.setRange(0, 0)
        self.setVisible(is_busy)

    def _show_progress(self, percent: float, seconds: float) -> None:
        self.bar.setRange(0, 100)
        self.bar.setValue(int(percent))
        self.bar.setFormat(progress_text(percent, seconds))


def progress_text(percent: float, seconds: float) -> str:
    if percent < ESTIMATE_FROM_PERCENT:
        return f"{int(percent)}%"
    left = seconds * (100 - percent) / percent
    if left > 90:
        return tr("{percent}% · {minutes} min left", percent=int(percent), minutes=round(left / 60))
    return tr("{percent}% · {seconds} s left", percent=int(percent), seconds=math.ceil(left))
