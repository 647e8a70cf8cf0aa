"""Teaches a detector to give in the midst of a survey what it gives on a plot.

Nearly all labelled images are small and lie in black margins. Left alone, a network takes those for
a sign of forest, and lowers every score where it sees none.
"""

from __future__ import annotations

from dataclasses import dataclass

from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from ..networks.centre import DeepCentreNetwork
from ..networks.centre_head import OUTPUT_STRIDE
from ..training import score_by_loss
from .distillation import relative_error
from .hardening import SCORED_BATCHES, Anchor, Hardening
from .windows import in_windows

PLOT_PX, PLOT_STEP_PX, PLOT_MARGIN_PX = 384, 320, 32
SURVEY_PX = PLOT_PX + PLOT_STEP_PX
TOWN_SHARE = 0.15
CUT_PX, CUT_MARGIN_PX = 320, 64
COMPARED_CELLS = 30  # at stride 8. Nearer to the cut, crowns do look different.
FEATURE_WEIGHT, SCORE_WEIGHT = 20.0, 25.0
Batch = tuple[bool, tuple[Tensor, Tensor]]  # whether it shows a town, and the hardening's batch


def plot_by_plot(anchor: Anchor) -> Anchor:
    """Shows `anchor` each part of an image as a plot in a black margin."""

    def look(plots: Tensor) -> Tensor:
        maps = anchor(functional.pad(plots, [PLOT_MARGIN_PX] * 4))
        return _middle(maps, PLOT_PX // OUTPUT_STRIDE)

    return lambda images: in_windows(look, images, PLOT_PX, PLOT_STEP_PX)


@dataclass(frozen=True)
class Surveying:
    """Towns were learnt from large images, so there the anchor is right without margins."""

    forests: Hardening
    towns: Hardening

    def batch(self, rng: Generator) -> Batch:
        is_town = rng.random() < TOWN_SHARE
        return is_town, (self.towns if is_town else self.forests).batch(rng)

    def loss(self, detector: DeepCentreNetwork, batch: Batch) -> Tensor:
        is_town, (images, treeless) = batch
        lesson = self.towns if is_town else self.forests
        loss, features = lesson.loss_and_features(detector, (images, treeless))
        return loss + _change_by_cutting(detector, images[:1, :3], features[:1])

    def score(self, detector: DeepCentreNetwork) -> float:
        return score_by_loss(self, detector, SCORED_BATCHES)


def _change_by_cutting(detector: DeepCentreNetwork, image: Tensor, features: Tensor) -> Tensor:
    """How much the features and the scores of an image's middle change when it is cut out.

    The anchor's maps alone leave the habit alive in other imagery, and like features in the scores.
    """
    cut_out = functional.pad(_middle(image, CUT_PX), [CUT_MARGIN_PX] * 4).to(features.device)
    alone, within = (
        _middle(cells, COMPARED_CELLS).float()
        for cells in (detector.features(cut_out)[0], features)
    )
    in_features = relative_error(alone, within)
    own, wanted = (detector.head(cells)[:, 0] for cells in (alone, within))
    near_peak = wanted.detach().sigmoid().square()
    in_scores = ((own - wanted).square() * near_peak).sum() / (near_peak.sum() + 1)
    change: Tensor = FEATURE_WEIGHT * in_features + SCORE_WEIGHT * in_scores
    return change


def _middle(maps: Tensor, side: int) -> Tensor:
    start = (maps.shape[-1] - side) // 2
    return maps[..., start : start + side, start : start + side]
