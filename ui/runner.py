"""Runs one Processing algorithm at a time in the background."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProject,
)
from qgis.PyQt.QtCore import QCoreApplication, QEventLoop, QObject, pyqtSignal

from ..i18n import tr

Results = dict[str, Any]


class _Feedback(QgsProcessingFeedback):
    """Collects on the task's thread what the dock shows once the task has ended."""

    def __init__(self) -> None:
        super().__init__()
        self.errors: list[str] = []
        self.warnings: list[str] = []

    def reportError(self, error: str, _fatal: bool = False) -> None:
        self.errors.append(error)

    def pushWarning(self, warning: str) -> None:
        self.warnings.append(warning)


@dataclass
class _Run:
    """The task only borrows its context and feedback, so they live here."""

    on_success: Callable[[Results], None]
    context: QgsProcessingContext = field(default_factory=QgsProcessingContext)
    feedback: _Feedback = field(default_factory=_Feedback)
    task: Any = None
    started: float = field(default_factory=time.monotonic)


class Runner(QObject):
    busy_changed = pyqtSignal(bool)
    progressed = pyqtSignal(float, float)  # percent, and seconds so far
    failed = pyqtSignal(str)
    warned = pyqtSignal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._run: _Run | None = None

    @property
    def is_busy(self) -> bool:
        return self._run is not None

    def start(self, name: str, parameters: Results, on_success: Callable[[Results], None]) -> None:
        self.stop()
        algorithm = QgsApplication.processingRegistry().algorithmById(f"crownwise:{name}")
        run = _Run(on_success)
        run.context.setProject(QgsProject.instance())
        run.task = QgsProcessingAlgRunnerTask(algorithm, parameters, run.context, run.feedback)
        if run.task.isCanceled():  # its inputs could not be prepared
            self._report_failure(run)
            return
        self._run = run
        run.task.progressChanged.connect(self._on_progress)
        run.task.executed.connect(self._on_end)
        self.busy_changed.emit(True)
        QgsApplication.taskManager().addTask(run.task)

    def cancel(self) -> None:
        if self._run:
            self._run.feedback.cancel()
            self._run.task.cancel()

    def stop(self) -> None:
        """Cancel, and wait the moment it takes until nothing uses the project or the plugin."""
        self.cancel()
        while self._run:
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            time.sleep(0.005)

    def _on_progress(self, percent: float) -> None:
        if self._run:
            self.progressed.emit(percent, time.monotonic() - self._run.started)

    def _on_end(self, succeeded: bool, results: Results) -> None:
        run, self._run = self._run, None
        self.busy_changed.emit(False)
        if run is None or run.feedback.isCanceled():
            return
        if not succeeded:
            self._report_failure(run)
            return
        for warning in run.feedback.warnings:
            self.warned.emit(warning)
        run.on_success(results)

    def _report_failure(self, run: _Run) -> None:
        errors = run.feedback.errors
        self.failed.emit(errors[0] if errors else tr("The run failed. See the log messages panel."))
