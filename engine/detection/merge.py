"""Turns the overlapping findings of many tiles into one box per tree."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..boxes import box_areas, box_intersections, greedy_survivors, paired_iou, touching_pairs
from .findings import Detections

DUPLICATE_IOU = 0.35
# A box this far inside a surer one of similar size is a lobe of that crown. A sapling under a
# big tree is much smaller than the tree, and survives.
NESTED_SHARE = 0.75
SIMILAR_AREA = 0.2
SEAM_IOU = 0.5
CUT_MARGIN_PX = 8


def merge_tiles(found: Detections) -> Detections:
    whole = _join_across_seams(found)
    return whole.subset(suppress_duplicates(whole.boxes, whole.scores))


def suppress_duplicates(boxes: Array, scores: Array) -> Array:
    """Which boxes survive. Only a survivor suppresses, so a chain of overlaps keeps its ends."""
    first, second = touching_pairs(boxes, boxes)
    same = _same_tree(boxes[first], boxes[second])
    return greedy_survivors(scores, first[same], second[same])


def _same_tree(a: Array, b: Array) -> Array:
    small, large = np.sort([box_areas(a), box_areas(b)], axis=0)
    nested = box_areas(box_intersections(a, b)) > NESTED_SHARE * small
    return np.asarray((paired_iou(a, b) > DUPLICATE_IOU) | nested & (small > SIMILAR_AREA * large))


def _join_across_seams(found: Detections) -> Detections:
    """Grow each box that its tile cut by the boxes that continue it in the next tiles."""
    cut = np.flatnonzero((abs(found.boxes - found.tiles) < CUT_MARGIN_PX).any(axis=1))
    if not len(cut):
        return found
    among_cut, second = touching_pairs(found.boxes[cut], found.boxes)
    first = cut[among_cut]
    seen_by_both = box_intersections(found.tiles[first], found.tiles[second])
    views = (box_intersections(found.boxes[index], seen_by_both) for index in (first, second))
    same = (paired_iou(*views) > SEAM_IOU) & (found.tiles[first] != found.tiles[second]).any(axis=1)
    first, second = np.r_[first[same], second[same]], np.r_[second[same], first[same]]
    boxes, on_edge = found.boxes.copy(), found.on_edge.copy()
    while True:
        before = boxes.copy()
        np.minimum.at(boxes[:, :2], first, before[second, :2])
        np.maximum.at(boxes[:, 2:], first, before[second, 2:])
        np.logical_or.at(on_edge, first, on_edge[second])
        if np.array_equal(before, boxes):
            return replace(found, boxes=boxes, on_edge=on_edge)
