"""What a drone's sensors would record of a simulated forest."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..arrays import Array
from .forest import DEAD, PIXEL_M, SPECIES, Colour, Forest, smooth_noise

SOIL = (186, 170, 148)
SKY_LIGHT = np.array([0.50, 0.54, 0.68], np.float32)
SHADOW_STEP_PX = 2


@dataclass(frozen=True)
class Season:
    name: str
    sun_azimuth: float  # degrees
    sun_elevation: float
    grass: Colour


SUMMER = Season("summer", 150, 66, (150, 150, 108))
AUTUMN = Season("autumn", 215, 56, (166, 148, 114))


def sunlight(forest: Forest, season: Season) -> Array:
    """From 0 in shadow to about 1 on a surface that faces the sun."""
    azimuth, elevation = np.radians([season.sun_azimuth, season.sun_elevation])
    towards = np.array([np.sin(azimuth), -np.cos(azimuth)])
    down, across = np.clip(np.gradient(forest.canopy, PIXEL_M), -3, 3)
    facing = np.sin(elevation) - (across * towards[0] + down * towards[1]) * np.cos(elevation)
    lit = np.clip(0.25 + facing / np.sqrt(1 + 0.5 * (across**2 + down**2)), 0.1, 1.15)
    drop = SHADOW_STEP_PX * PIXEL_M * np.tan(elevation)
    horizon = np.zeros_like(forest.canopy)
    for step in range(1, int(forest.canopy.max() / drop) + 1):
        move = np.column_stack([np.eye(2), -np.rint(towards * step * SHADOW_STEP_PX)])
        ahead = cv2.warpAffine(forest.canopy, move, horizon.shape[::-1], flags=cv2.INTER_NEAREST)
        np.maximum(horizon, ahead - np.float32(step * drop), out=horizon)
    open_sky = cv2.GaussianBlur(np.clip(1 - 2 * (horizon - forest.canopy), 0, 1), (0, 0), 1.0)
    return np.asarray(lit * open_sky, np.float32)


def _albedo(forest: Forest, season: Season) -> Array:
    rng, shape = np.random.default_rng([forest.seed, 1]), forest.canopy.shape
    patchy = np.clip(
        0.25 + 0.2 * smooth_noise(rng, shape, 70) + 0.12 * smooth_noise(rng, shape, 8), 0, 1
    )
    bare = np.maximum(forest.track, patchy)[..., None]
    ground = np.array(season.grass) * (1 - bare) + np.array(SOIL) * bare
    leaves = np.array([getattr(kind, season.name) for kind in SPECIES])[forest.species]
    leaves = leaves * rng.normal(1, 0.05, (len(leaves), 1)) * rng.normal(1, 0.025, leaves.shape)
    in_crown = forest.owner >= 0
    grain = 1 + np.where(in_crown, 0.08, 0.035) * smooth_noise(rng, shape, 1.6)
    return np.asarray(
        np.where(in_crown[..., None], leaves[forest.owner], ground) * grain[..., None]
    )


def render_season(forest: Forest, season: Season) -> Array:
    """Bytes (3, rows, columns)."""
    light = SKY_LIGHT + (1.15 - SKY_LIGHT) * sunlight(forest, season)[..., None]
    image = cv2.GaussianBlur(_albedo(forest, season) * light, (0, 0), 0.6)
    return np.asarray(np.clip(image, 1, 254).astype(np.uint8).transpose(2, 0, 1))


def render_multispectral(forest: Forest, colour: Array, sun: Array) -> Array:
    """Reflectance in blue, green, red, red edge and near infrared."""
    red, green, blue = (colour / np.float32(255)) ** 2.2 * 0.4
    in_crown = forest.owner >= 0
    leaves = np.array([kind.infrared for kind in SPECIES])[forest.species][forest.owner]
    infrared = np.where(in_crown, leaves, 0.28 - 0.06 * forest.track) * (0.45 + 0.55 * sun)
    return np.stack([blue, green, red, 0.55 * red + 0.45 * infrared, infrared]).astype(np.float32)


def render_thermal(forest: Forest, sun: Array) -> Array:
    """Degrees Celsius. Living crowns transpire, and stay cooler than dead wood and open ground."""
    crown = np.where(forest.species[forest.owner] == DEAD, 8, 3)
    warming = np.where(forest.owner >= 0, crown, 10 + 5 * forest.track)
    return cv2.GaussianBlur((19 + warming * sun).astype(np.float32), (0, 0), 2)


def render_terrain(forest: Forest) -> Array:
    rng, shape = np.random.default_rng([forest.seed, 2]), forest.canopy.shape
    slope = np.arange(shape[1], dtype=np.float32) * (0.05 * PIXEL_M)
    return np.asarray(420 + slope + 1.2 * smooth_noise(rng, shape, 400))
