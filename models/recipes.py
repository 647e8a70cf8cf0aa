"""The detectors that can be trained, by name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from ..engine.detection.card import ModelCard
from .blocks.convolution import conv
from .blocks.fusion import MaskedSeasonFusion
from .data.sampling import Diet
from .networks import yolo
from .networks.base import Blueprint, CrownNetwork
from .networks.centre import EFFICIENTNET, MOBILENET, CentreNetwork, DeepCentreNetwork

ONE_SEASON = Diet(pair_share=0, mosaic_share=0.25, mixup_share=0.1)
TWO_SEASONS = replace(ONE_SEASON, pair_share=0.75)
INFRARED = replace(ONE_SEASON, infrared=True)


@dataclass(frozen=True)
class Recipe:
    build: Callable[[Blueprint], CrownNetwork]
    diet: Diet
    box_loss: str = "ciou"
    learning_rate: float = 2e-3
    is_two_stage: bool = False
    is_shipped: bool = False  # Its models are shipped ones, or were trained from those.
    in_8_bits: bool = False
    # Attention sees the whole tile, so these run on tiles near the size of their training crops.
    tile_size: int | None = 512

    @property
    def input_bands(self) -> int | None:
        """None where one network takes three or six."""
        if self.tile_size is None:
            return None
        return 4 if self.diet.infrared else 6 if self.diet.pair_share else 3

    def blank_card(self, name: str, resolution: float) -> ModelCard:
        card = ModelCard(
            name, resolution, threshold=0.5, seasons=[1, 2] if self.diet.pair_share else [1]
        )
        card = replace(card, bands=[*card.bands, "nir"]) if self.diet.infrared else card
        if self.tile_size:
            return replace(card, tile_size=self.tile_size, halo=64, stride=32)
        return replace(card, tile_size=1600, halo=64, stride=32)


def _yolov8(blueprint: Blueprint, width: int, bands: int) -> CrownNetwork:
    return yolo.yolov8(blueprint, width, conv(bands, width // 2, 3, 2))


def _fused_yolov8(blueprint: Blueprint, width: int, with_cbam: bool) -> CrownNetwork:
    return yolo.yolov8(blueprint, width, MaskedSeasonFusion(width // 2, with_cbam))


def _two_stage(backbone: str, width: int, is_fused: bool) -> Recipe:
    def build(blueprint: Blueprint) -> CrownNetwork:
        from .networks.two_stage import TwoStageNetwork  # torchvision is slow to import

        return TwoStageNetwork(blueprint, backbone, width, is_fused)

    return Recipe(
        build, TWO_SEASONS if is_fused else ONE_SEASON, learning_rate=5e-4, is_two_stage=True
    )


def _own(backbone: str, coarse: int, depth: int, traces: bool) -> Recipe:
    build = partial(DeepCentreNetwork, backbone=backbone, coarse=coarse, depth=depth, traces=traces)
    return Recipe(
        build, Diet(), "giou", learning_rate=1e-3, is_shipped=True, in_8_bits=True, tile_size=None
    )


def _in_size(size: str, v8: int, v7: int, dual: int) -> dict[str, Recipe]:
    recipes = {
        "yolov8-dualfusion": Recipe(partial(_fused_yolov8, width=v8, with_cbam=True), TWO_SEASONS),
        "yolov8-dualfusion-no-cbam": Recipe(
            partial(_fused_yolov8, width=v8, with_cbam=False), TWO_SEASONS
        ),
        "yolov8-stacked": Recipe(partial(_yolov8, width=v8, bands=6), TWO_SEASONS),
        "yolov8": Recipe(partial(_yolov8, width=v8, bands=3), ONE_SEASON),
        "dual-yolov7": Recipe(partial(yolo.dual_yolov7, width=dual), INFRARED, "ciou-c"),
        "yolov7-crown-width": Recipe(
            partial(yolo.crown_width_yolov7, width=v7), ONE_SEASON, "siou"
        ),
    }
    return {name + size: recipe for name, recipe in recipes.items()}


RECIPES = {
    "crownwise-accurate-traced": _own(EFFICIENTNET, coarse=128, depth=2, traces=True),
    "crownwise-fast-traced": _own(MOBILENET, coarse=64, depth=1, traces=True),
    # The shipped models before they get their tracers, and users' models from Crownwise 0.2.
    "crownwise-accurate": _own(EFFICIENTNET, coarse=128, depth=2, traces=False),
    "crownwise-fast": _own(MOBILENET, coarse=64, depth=1, traces=False),
    # Only stored models have this network. As a choice, the name fine-tunes the shipped model.
    "crownwise": Recipe(CentreNetwork, Diet(), "giou", is_shipped=True, tile_size=None),
    **_in_size("", v8=64, v7=128, dual=128),
    **_in_size("-small", v8=32, v7=32, dual=32),
    "faster-dualfusion": _two_stage("resnet50.a1_in1k", 256, is_fused=True),
    "faster-dualfusion-small": _two_stage("resnet18.a1_in1k", 64, is_fused=True),
    "fastvit-faster-rcnn": _two_stage("fastvit_t8.apple_in1k", 128, is_fused=False),
    "yolo11n": Recipe(yolo.yolo11n, ONE_SEASON),
}
