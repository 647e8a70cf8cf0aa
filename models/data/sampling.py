"""Draws augmented training crops from labelled scenes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from ...engine.arrays import Array
from ...engine.boxes import box_areas, box_centres, box_intersections, box_sizes, boxes_around
from ...engine.detection.outlines import ray_angles, ray_directions
from .appearance import another_camera, another_season
from .crops import Crop, clipped_labels, mixup, mosaic
from .scenes import Scene, SceneSet
from .treeless import treeless_ground

REAL_PAIR_BOOST = 3.0
OTHER_SEASON_SHARE = 0.3  # of single crops, where a scene has more than its labelled season
OVERHANG_PX = 20
UNTOUCHED_SHARE = 0.3  # of the teacher's views of single crops
# How often season A is disguised. Only then does a pair teach a network to look at season B.
DISGUISE_SHARE, PAIRED_DISGUISE_SHARE = 0.08, 0.4


@dataclass(frozen=True)
class Diet:
    """What a recipe trains on."""

    pair_share: float = 0.25  # of the batches; the others have one season
    infrared: bool = False  # a scene's second image is infrared, not a season
    mosaic_share: float = 0.0
    mixup_share: float = 0.0
    treeless_share: float = 0.0  # of the crops: made-up water, roads and the like
    # Side and count. Larger crops teach big crowns, and life away from a tile's padding.
    shapes: tuple[tuple[int, int], ...] = ((224, 16), (256, 12), (256, 12), (352, 7))
    # Adds three bands for a teacher: season A or, for pairs and some others, the untouched crop.
    with_teacher_view: bool = False
    # Of the crops: beyond its edge, the scene goes on. Only for lessons that use no labels.
    mirror_share: float = 0.0
    zoom: float = 1.0


class CropSampler:
    def __init__(self, sets: Sequence[SceneSet], diet: Diet) -> None:
        self._diet = diet
        self._scenes = [(scene, source) for source in sets for scene in source.scenes]
        weights = []
        for source in sets:
            areas = np.array([scene.seasons[0].size for scene in source.scenes], float)
            crowns = np.array([len(scene.boxes) for scene in source.scenes])
            worth = np.sqrt(areas * (crowns + 4))  # between equal ground and equal crowns
            weights.append(source.share * worth / worth.sum())
        self._weights = np.concatenate(weights)
        self._has_pair = np.array([len(scene.seasons) > 1 for scene, _ in self._scenes])

    def batch(self, rng: Generator) -> list[Crop]:
        side, count = self._diet.shapes[rng.integers(len(self._diet.shapes))]
        paired = bool(rng.random() < self._diet.pair_share)
        weights = self._weights * np.where(self._has_pair & paired, REAL_PAIR_BOOST, 1)
        chosen = rng.choice(len(weights), count, p=weights / weights.sum())
        scenes = (self._scenes[index] for index in chosen.tolist())
        if self._diet.infrared:
            crops = [_draw_with_infrared(scene, source, side, rng) for scene, source in scenes]
        else:
            crops = [self._draw(scene, source, side, paired, rng) for scene, source in scenes]
        return [self._combined(crop, crops, rng) for crop in crops]

    def _combined(self, crop: Crop, batch: list[Crop], rng: Generator) -> Crop:
        chance, others = rng.random(), [batch[index] for index in rng.permutation(len(batch))]
        if chance < self._diet.treeless_share:
            return _treeless(crop, rng)
        if chance < self._diet.treeless_share + self._diet.mosaic_share:
            return mosaic([crop, *others[:3]], rng.uniform(0.3, 0.7, 2))
        return mixup(crop, others[0]) if chance > 1 - self._diet.mixup_share else crop

    def _draw(
        self, scene: Scene, source: SceneSet, side: int, paired: bool, rng: Generator
    ) -> Crop:
        view = _random_view(scene, side, rng, self._diet.zoom)
        swap = rng.random() < (OTHER_SEASON_SHARE / 2 if paired else OTHER_SEASON_SHARE)
        first = int(rng.integers(1, len(scene.seasons))) if swap and len(scene.seasons) > 1 else 0
        is_mirrored = bool(self._diet.mirror_share) and rng.random() < self._diet.mirror_share
        a = _cut(scene.seasons[first], view, side, is_mirrored)
        table, ignored = _visible_labels(scene, view, a)
        boxes = table[:, :4]
        is_disguised = rng.random() < (PAIRED_DISGUISE_SHARE if paired else DISGUISE_SHARE)
        images = [another_season(a, boxes, rng) if is_disguised else a]
        if paired:
            images.append(_second_season(scene, first, view, a, boxes, rng))
        image = _photographed(images, a, source, rng)
        if self._diet.with_teacher_view:
            is_untouched = paired or is_disguised or rng.random() < UNTOUCHED_SHARE
            image = np.concatenate([image, _as_bytes(a) if is_untouched else image])
        box_trust = source.box_trust * (1 if first == 0 else 0.4)  # crowns lean and grow
        return Crop(image, table, ignored, box_trust, source.background_trust)


def _treeless(like: Crop, rng: Generator) -> Crop:
    bands, side, _ = like.image.shape
    image = np.tile(treeless_ground(side, rng).transpose(2, 0, 1), (bands // 3, 1, 1))
    return replace(like, image=image, table=like.table[:0], ignored=like.ignored[:0])


def _draw_with_infrared(scene: Scene, source: SceneSet, side: int, rng: Generator) -> Crop:
    view = _random_view(scene, side, rng)
    images = [_cut(image, view, side) for image in scene.seasons]
    table, ignored = _visible_labels(scene, view, images[0])
    return Crop(
        _photographed(images, images[0], source, rng),
        table,
        ignored,
        source.box_trust,
        source.background_trust,
    )


def _photographed(images: list[Array], first: Array, source: SceneSet, rng: Generator) -> Array:
    looks = [_as_bytes(another_camera(image, rng, source.equalised)) for image in images]
    return np.asarray(np.concatenate(looks) * _has_data(first))


def _as_bytes(image: Array) -> Array:
    return cv2.convertScaleAbs(image, alpha=255).transpose(2, 0, 1)


def _has_data(image: Array) -> Array:
    return np.asarray(image[..., 0] + image[..., 1] + image[..., 2] > 0)


def _second_season(
    scene: Scene, first: int, view: Array, a: Array, boxes: Array, rng: Generator
) -> Array:
    side = len(a)
    others = [season for index, season in enumerate(scene.seasons) if index != first]
    offset = view + np.column_stack([np.zeros((2, 2)), rng.normal(0, 1.5 if others else 4, 2)])
    chance = rng.random()
    if chance < 0.04:  # cloud, snow or a failed flight
        return np.asarray(np.zeros_like(a) + rng.random(3, np.float32))
    if chance < 0.08:  # the stand has changed past recognition
        offset = _random_view(scene, side, rng)
    if others:
        b = _cut(others[rng.integers(len(others))], offset, side)
    else:
        b = another_season(_cut(scene.seasons[0], offset, side), boxes, rng)
    return np.where(b[..., 1:2] > 0, b, a)


def _random_view(scene: Scene, side: int, rng: Generator, zoom: float = 1.0) -> Array:
    """The 2 × 3 matrix from scene pixels to crop pixels."""
    scale = zoom * np.exp(rng.normal(0, 0.18) if rng.random() < 0.8 else rng.uniform(-0.6, 0.8))
    stretch = np.exp(rng.normal(0, 0.06, 2)) * (rng.choice([-1, 1]), 1)
    angle = rng.integers(4) * np.pi / 2 + (rng.uniform(-0.8, 0.8) if rng.random() < 0.4 else 0)
    cos, sin = np.cos(angle), np.sin(angle)
    linear = scale * np.diag(stretch) @ np.array([[cos, -sin], [sin, cos]])
    size = np.array(scene.seasons[0].shape[1::-1])
    play = abs(size / 2 - side / 2 / scale) + OVERHANG_PX
    centre = size / 2 + rng.uniform(-play, play)
    return np.column_stack([linear, side / 2 - linear @ centre])


def _cut(image: Array, view: Array, side: int, is_mirrored: bool = False) -> Array:
    centred = view.copy()
    centred[:, 2] += view[:, :2].sum(axis=1) / 2 - 0.5  # OpenCV counts from pixel centres
    border = cv2.BORDER_REFLECT if is_mirrored else cv2.BORDER_CONSTANT
    return cv2.warpAffine(image, centred, (side, side), borderMode=border) * np.float32(1 / 255)


def _moved_boxes(boxes: Array, view: Array) -> Array:
    """Crowns are round: turning the box itself would inflate it, so turn the ellipse inside."""
    linear = view[:, :2]
    sizes = np.sqrt(box_sizes(boxes) ** 2 @ (linear**2).T)
    return boxes_around(box_centres(boxes) @ linear.T + view[:, 2], sizes)


def _moved_radii(radii: Array, box: Array, moved_box: Array, view: Array) -> Array:
    before, after = box_sizes(np.stack([box, moved_box]))
    x, y = ((radii[:, None] * ray_directions() * before) @ view[:, :2].T / after).T
    return np.asarray(np.interp(ray_angles(), np.arctan2(y, x), np.hypot(x, y), period=2 * np.pi))


def _visible_labels(scene: Scene, view: Array, image: Array) -> tuple[Array, Array]:
    """The table of the crowns in the crop, and the boxes of slivers."""
    left, top, width, height = cv2.boundingRect(_has_data(image).view(np.uint8))
    bounds = np.array([[left, top, left + width, top + height]])
    boxes, radii = _moved_boxes(scene.boxes, view), scene.radii.copy()
    in_view = box_areas(box_intersections(boxes, bounds)) > 0
    for index in np.flatnonzero(in_view & ~np.isnan(radii[:, 0])):
        radii[index] = _moved_radii(radii[index], scene.boxes[index], boxes[index], view)
    return clipped_labels(np.column_stack([boxes, radii, scene.classes]).astype(np.float32), bounds)
