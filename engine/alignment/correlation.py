"""Finds the offset between two windows by cross-correlation."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Array
from .features import Features

MIN_SHARED = 0.2  # of the smaller image's valid pixels, for an offset to be considered
NOISE_REACH_PX = 24  # at least this many offsets each way, to measure the noise on


@dataclass(frozen=True)
class Match:
    centre: Array  # of the pixels that both windows have data for
    offset: Array  # pixels from a place in the reference to the same place in the target
    strength: float  # the peak's height in standard deviations of the other offsets
    mixing: Array  # how target channels were combined to resemble reference channels


def best_match(reference: Features, target: Features, reach: int, mixing: Array | None) -> Match:
    """Search `reach` pixels each way. `target` is larger by the same margin on every side.

    With no `mixing`, as between different sensors, the best single pair of channels in either
    polarity decides one.
    """
    margin = (target.valid.shape[0] - reference.valid.shape[0]) // 2
    weights = _overlap_weights(reference.valid, target.valid)
    if mixing is None:
        mixing = _learn_mixing(reference, target, weights, margin - reach)
    mixed = np.einsum("rt,tyx->ryx", mixing.astype(np.float32), target.channels)
    surface = _standardised(_correlate(reference.channels, mixed), weights)
    position, strength = _peak(surface, margin - reach)
    shared = reference.valid & target.valid[margin:-margin, margin:-margin]
    return Match(_centre_of(shared), position - margin, strength, mixing)


def _centre_of(mask: Array) -> Array:
    moments = cv2.moments(mask.view(np.uint8))
    if not moments["m00"]:
        return np.array(mask.shape[::-1]) / 2
    return np.array([moments["m10"], moments["m01"]]) / moments["m00"] + 0.5


def _learn_mixing(reference: Features, target: Features, weights: Array, border: int) -> Array:
    surfaces = np.array(
        [
            [_standardised(_correlate(a[None], b[None]), weights) for b in target.channels]
            for a in reference.channels
        ]
    )
    energy = (surfaces**2).sum(axis=(0, 1))
    column, row = np.rint(_peak(energy, border)[0]).astype(int)
    mixing = surfaces[:, :, row, column]
    return np.asarray(mixing / (abs(mixing).max() + 1e-9))


def _correlate(small: Array, large: Array) -> Array:
    """The channels' summed products for every position of `small` inside `large`."""
    height, width = (cv2.getOptimalDFTSize(side) for side in large.shape[1:])

    def spectrum(image: Array) -> Array:
        return cv2.dft(np.pad(image, ((0, height - len(image)), (0, width - image.shape[1]))))

    product = sum(
        cv2.mulSpectrums(spectrum(b), spectrum(a), 0, conjB=True) for a, b in zip(small, large)
    )
    rows, columns = np.subtract(large.shape[1:], small.shape[1:]) + 1
    return cv2.idft(np.asarray(product), flags=cv2.DFT_REAL_OUTPUT | cv2.DFT_SCALE)[:rows, :columns]


def _overlap_weights(small: Array, large: Array) -> Array:
    """What makes chance correlation equally loud at every offset; zero where too little overlaps."""
    if large.all():
        return np.ones(np.subtract(large.shape, small.shape) + 1, np.float32)
    shared = _correlate(small[None].astype(np.float32), large[None].astype(np.float32))
    enough = shared > MIN_SHARED * min(small.sum(), large.sum())
    return np.asarray(enough / np.sqrt(np.maximum(shared, 1)))


def _standardised(surface: Array, weights: Array) -> Array:
    surface = surface * weights
    considered = abs(surface[weights > 0])
    noise = 1.4826 * np.median(considered) if considered.size else 0
    return np.asarray(surface / noise) if noise > 0 else np.zeros_like(surface)


def _peak(surface: Array, border: int) -> tuple[Array, float]:
    """The highest point inside the border, to a fraction of a pixel. A slope is no peak."""
    border = max(border, 1)
    inner = surface[border:-border, border:-border]
    row, column = np.add(np.unravel_index(inner.argmax(), inner.shape), border)
    around = surface[row - 1 : row + 2, column - 1 : column + 2]
    height = around[1, 1]
    if height <= 0 or height < around.max():
        return np.array([column, row], float), 0.0
    fractions = [
        (after - before) / (2 * (2 * height - before - after) + 1e-12)
        for before, _, after in (around[1], around[:, 1])
    ]
    return np.add([column, row], fractions), float(height)
