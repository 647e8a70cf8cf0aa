"""Teaches a finished detector to trace outlines. Its scores and boxes stay exactly as they are."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from ...engine.detection.outlines import RAYS
from ..data.crops import padded_tables
from ..data.sampling import CropSampler
from ..networks.base import read_details
from ..networks.centre import DeepCentreNetwork
from ..networks.tracer import OutlineTracer
from ..training import device_of, score_by_loss

SCORED_BATCHES = 8


def take_over(traced: DeepCentreNetwork, plain: DeepCentreNetwork) -> None:
    """Copies all but the head's radii, which come last."""
    own = traced.state_dict()
    weights = {
        name: value[: len(own[name])] if value.ndim else value
        for name, value in plain.state_dict().items()
    }
    traced.load_state_dict({**own, **weights})


@dataclass(frozen=True)
class Outlining:
    """The lesson for a detector's tracer."""

    detector: DeepCentreNetwork
    sampler: CropSampler

    def batch(self, rng: Generator) -> tuple[Tensor, Tensor]:
        crops = self.sampler.batch(rng)
        images = np.stack([crop.image for crop in crops])
        return torch.from_numpy(images), torch.from_numpy(padded_tables(crops))

    def loss(self, tracer: OutlineTracer, batch: tuple[Tensor, Tensor]) -> Tensor:
        images, tables = (tensor.to(device_of(tracer)) for tensor in batch)
        with torch.no_grad():
            fine, _, detail = self.detector.features(images)
        places, rows = torch.nonzero(tables[..., 4] > 0).T  # crowns whose outline is known
        boxes, radii = tables[places, rows, :4], tables[places, rows, 4 : 4 + RAYS]
        found = read_details(tracer.radii(tracer(fine, detail).permute(0, 2, 3, 1), places, boxes))
        return (found - radii).abs().mean(dim=1).sum() / (len(radii) + 1)

    def score(self, tracer: OutlineTracer) -> float:
        return score_by_loss(self, tracer, SCORED_BATCHES)
