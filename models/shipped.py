"""Trains the shipped model: `python -m crownwise.models.shipped DATA RUN`."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path

import cv2
import torch

from ..engine.boxes import box_centres, box_sizes, boxes_around
from ..engine.detection.card import ModelCard
from ..engine.feedback import SILENT, Event, Feedback
from ..engine.jobs import RasterInput, VectorInput
from ..engine.vectors.read import read_polygons
from .data.sampling import CropSampler
from .data.scenes import Scene, SceneSet, load_photo, load_scene
from .data.teacher import OutlineTeacher
from .export import export_model
from .network import CrownNetwork
from .training import Schedule, Trainer, tally_scenes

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


def load_neon(folder: Path) -> list[Scene]:
    scenes = []
    for labels in sorted(folder.glob("*.geojson")):
        labelled = labels.with_suffix(".tif")
        others = sorted(set(folder.glob(f"{labels.stem[:-4]}*.tif")) - {labelled}, reverse=True)
        rasters = [RasterInput(str(path)) for path in (labelled, *others)]
        scenes.append(
            load_scene(rasters, read_polygons(VectorInput(str(labels)), SILENT), RESOLUTION)
        )
    return scenes


def load_equalised(folder: Path) -> list[Scene]:
    scenes = []
    for image in sorted(folder.glob("images/*.jpg")):
        labels = folder / "labels" / f"{image.stem}.txt"
        scene = load_photo(image, labels, EQUALISED_PIXEL_SIZE, RESOLUTION)
        sizes = box_sizes(scene.boxes) * EQUALISED_SHRINK
        scenes.append(replace(scene, boxes=boxes_around(box_centres(scene.boxes), sizes)))
    return scenes


def load_training_data(data: Path, teacher: OutlineTeacher) -> tuple[list[SceneSet], list[Scene]]:
    """The training sets and the validation plots. No test folder is opened."""
    neon = load_neon(data / "neon" / "train")
    equalised = load_equalised(data / "neon-equalised")
    voc = [
        load_photo(image, image.with_suffix(".xml"), RESOLUTION, RESOLUTION)
        for image in sorted(data.glob("neon-voc/*.jpg"))
    ]
    crowns = read_polygons(VectorInput(str(data / "idtrees" / "crowns.gpkg")), SILENT)
    idtrees = [
        load_scene([RasterInput(str(image))], crowns, RESOLUTION)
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


def train_shipped_model(data: Path, run: Path, steps: int, feedback: Feedback) -> None:
    sets, validation = load_training_data(data, OutlineTeacher(run / "outlines"))
    torch.manual_seed(0)
    trainer = Trainer(
        CrownNetwork(pretrained=True), Schedule(steps), run / "checkpoint.safetensors"
    )
    network = trainer.run(CropSampler(sets), validation, feedback)
    one, two = (tally_scenes(network, validation, seasons) for seasons in (1, 2))
    threshold = one.best_threshold()
    scores = {
        "validation_f1_one_season": round(one.above(threshold).f1, 3),
        "validation_f1_two_seasons": round(two.above(threshold).f1, 3),
    }
    card = ModelCard(
        "Crownwise crowns", RESOLUTION, threshold, training_data=CREDITS, scores=scores
    )
    export_model(network, card, validation[0], run / "crowns.onnx")
    feedback.info("{card}", card=card)


def _print_message(event: Event) -> None:
    if "template" in event:
        print(event["template"].format(**event["values"]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public training data")
    parser.add_argument("run", type=Path, help="where the checkpoint and the model go")
    parser.add_argument("--steps", type=int, default=STEPS)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)  # crops are too small to share out
    train_shipped_model(arguments.data, arguments.run, arguments.steps, Feedback(_print_message))


if __name__ == "__main__":
    main()
