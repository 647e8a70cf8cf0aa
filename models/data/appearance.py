"""Changes how a crop looks: another camera, another day, another season.

Images are floats from 0 to 1, as (rows, columns, 3).
"""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from ...engine.arrays import Array
from ...engine.boxes import box_centres, box_sizes

LEAF_COLOURS = np.array([(1.35, 1.0, 0.7), (1.4, 0.8, 0.7), (1.15, 0.92, 1.0), (0.85, 1.1, 0.8)])
MASK_STEP = 4  # soft masks are drawn this much smaller


def another_camera(image: Array, rng: Generator, equalised: bool) -> Array:
    if equalised and rng.random() < 0.75:
        image = _flattened(image, rng)
    elif not equalised and rng.random() < 0.25:
        image = _local_contrast(image, rng)
    image = _recoloured(image, rng)
    chance = rng.random()
    if chance < 0.45:
        blurred = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.5, 1.5))
        image = blurred if chance < 0.25 else image + rng.uniform(0.3, 1.5) * (image - blurred)
    return np.clip(image, 0.005, 1)


def _flattened(image: Array, rng: Generator) -> Array:
    """Take adaptive equalisation back towards the hazy, soft look of untouched imagery."""
    soft = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.4, 1.0))
    contrast = rng.uniform(0.35, 0.85)
    return np.asarray((soft - 0.45) * contrast + rng.uniform(0.42, 0.62))


def _local_contrast(image: Array, rng: Generator) -> Array:
    grey = (cv2.cvtColor(image, cv2.COLOR_RGB2GRAY).clip(0, 1) * 255).astype(np.uint8)
    boosted = cv2.createCLAHE(rng.uniform(1, 4), (4, 4)).apply(grey)
    return np.asarray(image * ((boosted + np.float32(8)) / (grey + np.float32(8)))[..., None])


def _recoloured(image: Array, rng: Generator) -> Array:
    to_grey = np.full((3, 3), 1 / 3)
    turn = np.cross(np.eye(3), np.full(3, 3**-0.5)) * rng.normal(0, 0.15)  # about the grey axis
    mix = to_grey + (np.eye(3) - to_grey + turn) * np.exp(rng.normal(0.05, 0.3))
    contrast = np.exp(rng.normal(0.05, 0.22))
    gains = np.exp(rng.normal(-0.04, 0.14) + rng.normal(0, 0.04, 3))
    lift = np.mean(cv2.mean(image)[:3]) * (1 - contrast)
    matrix = np.column_stack([mix * contrast, np.full(3, lift)]) * gains[:, None]
    image = np.clip(cv2.transform(image, matrix), 1e-3, 1)
    return np.asarray(image ** np.float32(np.exp(rng.normal(0.05, 0.2))))


def another_season(image: Array, boxes: Array, rng: Generator) -> Array:
    """Leaf colour, leaf fall and new shadows.

    They fall on some crowns and on as many decoys, or the change itself would give the labels away.
    """
    for colour in rng.permutation(LEAF_COLOURS)[:2]:
        mask = _patches(image, boxes, rng, 0.2)
        image = image * (1 + mask * (rng.uniform(0.2, 0.9) * (colour - 1)).astype(np.float32))
    if rng.random() < 0.4:
        image = image + _patches(image, boxes, rng, 0.3) * (_bare(image, rng) - image)
    if rng.random() < 0.6:
        cast = boxes + np.tile(box_sizes(boxes) * rng.normal(0, 0.6, 2), 2)
        image = np.maximum(image, 0) ** np.float32(rng.uniform(0.6, 1))  # the old shadows fade
        image = image * (1 - rng.uniform(0.15, 0.5) * _patches(image, cast, rng, 0.6))
    return image


def _bare(image: Array, rng: Generator) -> Array:
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    twigs = cv2.GaussianBlur(np.asarray(rng.standard_normal(grey.shape, np.float32)), (0, 0), 0.8)
    litter = 0.4 * grey + 0.6 * cv2.blur(grey, (21, 21)) + 0.15 * twigs
    return np.asarray(np.maximum(litter, 0)[..., None] * np.array([1.08, 0.97, 0.86], np.float32))


def _patches(image: Array, boxes: Array, rng: Generator, share: float) -> Array:
    side = len(image)
    chosen = boxes[rng.random(len(boxes)) < share]
    sizes = np.tile(box_sizes(chosen), (2, 1)) * rng.uniform(0.7, 1.3, (2 * len(chosen), 2))
    centres = np.vstack([box_centres(chosen), rng.uniform(0, side, (len(chosen), 2))])
    centres += sizes * rng.normal(0, 0.12, sizes.shape)
    mask = np.zeros((side // MASK_STEP, side // MASK_STEP), np.float32)
    for centre, size in zip(centres / MASK_STEP, sizes / MASK_STEP):
        cv2.ellipse(mask, (tuple(centre), tuple(size), rng.uniform(0, 180)), (1.0,), -1)
    return cv2.resize(cv2.GaussianBlur(mask, (0, 0), 1.2), (side, side))[..., None]
