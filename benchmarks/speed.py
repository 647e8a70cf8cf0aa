"""Wall time and peak memory of whole commands, beside the peers: `[YOLO11N.onnx]`."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from ..engine.alignment.estimate import estimate_alignment
from ..engine.alignment.fitting import rms
from ..engine.jobs import AlignSeasons, RasterInput
from ..engine.rasters.source import open_raster
from ..resources import ROOT
from .large_scenes import distortion, large_scene
from .real_data import neon_plots, print_table

FOLDER = ROOT / "runs" / "bench"
PEERS = ROOT / ".build" / "peers"
SIDE = 10_000  # 1 km² at 10 cm


def measure(command: list[object], variables: dict[str, str] | None = None) -> list[object]:
    """Seconds, and the peak memory of the largest process in MB."""
    timer = ["/usr/bin/time", "--format=%M", "--output", FOLDER / "memory.txt"]
    started = time.perf_counter()
    subprocess.run(
        list(map(str, timer + command)), env=variables, cwd=FOLDER, check=True, capture_output=True
    )
    return [
        f"{time.perf_counter() - started:.1f}",
        int((FOLDER / "memory.txt").read_text()) // 1000,
    ]


def ours(name: str, **parameters: object) -> list[object]:
    values = [f"{key}={value}" for key, value in parameters.items()]
    return measure(["qgis_process", "run", f"crownwise:{name}", "--", *values])


def peer(*arguments: object) -> tuple[list[object], dict[str, str]]:
    variables = {
        "PATH": os.defpath,
        "PROJ_DATA": str(PEERS / "share" / "proj"),
        "HOME": str(FOLDER),
    }
    return [
        PEERS / "bin" / "python",
        "-P",
        Path(__file__).with_name("peers.py"),
        *arguments,
    ], variables


def warp_error(plain: Path, distorted: Path) -> float:
    with open_raster(RasterInput(str(plain))) as a, open_raster(RasterInput(str(distorted))) as b:
        alignment = estimate_alignment(a, b, AlignSeasons.max_shift)
    pixels = np.random.default_rng(0).uniform(0, SIDE, (20_000, 2))
    found = b.grid.to_pixels(alignment.warp(a.grid.to_map(pixels)))
    return 0.1 * rms(np.column_stack(distortion(found[:, 0], found[:, 1], SIDE)) - pixels)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    plain, shifted, distorted = (
        large_scene(FOLDER, SIDE, kind) for kind in ("plain", "shifted", "distorted")
    )
    pairs = [(plot.image, plot.other_years[0]) for plot in neon_plots() if plot.other_years]
    a, b = pairs[0]
    timings = {
        "QGIS's own start": measure(["qgis_process", "help", "native:buffer"]),
        "`detectcrowns`, a 40 m plot": ours("detectcrowns", SEASON_A=a, OUTPUT="plot.gpkg"),
        "`detectcrowns`, a 40 m pair": ours(
            "detectcrowns", SEASON_A=a, SEASON_B=b, OUTPUT="plot.gpkg"
        ),
        "`detectcrowns`, 1 km²": ours("detectcrowns", SEASON_A=plain, OUTPUT="one.gpkg"),
        "`detectcrowns`, a 1 km² pair": ours(
            "detectcrowns", SEASON_A=plain, SEASON_B=shifted, OUTPUT="two.gpkg"
        ),
        "`crownstatistics` on those crowns": ours(
            "crownstatistics", CROWNS="one.gpkg", OUTPUT="trees.gpkg", REPORT="r.html"
        ),
        "`evaluatecrowns` on them": ours(
            "evaluatecrowns", PREDICTED="one.gpkg", REFERENCE="two.gpkg", REPORT="r.html"
        ),
        "`alignseasons`, a distorted 1 km² pair": ours(
            "alignseasons", REFERENCE=plain, TARGET=distorted, OUTPUT="aligned.tif"
        ),
        "AROSICS's local mode on that pair": measure(
            *peer("arosics-local", plain, distorted, "arosics.tif")
        ),
    }
    if sys.argv[1:]:
        timings["GeoDeep with a YOLO11n, 1 km²"] = measure(
            *peer("geodeep", plain, Path(sys.argv[1]).resolve())
        )
    print_table(["Command", "Seconds", "Peak MB"], [[name, *row] for name, row in timings.items()])
    print(f"The known rotation and warp are undone to {warp_error(plain, distorted):.3f} m RMSE.")
    command, variables = peer("arosics-pairs", *(path for pair in pairs for path in pair))
    matches = subprocess.check_output(
        list(map(str, command)), env=variables, stderr=subprocess.DEVNULL, text=True
    )
    print(f"AROSICS matches {matches.split()[-1]} of the {len(pairs)} NEON pairs.")


if __name__ == "__main__":
    main()
