"""Teaches a species classifier, with every class drawn equally often."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from ...engine.arrays import Array
from ..training import device_of
from .tiles import MARGIN_PX, SLACK_PX, Tile

BATCH = 48
LABEL_SMOOTHING = 0.1


class SpeciesLesson:
    def __init__(
        self, tiles: Sequence[Tile], classes: Array, train: Array, validation: Array, augment: bool
    ) -> None:
        """`classes` and the two masks have an entry for each sample."""
        self._tiles, self._classes, self._validation = tiles, classes, validation
        self._augment = augment
        self._pieces = [
            (tile, tile.pixels.subset(tile.pixels.owners == owner))
            for tile in tiles
            for owner in np.unique(tile.pixels.owners)
            if train[owner]
        ]
        owners = np.array([pixels.owners[0] for _, pixels in self._pieces])
        sizes = np.array([len(pixels.owners) for _, pixels in self._pieces])
        weights = sizes / np.bincount(owners, sizes)[owners]  # Each sample counts once.
        weights /= np.bincount(classes[owners], weights)[classes[owners]]
        self._weights = weights / weights.sum()

    def batch(self, rng: Generator) -> tuple[Tensor, Tensor, Tensor]:
        """Crops, the weight of each pixel around their middles, and their classes."""
        chosen = rng.choice(len(self._pieces), BATCH, p=self._weights)
        images, masks, classes = zip(*(self._crop(at, rng) for at in chosen.tolist()))
        weights = np.stack(masks) / np.sum(masks, axis=(1, 2), keepdims=True)
        return (
            torch.from_numpy(np.stack(images)).float(),
            torch.from_numpy(weights).float(),
            torch.tensor(classes),
        )

    def _crop(self, piece: int, rng: Generator) -> tuple[Array, Array, int]:
        tile, pixels = self._pieces[piece]
        middle = rng.integers(len(pixels.owners))
        row, column = pixels.rows[middle], pixels.columns[middle]
        image = tile.image[:, row : row + 2 * MARGIN_PX + 1, column : column + 2 * MARGIN_PX + 1]
        rows, columns = pixels.rows - row, pixels.columns - column
        near = np.maximum(abs(rows), abs(columns)) <= SLACK_PX
        mask = np.zeros((2 * SLACK_PX + 1,) * 2)
        mask[rows[near] + SLACK_PX, columns[near] + SLACK_PX] = 1
        if self._augment:
            turns, flip = int(rng.integers(4)), rng.choice([1, -1])
            image, mask = (np.rot90(a, turns, (-2, -1))[..., ::flip] for a in (image, mask))
        return image, mask, int(self._classes[pixels.owners[0]])

    def loss(self, network: nn.Module, batch: tuple[Tensor, Tensor, Tensor]) -> Tensor:
        images, weights, classes = (tensor.to(device_of(network)) for tensor in batch)
        logits = network(images.contiguous(memory_format=torch.channels_last))
        wanted = classes[:, None, None].expand_as(weights)
        each = functional.cross_entropy(
            logits.float(), wanted, reduction="none", label_smoothing=LABEL_SMOOTHING
        )
        return (each * weights).sum() / len(classes)

    def score(self, network: nn.Module) -> float:
        """The probability that the true class gets, which is steadier on few samples than F1."""
        shares = self.probabilities(network, self._validation)
        classes = self._classes[self._validation]
        right = np.log(shares[np.arange(len(classes)), classes] + 0.02)
        return float(
            np.exp(np.mean([right[classes == kind].mean() for kind in np.unique(classes)]))
        )

    @torch.no_grad()
    def probabilities(self, network: nn.Module, chosen: Array) -> Array:
        """Of each class, averaged over each chosen sample."""
        sums = np.zeros((len(chosen), self._classes.max() + 1))
        for tile in self._tiles:
            if chosen[tile.pixels.owners].any():
                image = torch.from_numpy(
                    tile.image[None, :, SLACK_PX:-SLACK_PX, SLACK_PX:-SLACK_PX]
                )
                shares = network(image.to(device_of(network)).float())[0].softmax(0).cpu().numpy()
                owners, values = tile.pixels.reduced(tile.pixels.of(shares))
                sums[owners] += values
        return np.asarray(sums[chosen] / sums[chosen].sum(axis=1, keepdims=True))
