"""Teaches small detectors to give the teacher's maps, and features like the teacher's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from ...engine.detection.outlines import RAYS
from ..data.sampling import CropSampler
from ..data.scenes import Scene
from ..networks.centre import DeepCentreNetwork
from ..training import device_of
from .teacher import TOKEN_WIDTH, WIDTH, WINDOW_PX, Teacher

SCORE_WEIGHT, REACH_WEIGHT, RADII_WEIGHT, FEATURE_WEIGHT = 150.0, 5.0, 6.0, 1.0


class Pupil(nn.Module):
    """A detector, with layers that turn its features into the teacher's."""

    def __init__(self, detector: DeepCentreNetwork) -> None:
        super().__init__()
        self.detector = detector.requires_grad_(True)
        self.as_neck = nn.Conv2d(detector.head.in_channels, WIDTH, 1)
        self.as_backbone = nn.Conv2d(detector.fuse.from_a.in_channels, TOKEN_WIDTH, 1)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        fine, coarse, _ = self.detector.features(images)
        return self.detector.head(fine), self.as_neck(fine), self.as_backbone(coarse)


@dataclass(frozen=True)
class Distillation:
    """The lesson for a list of pupils, who share the cost of asking the teacher."""

    teacher: Teacher
    sampler: CropSampler  # whose crops end in the teacher's view
    validation: Sequence[Scene]

    def batch(self, rng: Generator) -> Tensor:
        return torch.from_numpy(np.stack([crop.image for crop in self.sampler.batch(rng)]))

    def loss(self, pupils: nn.ModuleList, batch: Tensor) -> Tensor:
        images = batch.to(device_of(pupils))
        with torch.no_grad():
            neck, backbone = self.teacher.features(images[:, -3:])
            maps = self.teacher.head(neck)
            features = [_standardised(neck), _standardised(functional.avg_pool2d(backbone, 2))]
        losses = []
        for pupil in pupils:
            own_maps, *own_features = pupil(images[:, :-3])
            unlike = sum(map(functional.mse_loss, own_features, features))
            losses.append(map_loss(own_maps, maps) + FEATURE_WEIGHT * unlike)
        return torch.stack(losses).sum()

    @torch.no_grad()
    def score(self, pupils: nn.ModuleList) -> float:
        """Likeness to the teacher, which is far steadier than AP on a few plots."""
        seen = [image for scene in self.validation for image in scene.seasons]
        crops = np.stack([image[:WINDOW_PX, :WINDOW_PX] for image in seen])
        batch = torch.from_numpy(crops).permute(0, 3, 1, 2).repeat(1, 2, 1, 1)
        return -float(self.loss(pupils, batch)) / len(pupils)


def _standardised(features: Tensor) -> Tensor:
    return functional.batch_norm(features.float(), None, None, training=True)


def relative_error(own: Tensor, wanted: Tensor) -> Tensor:
    return functional.mse_loss(own, wanted) / wanted.square().mean()


def map_loss(own: Tensor, wanted: Tensor) -> Tensor:
    score = wanted[:, 0].sigmoid()
    entropy = functional.binary_cross_entropy_with_logits
    divergence = entropy(own[:, 0], score, reduction="none") - entropy(
        wanted[:, 0], score, reduction="none"
    )
    # Peaks are what is read off, and a sapling's few cells count as much as a big crown's many.
    smallness = (-wanted[:, 1:5].mean(dim=1)).exp().clamp(0.3, 2)
    weight = score**4 * smallness
    error = (own[:, 1:] - wanted[:, 1:]).abs()
    shape = REACH_WEIGHT * error[:, :4].mean(dim=1) + RADII_WEIGHT * error[:, 4:].sum(dim=1) / RAYS
    near_peak = 0.3 + 3 * torch.maximum(score, own[:, 0].detach().sigmoid())
    return SCORE_WEIGHT * (divergence * near_peak).mean() + (shape * weight).sum() / (
        weight.sum() + 1
    )
