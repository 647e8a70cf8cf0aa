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
from .card import METADATA_KEY, ModelCard
from .findings import Findings, decode_crowns
from .foreign import decode_foreign, foreign_card


class Detector:
    def __init__(
        self, model: str | None, device: str, feedback: Feedback, resolution: float | None = None
    ) -> None:
        """`resolution` is for other people's models, which seldom state theirs."""
        self.path = Path(model or SHIPPED_MODEL)
        self._session = open_session(self.path, device, feedback)
        metadata = self._session.get_modelmeta().custom_metadata_map
        if METADATA_KEY in metadata:
            self.card = ModelCard.from_metadata(metadata, self.path.name)
        else:
            self.card = foreign_card(self._session, self.path.name, resolution)
        self.provider: str = self._session.get_providers()[0]
        self._input = self._session.get_inputs()[0]

    def require_fit(self, seasons: int) -> None:
        if tuple(self.card.bands) not in (COLOURS, (*COLOURS, "nir")):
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

    def detect(self, tile: Array, threshold: float) -> Findings:
        """The crowns in a tile of bytes (bands, rows, columns)."""
        try:
            batch = self._as_input(tile)
            outputs = self._session.run(None, {self._input.name: batch})
            if self.card.layout == "crowns":
                return decode_crowns(outputs[0], threshold)
            return decode_foreign(self.card.layout, outputs, batch.shape[3], threshold)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise unusable_model(self.path, error) from error

    def _as_input(self, tile: Array) -> Array:
        """Fill out whichever sizes the model has fixed."""
        given = (1, *tile.shape)
        shape = [
            want if isinstance(want, int) else has for want, has in zip(self._input.shape, given)
        ]
        if shape[1] == 2 * len(tile):  # One season stands in for both.
            tile = np.concatenate([tile, tile])
        batch = tile[None]
        if list(batch.shape) != shape:
            batch = np.pad(batch, [(0, want - has) for want, has in zip(shape, batch.shape)])
        if self.card.scaling == "bytes":
            return batch
        return (batch / np.float32(255)).astype(
            "float16" if "16" in self._input.type else "float32"
        )
