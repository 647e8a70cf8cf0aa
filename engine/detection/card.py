"""The model card: what a model needs and how well it did, kept in its ONNX metadata."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field

from ..cards import METADATA_KEY, card_members, unusable_card
from ..errors import CrownwiseError
from ..jobs import MODEL_RESOLUTION_RANGE_M

FORMAT_VERSION = 1


@dataclass(frozen=True)
class ModelCard:
    name: str
    resolution: float  # ground metres per pixel
    threshold: float
    format_version: int = FORMAT_VERSION
    task: str = "detect"
    layout: str = "crowns"
    bands: list[str] = field(default_factory=lambda: ["red", "green", "blue"])
    seasons: list[int] = field(default_factory=lambda: [1, 2])  # how many it can take
    scaling: str = "bytes"
    tile_size: int = 1536
    halo: int = 128  # context on each side of a tile: half the widest crown
    stride: int = 16  # tile sides and origins are multiples of this
    typical_crown_px: float = 50.0
    classes: list[str] = field(default_factory=lambda: ["tree"])
    recipe: str | None = None  # with the box loss, what training needs to go on
    box_loss: str | None = None
    training_data: list[str] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)

    def to_metadata(self) -> dict[str, str]:
        return {METADATA_KEY: json.dumps(asdict(self))}

    @property
    def needs_infrared(self) -> bool:
        return "nir" in self.bands

    def require_seasons(self, count: int, file: str) -> None:
        if count < min(self.seasons):
            raise CrownwiseError("{file} needs two seasons. Give season B too.", file=file)
        if count > max(self.seasons):
            raise CrownwiseError("{file} takes one season. Leave season B empty.", file=file)

    @classmethod
    def from_metadata(cls, metadata: dict[str, str], file: str) -> ModelCard:
        members = card_members(metadata, "detect", FORMAT_VERSION, file)
        with suppress(KeyError, TypeError):
            if (members["layout"], members["scaling"]) == ("crowns", "bytes"):
                return cls(**members).checked(file)
        raise unusable_card(file)

    def checked(self, file: str) -> ModelCard:
        sizes = (self.tile_size, self.halo, self.stride)
        with suppress(TypeError):
            if (
                all(isinstance(size, int) and 0 < size <= 4096 for size in sizes)
                and self.tile_size % self.stride == self.halo % self.stride == 0
                and self.tile_size > 2 * self.halo
                and MODEL_RESOLUTION_RANGE_M[0] <= self.resolution <= MODEL_RESOLUTION_RANGE_M[1]
                and 0 < self.threshold < 1
                and 4 <= self.typical_crown_px <= 1000
                and self.seasons in ([1], [2], [1, 2])
                and len(self.classes) > 0
            ):
                return self
        raise unusable_card(file)
