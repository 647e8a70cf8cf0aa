"""Wall time and peak memory of whole commands, beside the peers."""

from __future__ import annotations

import argparse
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import rasterio
import shapely
from affine import Affine

from ..engine.alignment.estimate import estimate_alignment
from ..engine.alignment.fitting import rms
from ..engine.detection.detector import Detector
from ..engine.feedback import SILENT
from ..engine.jobs import AlignSeasons, RasterInput
from ..engine.pipeline import THREADS, work_behind
from ..engine.rasters.grid import Grid
from ..engine.rasters.source import open_raster
from ..engine.runtime import Session
from .large_scenes import FOLDER, distortion, large_scene, many_crowns, mosaic, with_overviews
from .patchwork import NORTH, WEST, read, saved
from .real_data import neon_plots, print_table
from .timing import Timing, measure, ours, peer

SIDES = {"1 ha": 1000, "10 ha": 3162, "1 km²": 10_000}  # in pixels of 10 cm
SAMPLES = 600
LABELLED = f"{WEST},{WEST + 150},{NORTH - 150},{NORTH} [EPSG:32617]"  # what detectors train on
BRIEF = {"MINUTES": 0.05}  # What is timed is all that surrounds the training.
Rows = Iterator[tuple[str, Timing]]


def height_models(image: Path) -> dict[str, Path]:
    """Made of the image's brightness, at 20 and 50 cm."""
    paths = {}
    for name, step, blur in (("DSM", 2, 4), ("DTM", 5, 30)):
        paths[name] = image.with_name(f"{image.stem}_{name}.tif")
        if not paths[name].exists():
            with rasterio.open(image) as source:
                grey = source.read(2, out_shape=(source.height // step, source.width // step))
                grid = {
                    "crs": source.crs,
                    "transform": source.transform * source.transform.scale(step),
                }
            heights = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), blur) / 5 + blur * -0.2
            with rasterio.open(
                paths[name], "w", "GTiff", *grey.shape[::-1], 1, dtype="float32", **grid
            ) as out:
                out.write(heights, 1)
    return paths


