"""A crown model, ready to run on tiles."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..arrays import Array
from ..cards import METADATA_KEY
from ..errors import CrownwiseError, OutOfMemoryError
from ..feedback import Feedback
from ..jobs import SHIPPED_MODEL
from ..rasters.colour import COLOURS
from ..runtime import CPU, Session, unusable_model
from .card import ModelCard
from .findings import Findings, decode_crowns
from .foreign import decode_foreign, foreign_card

GPU_BATCH = 4


def card_of(session: Session, resolution: float | None) -> ModelCard:
    if METADATA_KEY in session.metadata:
        return ModelCard.from_metadata(session.metadata, session.path.name)
    return foreign_card(session, session.path.name, resolution)


class Detector:
    def __init__(
        self,
        model: str | Path | None,
        device: str,
        feedback: Feedback,
        resolution: float | None = None,
    ) -> None:
        """`resolution` is for other people's models, which seldom state theirs."""
        self.path = Path(model or SHIPPED_MODEL)
        self._session = session = Session(self.path, device, feedback)
        self.card = card_of(session, resolution)
        self.provider = session.provider
        self._shape, self._type = session.inputs[0].shape, session.inputs[0].type
        takes_batches = self.card.layout == "crowns" and not isinstance(self._shape[0], int)
        # A GPU takes a second or two to plan for each change of shape, and 20 ms for a batch.
        self.keeps_shape, self._largest = self.provider != CPU, np.zeros(4, int)
        self.batch = GPU_BATCH if takes_batches and self.provider != CPU else 1

    @property
    def fingerprint(self) -> int:
        return zlib.crc32(self._session.content)

    def require_fit(self, seasons: int) -> None:
        if tuple(self.card.bands) not in (COLOURS, (*COLOURS, "nir")):
            raise CrownwiseError(
                "{file} takes the bands {bands}. Choose a model for red, green and blue.",
                file=self.path.name,
                bands=", ".join(map(str, self.card.bands)),
            )
        self.card.require_seasons(seasons, self.path.name)

    def detect(self, tiles: Sequence[Array], threshold: float) -> list[Findings]:
        """The crowns in each tile of bytes (bands, rows, columns)."""
        found: list[Findings] = []
        while left := tiles[len(found) : len(found) + self.batch]:
            size = self.batch  # Another thread may lower it meanwhile.
            try:
                found += self._detect(left, threshold)
            except OutOfMemoryError:
                if size == 1:
                    raise
                self.batch = min(self.batch, size // 2)
        return found

    def _detect(self, tiles: Sequence[Array], threshold: float) -> list[Findings]:
        try:
            batch = self._as_input(tiles)
            outputs = self._session.run(batch)
            if self.card.layout != "crowns":
                return [decode_foreign(self.card.layout, outputs, batch.shape[3], threshold)]
            rows = outputs[0]
            return [decode_crowns(rows[rows[:, 0] == at], threshold) for at in range(len(tiles))]
        except (ValueError, IndexError, TypeError) as error:  # Its shapes are not its card's.
            raise unusable_model(self.path, error) from error

    def _as_input(self, tiles: Sequence[Array]) -> Array:
        """Filled out to the largest tile, and to whichever sizes the model has fixed."""
        given = (len(tiles), *np.max([tile.shape for tile in tiles], axis=0))
        if self.keeps_shape:
            self._largest = np.maximum(self._largest, given)
            given = (max(min(self._largest[0], self.batch), len(tiles)), *self._largest[1:])
        shape = [want if isinstance(want, int) else has for want, has in zip(self._shape, given)]
        if self.card.scaling == "bytes" and shape == [1, *tiles[0].shape]:
            return tiles[0][None]
        batch = np.zeros(shape, np.uint8)
        for target, tile in zip(batch, tiles):
            if shape[1] == 2 * len(tile):  # One season stands in for both.
                tile = np.concatenate([tile, tile])
            target[tuple(map(slice, tile.shape))] = tile
        if self.card.scaling == "bytes":
            return batch
        return (batch / np.float32(255)).astype("float16" if "16" in self._type else "float32")
