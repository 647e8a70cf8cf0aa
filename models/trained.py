"""A network with its card: how it is made, loaded and run on labelled scenes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file
from torch import Tensor, nn

from ..engine.accuracy.matching import Tally, match_boxes
from ..engine.arrays import Array
from ..engine.detection.card import ModelCard
from ..engine.detection.findings import Findings, decode_crowns
from ..engine.detection.merge import suppress_duplicates
from ..engine.errors import CrownwiseError
from ..engine.jobs import EvaluateCrowns
from .data.scenes import Scene
from .networks.base import Blueprint, CrownNetwork
from .recipes import RECIPES, Recipe
from .training import device_of

MARGIN_PX = 64


@dataclass(frozen=True)
class Model:
    network: CrownNetwork
    card: ModelCard

    @property
    def recipe(self) -> Recipe:
        return RECIPES[str(self.card.recipe)]

    @property
    def parameters(self) -> int:
        return sum(weights.numel() for weights in self.network.parameters())

    def with_card(self, **changes: object) -> Model:
        return replace(self, card=replace(self.card, **changes))  # type: ignore[arg-type]

    def as_input(self, images: Array | Tensor) -> Tensor:
        """From a batch of stacked bytes. One season stands in for a missing second."""
        bands = self.recipe.input_bands or images.shape[1]
        stacked = torch.as_tensor(images, device=device_of(self.network))
        return (stacked.repeat(1, 2, 1, 1) if stacked.shape[1] < bands else stacked)[:, :bands]

    @torch.no_grad()
    def find(self, scene: Scene, seasons: int) -> Findings:
        """Detect in a whole scene, with up to `seasons` of its images."""
        count = 2 if self.card.needs_infrared else seasons
        image = np.concatenate(scene.seasons[:count], axis=2).transpose(2, 0, 1)
        padding = [(MARGIN_PX, MARGIN_PX + -side % MARGIN_PX) for side in image.shape[1:]]
        tile = self.as_input(np.pad(image, [(0, 0), *padding])[None])
        found = decode_crowns(self.network.eval().crowns(tile).cpu().numpy(), 0)
        found = replace(
            found, boxes=np.clip(found.boxes - MARGIN_PX, 0, np.tile(image.shape[:0:-1], 2))
        )
        return found.subset(suppress_duplicates(found.boxes, found.scores))

    def tally(
        self,
        scenes: Sequence[Scene],
        seasons: int = 2,
        iou: float = EvaluateCrowns.iou,
        by_class: bool = False,
    ) -> Tally:
        """With `by_class`, a hit needs the label's class too."""
        return Tally.pooled(
            [_tally(self.find(scene, seasons), scene, iou, by_class) for scene in scenes]
        )


def _tally(found: Findings, scene: Scene, iou: float, by_class: bool) -> Tally:
    """A match counts with its label's block, so that a block's border makes no misses."""
    matches = match_boxes(found.boxes, found.scores, scene.boxes, iou)
    own, inside = scene.counts(scene.boxes), scene.counts(found.boxes)
    counts = np.where(matches >= 0, np.append(own, False)[matches], inside)
    hits, wanted = matches >= 0, np.append(scene.classes, -1)[matches]
    if by_class:
        hits &= (wanted < 0) | (wanted == found.classes)
    return Tally(found.scores[counts], hits[counts], int(own.sum()))


def build_model(card: ModelCard, pretrained: bool = False) -> Model:
    blueprint = Blueprint(len(card.classes), str(card.box_loss), pretrained)
    return Model(RECIPES[str(card.recipe)].build(blueprint), card)


def load_model(onnx: Path) -> Model:
    """From the weights that lie beside the ONNX file."""
    path = onnx.with_suffix(".safetensors")
    try:
        with safe_open(path, "pt") as file:
            model = build_model(ModelCard.from_metadata(file.metadata() or {}, path.name))
        weights = load_file(path)
        _take_shapes(model.network, weights)
        model.network.load_state_dict(weights)
    except (OSError, SafetensorError, KeyError, RuntimeError) as error:
        raise CrownwiseError(
            "Training cannot go on from {file}, because {weights} is missing beside it or damaged. "
            "Keep a Crownwise model's two files together.",
            file=onnx.name,
            weights=path.name,
        ) from error
    return model


def _take_shapes(network: nn.Module, weights: dict[str, Tensor]) -> None:
    """A pruned model is its recipe with narrower layers."""
    for name, tensor in network.state_dict(keep_vars=True).items():
        if tensor.shape != weights[name].shape:
            tensor.data = tensor.new_empty(weights[name].shape)
    for layer in network.modules():
        if isinstance(layer, nn.Conv2d):
            layer.groups = len(layer.weight) if layer.groups == layer.out_channels else layer.groups
            layer.out_channels, layer.in_channels = (
                len(layer.weight),
                layer.weight.shape[1] * layer.groups,
            )
        elif isinstance(layer, nn.BatchNorm2d):
            layer.num_features = len(layer.weight)


def carried_over(start: Model, card: ModelCard) -> Model:
    """A copy of `start` for a new card. The outputs for classes start afresh if those change."""
    model, weights = (
        build_model(card),
        {k: v.clone() for k, v in start.network.state_dict().items()},
    )
    if card.classes != start.card.classes:
        plain = build_model(replace(card, classes=["tree"])).network.state_dict()
        for name, fresh in model.network.state_dict().items():
            shared = len(plain[name]) if fresh.ndim else 0
            if fresh.shape != plain[name].shape or (fresh.ndim and len(weights[name]) > shared):
                added = weights[name].new_zeros(len(fresh) - shared, *weights[name].shape[1:])
                weights[name] = torch.cat([weights[name][:shared], added])
    _take_shapes(model.network, weights)
    model.network.load_state_dict(weights)
    return model
