"""Model-labelled crown outlines: SAM 2.1 draws one inside each labelled box."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from ...engine.arrays import Array
from ...engine.boxes import box_centres
from ...engine.detection.outlines import RAYS, radii_of_mask
from ..data.scenes import Scene

TEACHER = "facebook/sam2.1-hiera-tiny"
CORE_PX, MARGIN_PX = 440, 56
PROMPTS_AT_ONCE = 16
# A mask that fills less of its box missed the crown; one that fills more merely copied the box.
PLAUSIBLE_FILL = (0.45, 0.92)


class OutlineTeacher:
    """Keeps each scene's outlines in `cache`, because drawing them takes a while."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._sam: Any = None
        cache.mkdir(parents=True, exist_ok=True)

    def outlined(self, scene: Scene) -> Scene:
        path = self._cache / f"{scene.name}.npy"
        if not path.exists():
            np.save(path, self._draw(scene))
        return replace(scene, radii=np.load(path))

    def _draw(self, scene: Scene) -> Array:
        radii = np.full((len(scene.boxes), RAYS), np.nan)
        cells = (box_centres(scene.boxes) // CORE_PX).astype(int)
        for cell in np.unique(cells, axis=0):
            members = np.flatnonzero((cells == cell).all(axis=1))
            left, top = np.maximum(cell * CORE_PX - MARGIN_PX, 0)
            right, bottom = (cell + 1) * CORE_PX + MARGIN_PX
            image = scene.seasons[0][top:bottom, left:right]
            boxes = scene.boxes[members] - (left, top, left, top)
            radii[members] = self._radii_in(image, boxes)
        return radii

    @torch.no_grad()
    def _radii_in(self, image: Array, boxes: Array) -> Array:
        if self._sam is None:
            from transformers import Sam2Model  # only the shipped model's recipe needs it

            self._sam = Sam2Model.from_pretrained(TEACHER).eval()  # nosec B615
        side = self._sam.config.prompt_encoder_config.image_size
        scale = np.tile(side / np.array(image.shape[1::-1]), 2)
        pixels = cv2.resize(image, (side, side), interpolation=cv2.INTER_CUBIC).astype(np.float32)
        pixels = (pixels - pixels.mean(axis=(0, 1))) / pixels.std()
        prompts = torch.from_numpy(boxes * scale).float()
        with torch.autocast("cpu", torch.bfloat16):
            embedding = self._sam.get_image_embeddings(
                torch.from_numpy(pixels).permute(2, 0, 1)[None]
            )
            logits = [
                self._sam(
                    image_embeddings=embedding, input_boxes=some[None], multimask_output=False
                )
                for some in torch.split(prompts, PROMPTS_AT_ONCE)
            ]
        masks = torch.cat([output.pred_masks[0, :, 0] for output in logits]).float().numpy()
        return np.array(
            [
                _mask_radii(cv2.resize(mask, (side, side)), box)
                for mask, box in zip(masks, boxes * scale)
            ]
        )


def _mask_radii(logits: Array, box: Array) -> Array:
    left, top, right, bottom = np.maximum(np.rint(box), 0).astype(int)
    within = logits[top:bottom, left:right]
    if not within.size:  # a label with no width
        return np.full(RAYS, np.nan)
    inside = cv2.GaussianBlur(cv2.resize(within, (64, 64)), (0, 0), 1.5) > 0
    if not PLAUSIBLE_FILL[0] < inside.mean() < PLAUSIBLE_FILL[1]:
        return np.full(RAYS, np.nan)
    return radii_of_mask(inside)
