"""Gives a trained pupil its card, and exports it."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from ...engine.accuracy.matching import Tally, match_boxes
from ...engine.boxes import box_sizes
from ...engine.jobs import SHIPPED_MODELS
from ..data.scenes import Scene
from ..export import export_model
from ..recipes import RECIPES
from ..trained import Model, build_model
from .stages import RESOLUTION, Corpus

SURE_SCORE = 0.35
SIZE_WEIGHT = 0.4  # logits for each factor of e in width
CREDITS = [
    "NEON imagery with boxes from the NeonTreeEvaluation benchmark, Weinstein et al. 2021, CC BY 4.0",
    "Tree-Top-View v6 on Roboflow, anonymous labeller, CC BY 4.0",
    "DeepForest's sample data, MIT",
    "The IDTReeS 2020 competition team, CC BY 4.0",
    "NAIP imagery with urban tree points, Ventura et al. 2024, CC BY 4.0",
    "Taught by a detector built on DINOv2 (Meta, Apache 2.0)",
    "Outlines model-labelled with SAM 2.1 (Meta, Apache 2.0) from those boxes",
]


def new_model(quality: str, traced: bool) -> Model:
    recipe = f"crownwise-{quality}{'-traced' if traced else ''}"
    card = RECIPES[recipe].blank_card(f"Crownwise crowns ({quality})", RESOLUTION)
    card = replace(card, recipe=recipe, box_loss=RECIPES[recipe].box_loss, training_data=CREDITS)
    return build_model(card, pretrained=not traced)


def finish(model: Model, quality: str, corpus: Corpus, folder: Path) -> None:
    """The validation plots are few, so each is also seen mirrored and turned."""
    views = [view for scene in corpus.validation for view in _four_ways(scene)]
    _favour_large_crowns(model)
    _correct_widths(model, views)
    singles, pairs = ([model.tally([view], seasons) for view in views] for seasons in (1, 2))
    threshold = Tally.pooled(singles + pairs).best_threshold(singles + pairs)
    one, two = Tally.pooled(singles), Tally.pooled(pairs)
    scores = {
        "validation_f1_one_season": round(one.above(threshold).f1, 3),
        "validation_f1_two_seasons": round(two.above(threshold).f1, 3),
    }
    model = model.with_card(threshold=threshold, scores=scores)
    varied = [*corpus.plots, *corpus.photos, *corpus.equalised[::60], *corpus.towns[::20]]
    export_model(model, varied, folder / SHIPPED_MODELS[quality].name, compact=True)


@torch.no_grad()
def _favour_large_crowns(model: Model) -> None:
    """At one score a small find is less often a tree: many are shrubs, lobes or slivers."""
    for name in ("head.weight", "head.bias"):
        weights = model.network.get_parameter(name)
        maps = weights.view(-1, 4, *weights.shape[1:])
        maps[0] += SIZE_WEIGHT * maps[1:5].mean(dim=0)  # The reaches are logarithms.


@torch.no_grad()
def _correct_widths(model: Model, scenes: list[Scene]) -> None:
    """The training sets draw their boxes differently. Only the validation plots' are tight."""
    ratios = [np.ones((1, 2))]
    for scene in scenes:
        found = model.find(scene, seasons=1)
        matches = match_boxes(found.boxes, found.scores, scene.boxes)
        sure = (matches >= 0) & (found.scores >= SURE_SCORE)
        ratios.append(box_sizes(scene.boxes[matches[sure]]) / box_sizes(found.boxes[sure]))
    reaches = model.network.get_parameter("head.bias").view(-1, 4)[1:5]
    reaches += float(np.log(np.median(np.concatenate(ratios))))


def _four_ways(scene: Scene) -> list[Scene]:
    width = scene.seasons[0].shape[1]
    mirrored = replace(
        scene,
        seasons=[image[:, ::-1] for image in scene.seasons],
        boxes=scene.boxes[:, [2, 1, 0, 3]] * (-1, 1, -1, 1) + (width, 0, width, 0),
    )
    return [scene, mirrored, _transposed(scene), _transposed(mirrored)]


def _transposed(scene: Scene) -> Scene:
    seasons = [image.transpose(1, 0, 2) for image in scene.seasons]
    return replace(scene, seasons=seasons, boxes=scene.boxes[:, [1, 0, 3, 2]])
