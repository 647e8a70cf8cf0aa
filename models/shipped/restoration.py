"""Takes adaptive equalisation back out of images, with a network that saw it put in.

The equalisation changed only each pixel's brightness. Hue and saturation, which are still there,
say a good deal about what the brightness was.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from ...engine.arrays import Array
from ..blocks.convolution import Residual, conv
from ..data.scenes import Scene
from ..training import device_of, score_by_loss

PLOT_PX, CROP_PX, BATCH = 400, 128, 16
WIDTH = 48


class Restorer(nn.Module):
    """Gives each pixel a gain and an offset, so that no detail is made up."""

    def __init__(self) -> None:
        super().__init__()
        blocks = (Residual(conv(WIDTH, WIDTH, 3, dilation=step)) for step in (1, 2, 4, 1))
        self.layers = nn.Sequential(
            nn.PixelUnshuffle(4),
            conv(48, WIDTH, 3),
            *blocks,
            nn.Conv2d(WIDTH, 6, 1),
            nn.Upsample(scale_factor=4.0, mode="bilinear"),
        )

    def forward(self, images: Tensor) -> Tensor:
        gain, offset = self.layers(images * 4 - 2).float().chunk(2, dim=1)
        result: Tensor = (0.4 + 0.1 * gain) * (images - 0.5) + 0.55 + 0.1 * offset
        return result


class Restoring:
    """The lesson: untouched scenes, equalised here."""

    def __init__(self, untouched: Sequence[Scene]) -> None:
        self._images = [image for scene in untouched for image in scene.seasons]
        weights = np.sqrt([image.size for image in self._images])
        self._weights = weights / weights.sum()

    def batch(self, rng: Generator) -> Array:
        chosen = rng.choice(len(self._images), BATCH, p=self._weights)
        return np.stack([_example(self._images[index], rng) for index in chosen])

    def loss(self, network: nn.Module, batch: Array) -> Tensor:
        given, wanted = _as_tensor(batch, network).chunk(2, dim=1)
        error: Tensor = network(given) - wanted
        # A crop's overall brightness cannot be known, and its detail matters more.
        detail: Tensor = error - functional.avg_pool2d(error, 9, 1, 4, count_include_pad=False)
        return 10 * (error.abs().mean() + 2 * detail.abs().mean())

    def score(self, network: nn.Module) -> float:
        return score_by_loss(self, network.eval(), batches=1)


@torch.no_grad()
def restored(scene: Scene, network: nn.Module) -> Scene:
    (image,) = scene.seasons
    height, width, _ = image.shape
    padded = np.pad(image, ((0, -height % 4), (0, -width % 4), (0, 0)), "edge")
    result = network.eval()(_as_tensor(padded[None], network))[0, :, :height, :width]
    pixels = (255 * result.permute(1, 2, 0)).clamp(1, 255).round().byte().cpu().numpy()
    return replace(scene, seasons=[pixels * _inside_corners(image)[..., None]])


def _inside_corners(image: Array) -> Array:
    """Rotated images have black corners, but black shadows too."""
    lit = cv2.findNonZero((cv2.medianBlur(image.max(axis=2), 5) > 20).view(np.uint8))
    hull = cv2.fillConvexPoly(np.zeros(image.shape[:2], np.uint8), cv2.convexHull(lit), (1,))
    return cv2.erode(hull, np.ones((5, 5)))


def _example(image: Array, rng: Generator) -> Array:
    """An equalised crop, stacked on the untouched one."""
    plot = np.rot90(_random_part(image, PLOT_PX, rng), int(rng.integers(4)))
    plot = np.ascontiguousarray(plot * rng.normal(0.97, 0.025, 3).astype(np.float32))
    value = plot.max(axis=2) + 1
    tiles = (max(8 * len(plot) // PLOT_PX, 1),) * 2
    stretched = cv2.normalize(value, np.empty(0), 0, 255, cv2.NORM_MINMAX, cv2.CV_8U)
    equalised = cv2.createCLAHE(rng.uniform(5, 9), tiles).apply(stretched)
    pair = np.dstack([plot * (equalised / value)[..., None], plot])
    given, wanted = np.split(_random_part(pair, CROP_PX, rng).clip(0, 255).astype(np.uint8), 2, 2)
    _, jpeg = cv2.imencode(".jpg", given[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 80])
    return np.dstack([np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))[..., ::-1], wanted])


def _random_part(image: Array, side: int, rng: Generator) -> Array:
    top, left = (rng.integers(max(length - side, 0) + 1) for length in image.shape[:2])
    return image[top : top + side, left : left + side]


def _as_tensor(images: Array, network: nn.Module) -> Tensor:
    return torch.from_numpy(images).to(device_of(network)).permute(0, 3, 1, 2) / 255
