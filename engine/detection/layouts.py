"""Reads crowns out of a network's output."""

from __future__ import annotations

from ..arrays import Array


def decode_crowns(rows: Array, threshold: float) -> tuple[Array, Array, Array]:
    """Boxes, scores and radii from rows of: place in the batch, score, box in pixels, radii."""
    rows = rows[rows[:, 1] >= threshold]
    return rows[:, 2:6].astype(float), rows[:, 1].astype(float), rows[:, 6:]
