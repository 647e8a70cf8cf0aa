"""Trains the shipped model: `python -m crownwise.models.shipped DATA RUN`."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path

import cv2
import torch

from ..engine.accuracy.matching import Tally
from ..engine.boxes import box_centres, box_sizes, boxes_around
from ..engine.detection.card import ModelCard
from ..engine.feedback import SILENT, Event, Feedback
from ..engine.jobs import RasterInput, VectorInput
from ..engine.vectors.read import read_polygons
from .data.datasets import read_dataset
from .data.sampling import CropSampler
from .data.scenes import Scene, SceneSet, whole_scene, whole_source
from .data.teacher import OutlineTeacher
from .export import export_model
from .trained import build_model
from .training import Schedule, Trainer

RESOLUTION = 0.1
STEPS = 18_000
VALIDATION_PLOTS = ("OSBS_033", "SJER_002", "SJER_054", "SJER_060", "TEAK_046", "TEAK_053")
EQUALISED_PIXEL_SIZE = 0.096
EQUALISED_SHRINK = 0.88  # its boxes are loose
CREDITS = [
    "NEON imagery with boxes from the NeonTreeEvaluation benchmark, Weinstein et al. 2021, CC BY 4.0",
    "Tree-Top-View v6 on Roboflow, anonymous labeller, CC BY 4.0",
    "DeepForest's sample data, MIT",
    "The IDTReeS 2020 competition team, CC BY 4.0",
    "Outlines model-labelled with SAM 2.1 (Meta, Apache 2.0) from those boxes",
]


def load_neon(folder: Path, years: int = 3) -> list[Scene]:
    scenes = []
    for labels in sorted(folder.glob("*.geojson")):
        labelled = labels.with_suffix(".tif")
        others = sorted(set(folder.glob(f"{labels.stem[:-4]}*.tif")) - {labelled}, reverse=True)
        rasters = [RasterInput(str(path)) for path in (labelled, *others)[:years]]
        scenes.append(
            whole_scene(
                whole_source(rasters, read_polygons(VectorInput(str(labels)), SILENT)), RESOLUTION
            )
        )
    return scenes


def load_photos(folder: Path, pixel_size: float) -> list[Scene]:
    return [whole_scene(source, RESOLUTION) for source in read_dataset(folder, pixel_size, SILENT)]


def load_equalised(folder: Path) -> list[Scene]:
    scenes = []
    for scene in load_photos(folder, EQUALISED_PIXEL_SIZE):
        sizes = box_sizes(scene.boxes) * EQUALISED_SHRINK
        scenes.append(replace(scene, boxes=boxes_around(box_centres(scene.boxes), sizes)))
    return scenes


def load_training_data(data: Path, teacher: OutlineTeacher) -> tuple[list[SceneSet], list[Scene]]:
    """The training sets and the validation plots. No test folder is opened."""
    neon = load_neon(data / "neon" / "train")
    equalised = load_equalised(data / "neon-equalised")
    voc = load_photos(data / "neon-voc", RESOLUTION)
    crowns = read_polygons(VectorInput(str(data / "idtrees" / "crowns.gpkg")), SILENT)
    idtrees = [
        whole_scene(whole_source([RasterInput(str(image))], crowns), RESOLUTION)
        for image in sorted(data.glob("idtrees/*_rgb.tif"))
    ]
    plots = [scene for scene in neon if not scene.name.startswith(VALIDATION_PLOTS)]
    sets = [
        SceneSet(list(map(teacher.outlined, plots)), 0.27),
        SceneSet(list(map(teacher.outlined, voc)), 0.13),
        SceneSet(list(map(teacher.outlined, idtrees)), 0.10, box_trust=0.7, background_trust=0.4),
        SceneSet(equalised, 0.50, box_trust=0.4, background_trust=0.7, equalised=True),
    ]
    return sets, [scene for scene in neon if scene.name.startswith(VALIDATION_PLOTS)]


def without_sites(scenes: list[Scene], sites: list[str]) -> list[Scene]:
    return [scene for scene in scenes if not any(site in scene.name for site in sites)]


def train_shipped_model(
    data: Path, run: Path, steps: int, left_out: list[str], feedback: Feedback
) -> None:
    sets, validation = load_training_data(data, OutlineTeacher(run / "outlines"))
    sets = [replace(source, scenes=without_sites(source.scenes, left_out)) for source in sets]
    sets, validation = (
        [source for source in sets if source.scenes],
        without_sites(validation, left_out),
    )
    torch.manual_seed(0)
    card = ModelCard(
        "Crownwise crowns",
        RESOLUTION,
        0.5,
        recipe="crownwise",
        box_loss="giou",
        training_data=CREDITS,
    )
    model = build_model(card, pretrained=True)
    trainer = Trainer(
        model, Schedule(steps, validations=max(steps // 1000, 1)), run / "checkpoint.safetensors"
    )
    model = trainer.run(CropSampler(sets, model.recipe.diet), validation, feedback)
    one, two = (model.tally(validation, seasons) for seasons in (1, 2))
    threshold = Tally.pooled([one, two]).best_threshold()
    scores = {
        "validation_f1_one_season": round(one.above(threshold).f1, 3),
        "validation_f1_two_seasons": round(two.above(threshold).f1, 3),
    }
    model = model.with_card(threshold=threshold, scores=scores)
    export_model(model, validation[0], run / "crowns.onnx")
    print(model.card)


def _print_message(event: Event) -> None:
    if "template" in event:
        print(event["template"].format(**event["values"]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public training data")
    parser.add_argument("run", type=Path, help="where the checkpoint and the model go")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--without", nargs="*", default=[], help="sites to leave out, such as TEAK")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)  # crops are too small to share out
    train_shipped_model(
        arguments.data, arguments.run, arguments.steps, arguments.without, Feedback(_print_message)
    )


if __name__ == "__main__":
    main()
