"""Makes one set of crown maps out of two seasons' maps.

A crown leans another way in every flight, so however well the ground is aligned, its peak in season
B lies beside its peak in season A. Averaged as they lie, the two would blur each other.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

SHARE_OF_B = 0.4
POWER = 3  # A plain mean would lower the scores, and so the count.
MOST_GAIN = 0.3  # in logits. More would bring back trees that were felled between the flights.
POOLED, WINDOW = 4, 9  # Seasons are compared over 9 × 9 blocks of 4 × 4 cells: a few crowns.
NOT_SHOWN, WELL_SHOWN = 0.1, 0.6
FAINT_SLOPE, FAINT_VARIANCE = 1e-4, 3e-6  # where there are no crowns to go by


class Consensus(nn.Module):
    """Season B may speak against A's crowns only where it shows most of their neighbours."""

    def forward(self, a: Tensor, b: Tensor, blend: Tensor) -> Tensor:
        """From the maps of each season alone and of their blended features, on A's geometry."""
        seen = a[:, :1].sigmoid(), b[:, :1].sigmoid()
        trust = _trust(*(scores**POWER for scores in seen))
        own = a + torch.maximum(trust, (blend[:, :1] > a[:, :1]).float()) * (blend - a)
        moved, share = _moved(b, _shift(*seen)), SHARE_OF_B * trust
        mine, theirs = (maps[:, :1].sigmoid() ** POWER for maps in (own, moved))
        score = (mine + share * (theirs - mine)) ** (1 / POWER)
        logit = torch.minimum((score / (1 - score)).log(), own[:, :1] + MOST_GAIN)
        return torch.cat([logit, (own + share * (moved - own))[:, 1:]], dim=1)


def _trust(a: Tensor, b: Tensor) -> Tensor:
    """From 0 to 1, by how much of A's peaks B shows: the slope of B's scores against A's."""
    mean_a, mean_b, aa, ab = _nearby(torch.cat([a, b, a * a, a * b], dim=1)).chunk(4, dim=1)
    shown = (ab - mean_a * mean_b) / (aa - mean_a * mean_a + FAINT_VARIANCE)
    return _per_cell(((shown - NOT_SHOWN) / (WELL_SHOWN - NOT_SHOWN)).clamp(0, 1))


def _shift(a: Tensor, b: Tensor) -> Tensor:
    """How far to the right and down B's peaks lie, in cells: one step of Lucas and Kanade's method."""
    mean = functional.pad((a + b) / 2, (1, 1, 1, 1), "replicate")
    across, down = (
        mean[..., 1:-1, 2:] - mean[..., 1:-1, :-2],
        mean[..., 2:, 1:-1] - mean[..., :-2, 1:-1],
    )
    slopes = torch.cat([across, down], dim=1) / 2
    return _per_cell(_nearby(slopes * (a - b)) / (_nearby(slopes * slopes) + FAINT_SLOPE))


def _moved(maps: Tensor, shift: Tensor) -> Tensor:
    height, width = maps.shape[2:]
    x = (torch.arange(width, device=maps.device) + 0.5 + shift[:, 0]) / width
    y = (torch.arange(height, device=maps.device)[:, None] + 0.5 + shift[:, 1]) / height
    places = 2 * torch.stack([x, y], dim=-1) - 1
    return functional.grid_sample(maps, places, padding_mode="border", align_corners=False)


def _nearby(maps: Tensor) -> Tensor:
    return functional.avg_pool2d(functional.avg_pool2d(maps, POOLED), WINDOW, 1, WINDOW // 2)


def _per_cell(blocks: Tensor) -> Tensor:
    return functional.interpolate(blocks, scale_factor=float(POOLED), mode="bilinear")
