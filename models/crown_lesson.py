"""Teaches a detector from labelled crowns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from .data.sampling import CropSampler
from .data.scenes import Scene
from .networks.base import CrownNetwork
from .trained import Model


@dataclass(frozen=True)
class CrownLesson:
    model: Model
    sampler: CropSampler
    validation: Sequence[Scene]

    def batch(self, rng: Generator) -> tuple[Tensor, Any]:
        crops = self.sampler.batch(rng)
        images = torch.from_numpy(np.stack([crop.image for crop in crops]))
        return images, self.model.network.targets(crops)

    def loss(self, network: CrownNetwork, batch: tuple[Tensor, Any]) -> Tensor:
        images, targets = batch
        return network.loss(self.model.as_input(images), targets)

    def score(self, network: CrownNetwork) -> float:
        return validation_ap(replace(self.model, network=network), self.validation)


def validation_ap(model: Model, scenes: Sequence[Scene]) -> float:
    """The mean over one season and two and, with several classes, with and without the class."""
    has_pairs = any(len(scene.seasons) > 1 for scene in scenes)
    tallies = (
        model.tally(scenes, seasons, by_class=strict)
        for seasons in (model.card.seasons if has_pairs else [1])
        for strict in ([False, True] if len(model.card.classes) > 1 else [False])
    )
    return float(np.mean([tally.average_precision for tally in tallies]))
