"""Detection on this machine's GPU against its CPU: the same crowns, and the time."""

from __future__ import annotations

import time

from ..engine.accuracy.evaluation import evaluate
from ..engine.jobs import DetectCrowns, Output, RasterInput
from ..worker import run
from .large_scenes import FOLDER, large_scene
from .patchwork import read
from .real_data import print_table


def main() -> None:
    image, rows = RasterInput(str(large_scene(10_000))), []
    for device in ("cpu", "gpu", "gpu"):  # The first run on a GPU also starts its libraries.
        started = time.perf_counter()
        run(DetectCrowns(image, Output(str(FOLDER / f"{device}.gpkg")), device=device))
        seconds, found = time.perf_counter() - started, read(FOLDER / f"{device}.gpkg")
        agreement = evaluate(found, read(FOLDER / "cpu.gpkg")).tally.f1
        rows.append([device, f"{seconds:.1f}", len(found), agreement])
    print_table(["Device", "Seconds for 1 km²", "Crowns", "F1 against the CPU's"], rows)


if __name__ == "__main__":
    main()
