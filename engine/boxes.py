"""Axis-aligned boxes as (n, 4) arrays of left, top, right and bottom."""

from __future__ import annotations

import numpy as np
import shapely

from .arrays import Array


def box_sizes(boxes: Array) -> Array:
    return np.asarray(np.maximum(boxes[:, 2:] - boxes[:, :2], 0))


def box_centres(boxes: Array) -> Array:
    return np.asarray((boxes[:, :2] + boxes[:, 2:]) / 2)


def box_areas(boxes: Array) -> Array:
    return np.asarray(box_sizes(boxes).prod(axis=1))


def boxes_around(centres: Array, sizes: Array) -> Array:
    return np.hstack([centres - sizes / 2, centres + sizes / 2])


def box_intersections(a: Array, b: Array) -> Array:
    return np.hstack([np.maximum(a[:, :2], b[:, :2]), np.minimum(a[:, 2:], b[:, 2:])])


def paired_iou(a: Array, b: Array) -> Array:
    shared = box_areas(box_intersections(a, b))
    return np.asarray(shared / np.maximum(box_areas(a) + box_areas(b) - shared, 1e-30))


def touching_pairs(a: Array, b: Array) -> tuple[Array, Array]:
    """Indexes into `a` and `b` of the boxes that touch, in near-linear time."""
    first, second = shapely.STRtree(_diagonals(b)).query(_diagonals(a))
    return first, second


def greedy_survivors(scores: Array, first: Array, second: Array) -> Array:
    """Surest first, each survivor removes its rivals. Pairs of rivals are given both ways round."""
    rank = np.argsort(np.argsort(-scores, kind="stable"))
    ordered = np.flatnonzero(rank[first] < rank[second])
    ordered = ordered[np.argsort(rank[first[ordered]])]
    keep = [True] * len(scores)
    for winner, loser in zip(first[ordered].tolist(), second[ordered].tolist()):
        if keep[winner]:
            keep[loser] = False
    return np.array(keep, bool)


def _diagonals(boxes: Array) -> Array:
    """Lines have the same bounds as their boxes and are quicker to make."""
    return np.asarray(shapely.linestrings(boxes.reshape(-1, 2, 2)))
