"""What training gains: `fine-tune BASE.onnx`, `prune MODEL.onnx`, or `recipes [NAME …]`."""

from __future__ import annotations

import argparse
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely
import torch

from ..engine import jobs
from ..engine.detection.detector import Detector
from ..engine.feedback import SILENT
from ..engine.jobs import Output, PruneDetector, TrainDetector, TrainingData
from ..engine.rasters.source import open_raster
from ..engine.vectors.read import Layer, read_polygons
from ..models.data.datasets import read_dataset
from ..models.data.sampling import CropSampler
from ..models.data.scenes import Scene, SceneSet, whole_scene, whole_source
from ..models.export import export_model
from ..models.recipes import RECIPES
from ..models.shipped import VALIDATION_PLOTS, load_neon
from ..models.trained import Model, build_model, load_model
from ..models.training import Schedule, Trainer
from ..worker import run
from .real_data import data_folder, print_table

TRAINING_SCENE, TEST_SCENE = (
    "2019_YELL_2_528000_4978000_image_crop2",
    "2019_YELL_2_541000_4977000_image_crop",
)
NAIP_RESOLUTION = 0.3
NAIP_BOX_M = 7.0  # its labels are points


def yellowstone(scene: str, scratch: Path) -> Path:
    folder = scratch / scene
    folder.mkdir(exist_ok=True)
    for ending in ("jpg", "xml"):
        shutil.copyfile(
            data_folder() / "neon-voc" / f"{scene}.{ending}", folder / f"scene.{ending}"
        )
    return folder


def speeds(models: list[Path]) -> list[float]:
    """Each network's best of several interleaved runs on one tile, in Mpx/s."""
    detectors = [Detector(str(model), "cpu", SILENT) for model in models]
    best = [0.0] * len(models)
    for _ in range(7):
        for index, detector in enumerate(detectors):
            side, bands = detector.card.tile_size, len(detector.card.bands)
            tile = np.random.default_rng(0).integers(0, 255, (bands, side, side), np.uint8)
            started = time.perf_counter()
            detector.detect(tile, 0.5)
            best[index] = max(best[index], side**2 / 1e6 / (time.perf_counter() - started))
    return best


def on_another_scene(models: dict[str, Path], scratch: Path) -> None:
    (source,) = read_dataset(yellowstone(TEST_SCENE, scratch), 0.1, SILENT)
    rows: list[list[object]] = []
    for (name, path), speed in zip(models.items(), speeds(list(models.values()))):
        model = load_model(path)
        scenes = [whole_scene(source, model.card.resolution)]
        f1, ap50 = (
            model.tally(scenes).above(model.card.threshold).f1,
            model.tally(scenes, iou=0.5).average_precision,
        )
        rows.append([name, f1, ap50, f"{model.parameters:,}", f"{speed:.1f}"])
    print_table(["Model", "F1", "AP50", "Parameters", "Mpx/s"], rows)


def fine_tune(base: Path, minutes: float, output: Path, scratch: Path) -> None:
    data = TrainingData(dataset=str(yellowstone(TRAINING_SCENE, scratch)), pixel_size=0.1)
    report = Output(str(output.with_suffix(".html")))
    print(
        run(
            TrainDetector(
                data, Output(str(output)), start=str(base), minutes=minutes, report=report
            )
        )
    )
    on_another_scene({"Before": base, "Fine-tuned": output}, scratch)


def prune(model: Path, minutes: float, output: Path, scratch: Path) -> None:
    data = TrainingData(dataset=str(yellowstone(TRAINING_SCENE, scratch)), pixel_size=0.1)
    print(run(PruneDetector(data, Output(str(output)), str(model), minutes=minutes)))
    on_another_scene({"Before": model, "Pruned": output}, scratch)


def naip_scenes(split: str, infrared: bool) -> list[Scene]:
    scenes = []
    for labels in sorted(data_folder().glob(f"naip/{split}/*_2020.geojson")):
        rasters = [
            jobs.RasterInput(str(labels).replace("2020.geojson", f"{year}.tif"))
            for year in (2020, 2018)
        ]
        with open_raster(rasters[0]) as raster:
            points = read_polygons(jobs.VectorInput(str(labels)), SILENT, or_points=True).to_crs(
                raster.grid.crs
            )
        boxes = Layer(
            shapely.buffer(points.geometries, NAIP_BOX_M / 2, cap_style="square"), points.crs
        )
        source = replace(whole_source(rasters[: 1 if infrared else 2], boxes), align=False)
        scenes.append(whole_scene(source, NAIP_RESOLUTION, infrared))
    return scenes


def recipe_data(dataset: str, infrared: bool) -> tuple[list[Scene], list[Scene], list[Scene]]:
    """Training, validation and test scenes."""
    if dataset == "naip":
        scenes = naip_scenes("train", infrared)
        return (
            [s for i, s in enumerate(scenes) if i % 10],
            scenes[::10],
            naip_scenes("test", infrared),
        )
    plots, test = (
        load_neon(data_folder() / "neon" / split, years=2) for split in ("train", "test")
    )
    held = [plot for plot in plots if plot.name.startswith(VALIDATION_PLOTS)]
    return [plot for plot in plots if not plot.name.startswith(VALIDATION_PLOTS)], held, test


def train_recipe(
    name: str, train: list[Scene], validation: list[Scene], steps: int, scratch: Path
) -> Model:
    torch.manual_seed(0)
    recipe = RECIPES[name]
    model = build_model(
        replace(recipe.blank_card(name, 0.1), recipe=name, box_loss=recipe.box_loss)
    )
    schedule = Schedule(steps, learning_rate=recipe.learning_rate, validations=2)
    trainer = Trainer(model, schedule, scratch / f"{name}.checkpoint")
    return trainer.run(CropSampler([SceneSet(train)], recipe.diet), validation, SILENT)


def compare_recipes(names: list[str], dataset: str, steps: int, scratch: Path) -> None:
    print_table(["Recipe", "F1", "AP50", "Parameters", "Mpx/s", "Minutes"], [])
    for name in names:
        train, validation, test = recipe_data(dataset, RECIPES[name].diet.infrared)
        started = time.monotonic()
        model = train_recipe(name, train, validation, steps, scratch)
        minutes, seasons = (time.monotonic() - started) / 60, max(model.card.seasons)
        f1 = model.tally(test, seasons).above(model.tally(validation, seasons).best_threshold()).f1
        ap50 = model.tally(test, seasons, 0.5).average_precision
        export_model(model, test[0], scratch / "model.onnx")
        (speed,) = speeds([scratch / "model.onnx"])
        print(
            f"| {name} | {f1:.3f} | {ap50:.3f} | {model.parameters:,} | {speed:.1f} | {minutes:.1f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("fine-tune", "prune", "recipes"))
    parser.add_argument("names", nargs="*")
    parser.add_argument("--minutes", type=float, default=TrainDetector.minutes)
    parser.add_argument("--dataset", choices=("neon", "naip"), default="neon")
    parser.add_argument("--steps", type=int, default=300)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.what == "recipes":
            compare_recipes(
                arguments.names or list(RECIPES), arguments.dataset, arguments.steps, Path(scratch)
            )
        else:
            measure = fine_tune if arguments.what == "fine-tune" else prune
            measure(
                Path(arguments.names[0]),
                arguments.minutes,
                Path(f"runs/{arguments.what}.onnx"),
                Path(scratch),
            )


if __name__ == "__main__":
    main()
