"""Crown outlines as a few radii from the centre of the crown's box.

Radii are in half box sides, so all ones is the ellipse in the box.
"""

from __future__ import annotations

import cv2
import numpy as np
import shapely

from ..arrays import Array
from ..boxes import box_centres, box_sizes

RAYS = 16
VERTICES = 32


def ray_angles(count: int = RAYS) -> Array:
    return np.arange(count) * (2 * np.pi / count)


def ray_directions(count: int = RAYS) -> Array:
    return np.column_stack([np.cos(ray_angles(count)), np.sin(ray_angles(count))])


def outline_rings(boxes: Array, radii: Array) -> Array:
    """Smooth rings (n, vertices, 2) that touch all four sides of their boxes.

    Positive radii at rising angles cannot cross, so every ring is a valid polygon.
    """
    smooth = np.fft.irfft(np.fft.rfft(radii), VERTICES) * (VERTICES / radii.shape[1])
    rings = np.maximum(smooth, 0.2)[..., None] * ray_directions(VERTICES)
    low, high = rings.min(axis=1, keepdims=True), rings.max(axis=1, keepdims=True)
    return np.asarray(boxes[:, None, :2] + (rings - low) / (high - low) * box_sizes(boxes)[:, None])


def radii_of(polygons: Array) -> Array:
    """How far each polygon reaches along each ray. NaN for a rectangle, which has no shape to learn."""
    boxes = shapely.bounds(polygons)
    centres, halves = box_centres(boxes)[:, None], box_sizes(boxes)[:, None] / 2
    tips = centres + 1.5 * halves * ray_directions()
    rays = shapely.linestrings(np.stack([np.broadcast_to(centres, tips.shape), tips], axis=2))
    reached = shapely.bounds(shapely.intersection(rays, polygons[:, None]))
    farthest = np.maximum(abs(reached[..., :2] - centres), abs(reached[..., 2:] - centres))
    radii = np.nan_to_num(np.linalg.norm(farthest / halves, axis=2), nan=0.2)
    is_box = shapely.area(polygons) > 0.98 * shapely.area(shapely.oriented_envelope(polygons))
    return np.where(is_box[:, None], np.nan, radii)


def radii_of_mask(mask: Array) -> Array:
    """Of the mask's largest part. An empty or rectangular mask gives the ellipse."""
    contours, _ = cv2.findContours(
        mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    points = max(contours, key=cv2.contourArea)[:, 0] if contours else np.empty((0, 2))
    outline = shapely.Polygon(points).buffer(0.5) if len(points) > 2 else shapely.box(0, 0, 1, 1)
    return np.asarray(np.nan_to_num(radii_of(np.array([outline]))[0], nan=1))
