"""Hands a job to the worker process and relays what it says."""

from __future__ import annotations

import json
import shutil
from typing import Any

from qgis.core import QgsProcessingException, QgsProcessingFeedback

from ..engine.jobs import TRAINING_MODULES, Figures, to_json
from ..i18n import tr
from ..resources import ROOT
from .child import Ending, run_child
from .interpreter import Interpreter, require_interpreter

# Imports this very folder as `crownwise`, whatever it is called and whatever else is installed.
BOOTSTRAP = """
import sys
sys.path[:] = filter(None, sys.path)
from importlib.util import module_from_spec, spec_from_file_location
spec = spec_from_file_location("crownwise", sys.argv[1])
sys.modules["crownwise"] = module_from_spec(spec)
from crownwise.worker import main
sys.exit(main())
"""


def run_job(
    job: object, feedback: QgsProcessingFeedback, python: Interpreter | None = None
) -> Figures:
    python = python or require_interpreter()
    command = [str(python.path), "-c", BOOTSTRAP, str(ROOT / "__init__.py"), "--attached"]
    relay = _Relay(feedback)
    try:
        ending = run_child(command, python.variables(), relay.take, feedback, to_json(job) + "\n")
    finally:
        for folder in relay.staging:
            shutil.rmtree(folder, ignore_errors=True)
    if ending.code == 0 and relay.last["kind"] == "result":
        return dict(relay.last["figures"])
    raise QgsProcessingException(relay.explain(ending, python))


class _Relay:
    def __init__(self, feedback: QgsProcessingFeedback) -> None:
        self.feedback = feedback
        self.staging: list[str] = []
        self.last: dict[str, Any] = {"kind": "silence"}

    def take(self, line: str) -> None:
        try:
            event = json.loads(line)
            kind = event["kind"]
        except (ValueError, KeyError, TypeError):  # such as a start-up script's greeting
            self.feedback.pushConsoleInfo(line)
            return
        if kind == "progress":
            self.feedback.setProgress(100 * event["fraction"])
        elif kind == "info":
            self.feedback.pushInfo(_text(event))
        elif kind == "warning":
            self.feedback.pushWarning(_text(event))
        elif kind == "staging":
            self.staging.append(event["path"])
        else:
            self.last = event

    def explain(self, ending: Ending, python: Interpreter) -> str:
        if self.last["kind"] == "error":
            return _text(self.last)
        if self.last["kind"] == "missing" and self.last["package"] in TRAINING_MODULES:
            return tr(
                "Training needs more libraries. Run “Set up the engine” with training support."
            )
        if self.last["kind"] == "missing":
            return tr(
                "{python} cannot load “{package}”. Run “Set up the engine”, and clear the Python "
                "interpreter in the Processing settings.",
                python=python.path,
                package=self.last["package"],
            )
        self.feedback.pushConsoleInfo("\n".join(ending.errors))
        return tr(
            "The engine stopped unexpectedly ({cause}). Nothing was written. If memory ran out, "
            "try a smaller area; otherwise set up the engine again.",
            cause=ending.cause,
        )


def _text(event: dict[str, Any]) -> str:
    return tr(event["template"], **event["values"])
