"""What training gains: `fine-tune BASE.onnx`, `prune MODEL.onnx`, `recipes [NAME …]` or `costs`."""

from __future__ import annotations

import argparse
import itertools
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from ..engine.arrays import Array
from ..engine.boxes import box_centres
from ..engine.detection.detector import Detector
from ..engine.feedback import SILENT
from ..engine.jobs import Output, PruneDetector, TrainDetector, TrainingData
from ..models.crown_lesson import CrownLesson
from ..models.data.cutting import whole_scene
from ..models.data.datasets import read_dataset
from ..models.data.sampling import CropSampler
from ..models.data.scenes import Scene, SceneSet
from ..models.export import export_model
from ..models.recipes import RECIPES
from ..models.shipped.data import load_naip, load_neon, split_plots
from ..models.trained import Model, build_model, load_model
from ..models.training import Schedule, Trainer
from ..worker import run
from .newcomer import elsewhere
from .real_data import data_folder, print_table

TRAINING_SCENE, TEST_SCENE = (
    "2019_YELL_2_528000_4978000_image_crop2",
    "2019_YELL_2_541000_4977000_image_crop",
)
PLOT_PX, RIM_PX = 400, 40
RECIPE_BATCHES = ((256, 12),)
RECIPE_RATES = {False: 2e-3, True: 5e-4}  # by whether it has two stages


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
    for _ in range(4):
        for index, detector in enumerate(detectors):
            side, bands = detector.card.tile_size, len(detector.card.bands)
            tile = np.random.default_rng(0).integers(0, 255, (bands, side, side), np.uint8)
            started = time.perf_counter()
            detector.detect([tile], 0.5)
            best[index] = max(best[index], side**2 / 1e6 / (time.perf_counter() - started))
    return best


def whole_against_plots(model: Model, scene: Scene) -> float:
    """How many more crowns the whole scene gives than plots cut out of it, away from their rims."""

    def centres(image: Array) -> Array:
        found = model.find(replace(scene, seasons=[image]), seasons=1)
        return box_centres(found.boxes[found.scores >= model.card.threshold])

    def inside(places: Array) -> int:
        return int((abs(places - PLOT_PX / 2) < PLOT_PX / 2 - RIM_PX).all(axis=1).sum())

    image, whole, in_plots = scene.seasons[0], 0, 0
    everywhere = centres(image)
    starts = (range(0, side - PLOT_PX + 1, PLOT_PX) for side in image.shape[:2])
    for top, left in itertools.product(*starts):
        whole += inside(everywhere - (left, top))
        in_plots += inside(centres(image[top : top + PLOT_PX, left : left + PLOT_PX]))
    return whole / in_plots - 1


def on_another_scene(models: dict[str, Path], scratch: Path) -> None:
    (source,) = read_dataset(yellowstone(TEST_SCENE, scratch), 0.1, SILENT)
    others = elsewhere(load_neon(data_folder() / "neon" / "train", years=1))
    rows: list[list[object]] = []
    for (name, path), speed in zip(models.items(), speeds(list(models.values()))):
        model = load_model(path)
        scene = whole_scene(source, model.card.resolution)
        f1, others_f1 = (model.tally(s).above(model.card.threshold).f1 for s in ([scene], others))
        ap50 = model.tally([scene], iou=0.5).average_precision
        cutting = f"{whole_against_plots(model, scene):+.0%}"
        rows.append([name, f1, ap50, cutting, others_f1, f"{model.parameters:,}", f"{speed:.1f}"])
    header = ["Model", "F1", "AP50", "Whole against plots", "F1 elsewhere", "Parameters", "Mpx/s"]
    print_table(header, rows)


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


def recipe_data(dataset: str, infrared: bool) -> tuple[list[Scene], list[Scene], list[Scene]]:
    """Training, validation and test scenes."""
    folders = [data_folder() / dataset / split for split in ("train", "test")]
    if dataset == "naip":
        scenes, test = (load_naip(folder, infrared) for folder in folders)
        return [scene for at, scene in enumerate(scenes) if at % 10], scenes[::10], test
    plots, test = (load_neon(folder, years=2) for folder in folders)
    return (*split_plots(plots), test)


def new_model(name: str) -> Model:
    torch.manual_seed(0)
    recipe = RECIPES[name]
    return build_model(replace(recipe.blank_card(name, 0.1), recipe=name, box_loss=recipe.box_loss))


def recipe_scores(name: str, dataset: str, steps: int, scratch: Path) -> list[object]:
    model = new_model(name)
    train, validation, test = recipe_data(dataset, model.recipe.diet.infrared)
    sampler = CropSampler([SceneSet(train)], replace(model.recipe.diet, shapes=RECIPE_BATCHES))
    schedule = Schedule(steps, learning_rate=RECIPE_RATES[model.recipe.is_two_stage], validations=1)
    lesson = CrownLesson(model, sampler, validation)
    trainer = Trainer(model.network, lesson, schedule, scratch / f"{name}.checkpoint")
    trainer.run(SILENT)
    model, seasons = replace(model, network=trainer.average), max(model.card.seasons)
    f1 = model.tally(test, seasons).above(model.tally(validation, seasons).best_threshold()).f1
    return [name, f1, model.tally(test, seasons, 0.5).average_precision]


def recipe_costs(name: str, scenes: list[Scene], scratch: Path) -> list[object]:
    """In full precision and untrained, which also proves that each size exports."""
    model = new_model(name)
    export_model(model, scenes, scratch / "model.onnx")
    return [name, f"{model.parameters / 1e6:.1f}", f"{speeds([scratch / 'model.onnx'])[0]:.2g}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("fine-tune", "prune", "recipes", "costs"))
    parser.add_argument("names", nargs="*")
    parser.add_argument("--minutes", type=float, default=TrainDetector.minutes)
    parser.add_argument("--dataset", choices=("neon", "naip"), default="neon")
    parser.add_argument("--steps", type=int, default=500)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        names = arguments.names or [n for n in RECIPES if n != "crownwise" and "traced" not in n]
        if arguments.what == "recipes":
            rows = [
                recipe_scores(n, arguments.dataset, arguments.steps, Path(scratch)) for n in names
            ]
            print_table(["Recipe", "F1", "AP50"], rows)
        elif arguments.what == "costs":
            scenes = recipe_data("neon", infrared=False)[1]
            rows = [recipe_costs(name, scenes, Path(scratch)) for name in names]
            print_table(["Recipe", "Million parameters", "Mpx/s on one core"], rows)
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
