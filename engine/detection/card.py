"""The model card: what a model needs and how well it did, kept in its ONNX metadata."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field

from ..errors import CrownwiseError

METADATA_KEY = "crownwise"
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
    training_data: list[str] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)

    def to_metadata(self) -> dict[str, str]:
        return {METADATA_KEY: json.dumps(asdict(self))}

    @classmethod
    def from_metadata(cls, metadata: dict[str, str], file: str) -> ModelCard:
        try:
            members = json.loads(metadata[METADATA_KEY])
            if members["format_version"] > FORMAT_VERSION:
                raise CrownwiseError(
                    "{file} was made by a newer Crownwise. Update the plugin.", file=file
                )
            card = cls(**members)
            if card._is_usable():
                return card
        except (KeyError, TypeError, ValueError):
            pass
        raise CrownwiseError(
            "{file} has no usable Crownwise model card. Choose a crown model made by Crownwise, "
            "or leave the model empty to use the shipped one.",
            file=file,
        )

    def _is_usable(self) -> bool:
        sizes = (self.tile_size, self.halo, self.stride)
        return (
            (self.task, self.layout, self.scaling) == ("detect", "crowns", "bytes")
            and all(isinstance(size, int) and 0 < size <= 4096 for size in sizes)
            and self.tile_size % self.stride == self.halo % self.stride == 0
            and self.tile_size > 2 * self.halo
            and 0.005 <= self.resolution <= 5
            and 0 < self.threshold < 1
            and 4 <= self.typical_crown_px <= 1000
            and bool(self.seasons)
            and set(self.seasons) <= {1, 2}
        )
