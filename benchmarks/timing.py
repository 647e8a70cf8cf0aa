"""Times whole commands, and takes the peak memory of their largest process."""

from __future__ import annotations

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from ..resources import ROOT
from .large_scenes import FOLDER

PEERS = ROOT / ".build" / "peers"


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: int
    printed: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes} MB"


def measure(command: list[object], variables: dict[str, str] | None = None) -> Timing:
    timer = ["/usr/bin/time", "--format=%M", "--output", FOLDER / "memory.txt"]
    started = time.perf_counter()
    ended = subprocess.run(
        list(map(str, timer + command)), env=variables, cwd=FOLDER, capture_output=True, text=True
    )
    if ended.returncode:
        raise SystemExit(f"{command} failed:\n{ended.stderr[-2000:]}")
    seconds = time.perf_counter() - started
    return Timing(seconds, int((FOLDER / "memory.txt").read_text()) // 1000, ended.stdout)


def ours(name: str, **parameters: object) -> Timing:
    lists = {
        key: value if isinstance(value, list) else [value] for key, value in parameters.items()
    }
    values = [f"{key}={item}" for key, items in lists.items() for item in items]
    return measure(["qgis_process", "run", f"crownwise:{name}", "--", *values])


def peer(*arguments: object) -> Timing:
    variables = {"PATH": os.defpath, "HOME": str(FOLDER), "HF_HUB_OFFLINE": "1"}
    script = Path(__file__).with_name("peers.py")
    return measure([PEERS / "bin" / "python", "-P", script, *arguments], variables)
