"""Runs a child process that Cancel can always stop."""

from __future__ import annotations

import os
import queue
import signal
import subprocess  # nosec B404
import sys
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from qgis.core import QgsProcessingException, QgsProcessingFeedback

from ..i18n import tr

POLL_SECONDS = 0.1
KEPT_ERROR_LINES = 30


@dataclass(frozen=True)
class Ending:
    code: int
    errors: list[str]  # the last lines of stderr

    @property
    def cause(self) -> str:
        return self.errors[-1] if self.errors else tr("exit code {code}", code=self.code)


def stop_if_cancelled(feedback: QgsProcessingFeedback) -> None:
    if feedback.isCanceled():
        raise QgsProcessingException(tr("Cancelled. Nothing was written."))


def run_child(
    command: Sequence[str],
    variables: Mapping[str, str],
    on_line: Callable[[str], None],
    feedback: QgsProcessingFeedback,
    request: str = "",
) -> Ending:
    """Send `request`, and keep stdin open: its closing tells the child that QGIS has gone."""
    process = _start(command, variables)
    assert process.stdin
    lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    errors: deque[str] = deque(maxlen=KEPT_ERROR_LINES)
    readers = [
        _drain(process.stdout, lines.put, lambda: lines.put(None)),
        _drain(process.stderr, errors.append, lambda: None),
    ]
    try:
        with suppress(OSError):  # A child that died at once explains itself on stderr.
            process.stdin.write(request)
            process.stdin.flush()
        while (line := _next_line(lines, feedback)) is not None:
            on_line(line)
        process.wait()
    finally:
        _kill(process)
        for reader in readers:
            reader.join()
        with suppress(OSError):
            process.stdin.close()
        while not lines.empty():  # What it said last may name files to clean up.
            if line := lines.get():
                on_line(line)
    return Ending(process.returncode, list(errors))


def _start(command: Sequence[str], variables: Mapping[str, str]) -> subprocess.Popen[str]:
    try:
        return subprocess.Popen(  # nosec B603
            command,
            env=variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise QgsProcessingException(
            tr(
                "{python} cannot be started ({cause}). Correct or clear the Python interpreter in "
                "the Processing settings, or set up the engine again.",
                python=command[0],
                cause=error.strerror,
            )
        ) from error


def _kill(process: subprocess.Popen[str]) -> None:
    if process.poll() is None:
        if sys.platform == "win32":
            process.kill()  # a virtual environment's launcher takes its children with it
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _drain(
    stream: IO[str] | None, take: Callable[[str], None], done: Callable[[], None]
) -> threading.Thread:
    def read() -> None:
        if stream:
            with stream:
                for line in filter(None, map(str.strip, stream)):
                    take(line)
        done()

    thread = threading.Thread(target=read, daemon=True)
    thread.start()
    return thread


def _next_line(lines: queue.SimpleQueue[str | None], feedback: QgsProcessingFeedback) -> str | None:
    while True:
        stop_if_cancelled(feedback)
        with suppress(queue.Empty):
            return lines.get(timeout=POLL_SECONDS)
