"""Crowns as a network gives them, in pixels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from ..arrays import Array
from .outlines import RAYS

F = TypeVar("F", bound="Findings")


@dataclass(frozen=True)
class Findings:
    boxes: Array
    scores: Array
    radii: Array
    classes: Array  # indexes into the card's classes

    def subset(self: F, keep: Array) -> F:
        return type(self)(*(values[keep] for values in vars(self).values()))


@dataclass(frozen=True)
class Detections(Findings):
    """Findings placed on the survey's grid."""

    on_edge: Array
    tiles: Array  # the bounds of the tile that found each box

    @classmethod
    def joined(cls, parts: Sequence[Detections]) -> Detections:
        boxes, numbers = np.empty((0, 4)), np.empty(0, int)
        none = cls(boxes, np.empty(0), np.empty((0, RAYS), np.float32), numbers, numbers > 0, boxes)
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in (none, *parts)))))


@dataclass(frozen=True)
class BlockFindings:
    found: Detections
    ground: Any  # the part of the block that had data


def decode_crowns(rows: Array, threshold: float) -> Findings:
    """From rows of: place in the batch, score, box, radii and, with several classes, their scores."""
    rows = rows[rows[:, 1] >= threshold]
    radii, classes = rows[:, 6 : 6 + RAYS], rows[:, 6 + RAYS :]
    labels = classes.argmax(axis=1) if classes.shape[1] else np.zeros(len(rows), int)
    return Findings(rows[:, 2:6].astype(float), rows[:, 1].astype(float), radii, labels)
