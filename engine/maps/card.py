"""The card of a zone or species model, kept in its ONNX metadata."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field

import numpy as np

from ..cards import METADATA_KEY, card_members, unusable_card
from ..feedback import Feedback
from ..jobs import PIXEL_SIZE_RANGE_M
from ..stack.layers import Layers
from ..stack.scaling import PERCENTILES, ScaledStack, as_in_training
from .legend import Legend

FORMAT_VERSION = 1
MAX_HALO_PX = 1024


@dataclass(frozen=True)
class MapCard:
    name: str
    task: str  # zones or species
    recipe: str
    resolution: float
    bands: list[str]
    limits: list[list[float]]  # of each band in training: the values that became 0 and 1
    legend: Legend
    halo: int  # pixels of context that it needs on each side
    align: bool = False
    percentiles: tuple[float, float] = PERCENTILES  # the rule behind the limits
    format_version: int = FORMAT_VERSION
    training_data: list[str] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)

    def to_metadata(self) -> dict[str, str]:
        return {METADATA_KEY: json.dumps(asdict(self))}

    @classmethod
    def from_metadata(cls, metadata: dict[str, str], task: str, file: str) -> MapCard:
        members = card_members(metadata, task, FORMAT_VERSION, file)
        with suppress(KeyError, TypeError, ValueError):
            card = cls(**{**members, "legend": Legend(**members["legend"])})
            low, high = card.percentiles
            if (
                PIXEL_SIZE_RANGE_M[0] <= card.resolution <= PIXEL_SIZE_RANGE_M[1]
                and type(card.halo) is int
                and 0 <= card.halo <= MAX_HALO_PX
                and all(isinstance(name, str) for name in card.bands)
                and np.array(card.limits, float).shape == (len(card.bands), 2)
                and 0 <= low < high <= 100
            ):
                return card
        raise unusable_card(file)

    def stack_from(self, layers: Layers, file: str, feedback: Feedback) -> ScaledStack:
        """The layers as this model saw them in training."""
        bands = layers.require_bands(self.bands, file)
        reader = layers.reader(bands, self.resolution, self.align, feedback)
        return as_in_training(reader, np.array(self.limits), self.percentiles, feedback)