def samples_from(crowns: Path) -> Path:
    """Discs on some crowns' centres, on their sides and beside them, as classes 1, 3 and 6."""
    trees = read(crowns)
    some = trees.geometries[:: max(len(trees) // SAMPLES, 1)]
    centres, widths = shapely.get_coordinates(shapely.centroid(some)), shapely.area(some) ** 0.5
    places = np.vstack([centres + widths[:, None] * share for share in (0, 0.25, 0.8)])
    discs, codes = shapely.buffer(shapely.points(places), 0.4), np.repeat([1, 3, 6], len(some))
    return Path(saved(FOLDER / "samples.gpkg", discs, code=codes).path)


def crown_algorithms(a: Path, b: Path) -> Rows:
    yield (
        "`detectcrowns`, two seasons",
        ours("detectcrowns", SEASON_A=a, SEASON_B=b, OUTPUT="two.gpkg"),
    )
    yield "`detectcrowns`", ours("detectcrowns", SEASON_A=a, OUTPUT="one.gpkg")
    dock = measure([sys.executable, "-m", "crownwise.benchmarks.dock", a])
    yield "The same in the dock", replace(dock, seconds=float(dock.printed))
    labels = {"SEASON_A": a, "CROWNS": "one.gpkg", "EXTENT": LABELLED, **BRIEF}
    for name, parameters in {
        "alignseasons": {"REFERENCE": a, "TARGET": b, "OUTPUT": "aligned.tif"},
        "compareseasons": {"SEASONS": [a, b], "CROWNS": "one.gpkg", "OUTPUT": "ranks.csv"},
        "traindetector": {**labels, "MODEL": "trained.onnx"},
        "prunedetector": {**labels, "OUTPUT": "pruned.onnx"},
        "crownstatistics": {"CROWNS": "one.gpkg", "OUTPUT": "trees.gpkg", "REPORT": "r.html"},
        "evaluatecrowns": {"PREDICTED": "one.gpkg", "REFERENCE": "two.gpkg", "REPORT": "r.html"},
        "evaluatecounts": {"PREDICTED": "one.gpkg", "REFERENCE": "two.gpkg", "REPORT": "r.html"},
    }.items():
        yield f"`{name}`", ours(name, **parameters)


def map_algorithms(a: Path) -> Rows:
    samples = {"SAMPLES": samples_from(FOLDER / "one.gpkg"), "CLASS_FIELD": "code"}
    zones = {"ZONES": "zones.tif", "SCORE": "score.tif"}
    for name, parameters in {
        "canopyheight": {**height_models(a), "OUTPUT": "chm.tif"},
        "stacklayers": {"LAYERS": [a, "chm.tif"], "OUTPUT": "stack.tif"},
        "trainzones": {"LAYERS": a, **samples, "MODEL": "zones.onnx", "REPORT": "r.html"},
        "ablatezones": {"LAYERS": [a, "chm.tif"], **samples, "OUTPUT": "ablation.csv"},
        "classifyzones": {
            "LAYERS": a,
            "MODEL": "zones.onnx",
            "OUTPUT": "zones.tif",
            "SCORE": "score.tif",
        },
        "extracttreetops": {**zones, "OUTPUT": "tops.gpkg"},
        "tunetreetops": {**zones, "REFERENCE": "one.gpkg"},
        "evaluatemap": {"MAP": "zones.tif", "REFERENCE": samples["SAMPLES"], "CLASS_FIELD": "code"},
        "trainspecies": {"LAYERS": a, **samples, **BRIEF, "MODEL": "species.onnx"},
        "mapspecies": {"LAYERS": a, "MODEL": "species.onnx", "OUTPUT": "species.tif"},
    }.items():
        yield f"`{name}`", ours(name, **parameters)


def every_algorithm(_yolo: Path | None) -> None:
    table: dict[str, list[object]] = {}
    for side in SIDES.values():
        a, b = large_scene(side), large_scene(side, "shifted")
        for rows in (crown_algorithms(a, b), map_algorithms(a)):
            for name, timing in rows:
                table.setdefault(name, [name]).append(timing)
                print(side, name, timing, file=sys.stderr, flush=True)
    print_table(["Command", *SIDES], list(table.values()))
    print(f"A dense species map is {dense_speed_up():.0f} times as fast as a patch for each pixel.")


def dense_speed_up() -> float:
    session, rng, seconds = Session(FOLDER / "species.onnx", "cpu"), np.random.default_rng(0), []
    for shape, pixels in (((1, 3, 538, 538), 512**2), ((256, 3, 27, 27), 256)):
        batch = rng.random(shape, np.float32)
        session.run(batch)
        started = time.perf_counter()
        session.run(batch)
        seconds.append((time.perf_counter() - started) / pixels)
    return seconds[1] / seconds[0]


def against_peers(yolo: Path | None) -> Rows:
    a, b = large_scene(10_000), large_scene(10_000, "shifted")
    yield "QGIS's own start", measure(["qgis_process", "help", "native:buffer"])
    yield "`detectcrowns`, 40 m", ours("detectcrowns", SEASON_A=large_scene(400), OUTPUT="c.gpkg")
    for quality in ("fast", "accurate"):
        given = {"SEASON_A": a, "QUALITY": quality, "OUTPUT": "c.gpkg"}
        yield f"`detectcrowns`, {quality}, 1 km²", ours("detectcrowns", **given)
        yield f"`detectcrowns`, {quality}, a 1 km² pair", ours("detectcrowns", SEASON_B=b, **given)
    if yolo:
        yield "GeoDeep with a YOLO11n, 1 km²", peer("geodeep", a, yolo.resolve())
    for side in (400, 1540):
        yield f"DeepForest, {side // 10} m", peer("deepforest", large_scene(side))
    a, bent = large_scene(3162), large_scene(3162, "distorted")
    yield (
        "`alignseasons`, 10 ha, distorted",
        ours("alignseasons", REFERENCE=a, TARGET=bent, OUTPUT="o.tif"),
    )
    yield "AROSICS's local mode on that", peer("arosics_local", a, bent, "arosics.tif")
    ours("detectcrowns", SEASON_A=a, OUTPUT="c.gpkg")
    samples = samples_from(FOLDER / "c.gpkg")
    for resolution in (0.2, 0.1):
        ours(
            "trainzones",
            LAYERS=a,
            SAMPLES=samples,
            CLASS_FIELD="code",
            RESOLUTION=resolution,
            MODEL="z.onnx",
        )
        yield (
            f"`classifyzones`, 10 ha at {resolution} m",
            ours("classifyzones", LAYERS=a, MODEL="z.onnx", OUTPUT="o.tif"),
        )
    plain = peer("scikit_learn", a, samples, "o.tif")
    yield "scikit-learn on that, classifying only", replace(plain, seconds=float(plain.printed))


def network_alone(width: int, height: int) -> Timing:
    """On the tiles of a pair of this size at 10 cm."""
    detector, pixels = Detector(None, "cpu", SILENT), np.tile(mosaic(1600, 0, 1600), (2, 1, 1))
    halo = 2 * detector.card.halo
    grid = Grid(None, Affine.identity(), width + -width % 32, height + -height % 32)
    tiles = [
        ([pixels[:, : rows + halo, : columns + halo].copy()], 0.5)
        for *_, columns, rows in grid.blocks(detector.card.tile_size - halo)
    ]
    started = time.perf_counter()
    list(work_behind(detector.detect, tiles, THREADS))
    return Timing(time.perf_counter() - started, 0, "")


def whole_surveys(_yolo: Path | None) -> Rows:
    for layout in ("tiled", "striped", "with overviews"):
        a, b = (
            large_scene(25_000, kind, 15_000, 4, layout != "striped")
            for kind in ("plain", "shifted")
        )
        a, b = map(with_overviews, (a, b)) if layout == "with overviews" else (a, b)
        name = f"a 2.5 cm pair, {layout}"
        peer("decode", a, b)  # so that neither row waits for the disk
        yield (
            f"`detectcrowns`, {name}",
            ours("detectcrowns", SEASON_A=a, SEASON_B=b, OUTPUT="c.gpkg"),
        )
        yield "Only decoding it", peer("decode", a, b)
    yield "Only the network on it", network_alone(6250, 3750)
    yield (
        "`detectcrowns`, 1 Gpx",
        ours("detectcrowns", SEASON_A=large_scene(31_623), OUTPUT="c.gpkg"),
    )
    a, b = (many_crowns(1_000_000, seed) for seed in (1, 2))
    yield (
        "`crownstatistics`, a million crowns",
        ours("crownstatistics", CROWNS=a, OUTPUT="t.gpkg", REPORT="r.html"),
    )
    yield (
        "`evaluatecrowns` on them",
        ours("evaluatecrowns", PREDICTED=a, REFERENCE=b, REPORT="r.html"),
    )


def alignment_checks(_yolo: Path | None) -> None:
    side = SIDES["1 km²"]
    plain, bent = (RasterInput(str(large_scene(side, kind))) for kind in ("plain", "distorted"))
    with open_raster(plain) as a, open_raster(bent) as b:
        warp = estimate_alignment(a, b, AlignSeasons.max_shift).warp
    pixels = np.random.default_rng(0).uniform(0, side, (20_000, 2))
    found = b.grid.to_pixels(warp(a.grid.to_map(pixels)))
    error = 0.1 * rms(np.column_stack(distortion(found[:, 0], found[:, 1], side)) - pixels)
    print(f"The known rotation and warp are undone to {error:.3f} m RMSE.")
    pairs = [(plot.image, plot.other_years[0]) for plot in neon_plots() if plot.other_years]
    matches = peer("arosics_pairs", *(path for pair in pairs for path in pair)).printed
    print(f"AROSICS matches {matches.split()[-1]} of the {len(pairs)} NEON pairs.")


PARTS = {
    "peers": against_peers,
    "surveys": whole_surveys,
    "all": every_algorithm,
    "alignment": alignment_checks,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yolo", nargs="?", type=Path, help="a YOLO11n for GeoDeep, as ONNX")
    parser.add_argument("--only", nargs="*", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    for part in arguments.only:
        for name, timing in PARTS[part](arguments.yolo) or ():
            print(f"| {name} | {timing.seconds:.1f} | {timing.megabytes} |", flush=True)


if __name__ == "__main__":
    main()
