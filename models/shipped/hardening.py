"""Teaches a finished detector what its data lacks: treeless ground, and coarse or JPEG imagery."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from ...engine.arrays import Array
from ..data.sampling import CropSampler
from ..data.treeless import clearing, treeless_ground
from ..networks.centre import DeepCentreNetwork
from ..networks.centre_head import OUTPUT_STRIDE
from ..training import device_of, score_by_loss
from .distillation import map_loss

CLEARED_SHARE, COARSE_SHARE, JPEG_SHARE = 0.25, 0.12, 0.3  # of the crops
NO_TREE = -6.0  # as a logit
SCORED_BATCHES = 24
Anchor = Callable[[Tensor], Tensor]  # from images to maps


@dataclass(frozen=True)
class Hardening:
    """Everywhere but on treeless ground, the detector is held to what `anchor` sees."""

    anchor: Anchor
    sampler: CropSampler  # of single seasons, which end in the anchor's view

    def batch(self, rng: Generator) -> tuple[Tensor, Tensor]:
        images, masks = zip(*(harder(crop.image, rng) for crop in self.sampler.batch(rng)))
        return torch.from_numpy(np.stack(images)), torch.from_numpy(np.stack(masks))

    def loss(self, detector: DeepCentreNetwork, batch: tuple[Tensor, Tensor]) -> Tensor:
        return self.loss_and_features(detector, batch)[0]

    def loss_and_features(
        self, detector: DeepCentreNetwork, batch: tuple[Tensor, Tensor]
    ) -> tuple[Tensor, Tensor]:
        images, treeless = (tensor.to(device_of(detector)) for tensor in batch)
        detector.eval()  # Such batches are too small and too odd to renew the batch norms.
        features = detector.features(images[:, :3])[0]
        own = detector.head(features)
        with torch.no_grad():
            wanted = self.anchor(images[:, 3:])[:, : own.shape[1]]
            wanted[:, 0].masked_fill_(treeless, NO_TREE)
        return map_loss(own, wanted), features

    def score(self, detector: DeepCentreNetwork) -> float:
        return score_by_loss(self, detector, SCORED_BATCHES)


def harder(views: Array, rng: Generator) -> tuple[Array, Array]:
    """The detector's view on the anchor's, and which cells are treeless."""
    side, views = views.shape[-1], views.copy()
    cleared = np.zeros((side, side), bool)
    if rng.random() < CLEARED_SHARE:
        cleared, ground = clearing(side, rng), treeless_ground(side, rng).transpose(2, 0, 1)
        views = np.where(cleared, np.concatenate([ground, ground]), views)
    if rng.random() < COARSE_SHARE:
        few = int(side / rng.uniform(2, 6))
        for band in views[:3]:
            small = cv2.resize(band, (few, few), interpolation=cv2.INTER_AREA)
            band[:] = cv2.resize(small, (side, side))
    if rng.random() < JPEG_SHARE:
        views[:3] = _through_jpeg(views[:3], int(rng.integers(55, 96)))
    middles = slice(OUTPUT_STRIDE // 2, None, OUTPUT_STRIDE)
    return views, (cleared | ~views[3:].any(axis=0))[middles, middles]  # Black is no data.


def _through_jpeg(image: Array, quality: int) -> Array:
    """No-data stays black, as under a mask."""
    _, file = cv2.imencode(
        ".jpg", image[::-1].transpose(1, 2, 0), (cv2.IMWRITE_JPEG_QUALITY, quality)
    )
    decoded = np.asarray(cv2.imdecode(file, cv2.IMREAD_COLOR)).transpose(2, 0, 1)[::-1]
    return np.asarray(decoded * image.any(axis=0))
