"""Other people's detectors: YOLO exports and Deepness models."""

from __future__ import annotations

import ast
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import cv2
import numpy as np

from ..arrays import Array
from ..boxes import boxes_around
from ..errors import CrownwiseError
from .card import ModelCard
from .findings import Findings
from .merge import suppress_duplicates
from .outlines import RAYS, radii_of_mask

STRIDE = 32
DEFAULT_TILE = 640
DEFAULT_THRESHOLD = 0.25
MAX_METADATA_CHARACTERS = 100_000
MOST_END_TO_END_ROWS = 1000
OBJECTNESS_TYPES = ("YOLO_v5_or_v7_default", "YOLO_v6")


def foreign_card(session: Any, file: str, resolution: float | None) -> ModelCard:
    """What the file's metadata and shapes say of it. `resolution` is the user's, and wins."""
    texts = session.metadata
    metadata = {name: _parsed(text) for name, text in texts.items()}
    _require_detector(session, metadata, file)
    stated = metadata.get("resolution")
    resolution = resolution or (stated / 100 if isinstance(stated, (int, float)) else None)
    if not resolution:
        raise CrownwiseError(
            "{file} does not say what pixel size it was trained on. Give it in metres "
            "(MODEL_RESOLUTION).",
            file=file,
        )
    sides = [side for side in session.inputs[0].shape[2:] if isinstance(side, int)]
    size = metadata.get("imgsz")
    tile = min(sides or (size if isinstance(size, list) else None) or [DEFAULT_TILE])
    card = ModelCard(
        file,
        resolution,
        metadata.get("det_conf", DEFAULT_THRESHOLD),
        layout=_layout(session.outputs[0].shape, metadata),
        seasons=[1],
        scaling="unit",
        tile_size=tile // STRIDE * STRIDE,
        halo=max(tile // 6 // STRIDE, 1) * STRIDE,
        stride=STRIDE,
        classes=_class_names(metadata.get("names") or metadata.get("class_names")),
    )
    return card.checked(file)


def _parsed(text: str) -> Any:
    """Deepness writes JSON and Ultralytics Python literals. Neither is ever run."""
    if len(text) <= MAX_METADATA_CHARACTERS:
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse(text)
    return text


def _require_detector(session: Any, metadata: dict[str, Any], file: str) -> None:
    inputs, outputs = session.inputs, session.outputs
    kinds = [metadata.get(name) for name in ("task", "model_type")]
    if (
        any(kind not in (None, "detect", "segment", "Detector") for kind in kinds)
        or "OBB" in str(metadata.get("det_type"))
        or [len(item.shape) for item in (*inputs, outputs[0])] != [4, 3]
    ):
        raise CrownwiseError(
            "{file} is not a detector of a kind that Crownwise knows. Choose a Crownwise, YOLO or "
            "Deepness detection model.",
            file=file,
        )
    if isinstance(inputs[0].shape[1], int) and inputs[0].shape[1] != 3:
        raise CrownwiseError(
            "{file} takes {count} bands. Choose a model for red, green and blue.",
            file=file,
            count=inputs[0].shape[1],
        )


def _layout(shape: Sequence[Any], metadata: dict[str, Any]) -> str:
    """Metadata first: an end-to-end output has the shape of a one-class YOLOv5's."""
    arguments = metadata.get("args")
    if metadata.get("end2end") is True or (isinstance(arguments, dict) and arguments.get("nms")):
        return "end to end"
    if "det_type" in metadata:
        return "objectness" if metadata["det_type"] in OBJECTNESS_TYPES else "columns"
    rows, columns = (side if isinstance(side, int) else np.inf for side in shape[1:])
    if rows <= columns:
        return "columns"
    return "end to end" if rows <= MOST_END_TO_END_ROWS else "objectness"


def _class_names(names: Any) -> list[str]:
    names = list(names.values()) if isinstance(names, dict) else names
    return list(map(str, names)) if isinstance(names, list) and names else ["tree"]


def decode_foreign(
    layout: str, outputs: Sequence[Array], tile_width: int, threshold: float
) -> Findings:
    rows = (outputs[0][0].T if layout == "columns" else outputs[0][0]).astype(np.float32)
    prototypes = next((output[0] for output in outputs[1:] if output.ndim == 4), None)
    end = rows.shape[1] - (0 if prototypes is None else len(prototypes))
    if layout == "end to end":
        boxes, scores, classes = rows[:, :4], rows[:, 4], rows[:, 5].astype(int)
    else:
        by_class = rows[:, 4:end] if layout == "columns" else rows[:, 4:5] * rows[:, 5:end]
        boxes = boxes_around(rows[:, :2], rows[:, 2:4])
        scores, classes = by_class.max(axis=1), by_class.argmax(axis=1)
    kept = np.flatnonzero((scores >= threshold) & np.isfinite(boxes).all(axis=1))
    kept = kept[suppress_duplicates(boxes[kept], scores[kept])]
    radii = np.ones((len(kept), RAYS), np.float32)
    if prototypes is not None:
        scale = prototypes.shape[2] / tile_width
        for shape, index in zip(radii, kept):
            shape[:] = _mask_radii(rows[index, end:], prototypes, boxes[index] * scale)
    return Findings(boxes[kept].astype(float), scores[kept].astype(float), radii, classes[kept])


def _mask_radii(coefficients: Array, prototypes: Array, box: Array) -> Array:
    left, top, right, bottom = np.maximum(np.rint(box), 0).astype(int)
    logits = np.tensordot(coefficients, prototypes[:, top:bottom, left:right], 1)
    return radii_of_mask(cv2.resize(logits, (48, 48)) > 0) if logits.size else np.ones(RAYS)
