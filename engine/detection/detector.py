"""A crown model, ready to run on tiles."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..jobs import SHIPPED_MODEL
from ..rasters.colour import COLOURS
from ..runtime import open_session, unusable_model
from .card import ModelCard
from .layouts import decode_crowns


class Detector:
    def __init__(self, model: str | None, device: str, feedback: Feedback) -> None:
        self.path = Path(model or SHIPPED_MODEL)
        self._session = open_session(self.path, device, feedback)
        metadata = self._session.get_modelmeta().custom_metadata_map
        self.card = ModelCard.from_metadata(metadata, self.path.name)
        self.provider: str = self._session.get_providers()[0]

    def require_fit(self, seasons: int) -> None:
        if tuple(self.card.bands) != COLOURS:
            raise CrownwiseError(
                "{file} takes the bands {bands}. Choose a model for red, green and blue.",
                file=self.path.name,
                bands=", ".join(map(str, self.card.bands)),
            )
        if seasons < min(self.card.seasons):
            raise CrownwiseError(
                "{file} needs two seasons. Give season B too.", file=self.path.name
            )
        if seasons > max(self.card.seasons):
            raise CrownwiseError(
                "{file} takes one season. Leave season B empty.", file=self.path.name
            )

    def detect(self, tile: Array, threshold: float) -> tuple[Array, Array, Array]:
        """Boxes, scores and radii in a tile of bytes (3 or 6, rows, columns)."""
        if len(tile) < len(COLOURS) * min(self.card.seasons):  # only one season has data here
            tile = np.concatenate([tile, tile])
        try:
            (rows,) = self._session.run(None, {self._session.get_inputs()[0].name: tile[None]})
            return decode_crowns(rows, threshold)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise unusable_model(self.path, error) from error
