"""Blends a network's maps of a large image from overlapping windows."""

from __future__ import annotations

import itertools
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from ..networks.centre_head import OUTPUT_STRIDE


def in_windows(look: Callable[[Tensor], Tensor], images: Tensor, side: int, step: int) -> Tensor:
    """`look` gives the maps of windows that are `side` pixels wide."""
    sizes, cells = images.shape[2:], side // OUTPUT_STRIDE
    images = functional.pad(images, (0, side, 0, side))
    taper = torch.hann_window(cells + 2, periodic=False, device=images.device)[1:-1]
    taper = torch.outer(taper, taper)
    height, width = (size // OUTPUT_STRIDE for size in sizes)
    total = weight = taper.new_zeros(())
    starts = (range(0, max(size - side, 0) + step, step) for size in sizes)
    for top, left in itertools.product(*starts):
        row, column = top // OUTPUT_STRIDE, left // OUTPUT_STRIDE
        around = (column, width - column - cells, row, height - row - cells)
        maps = look(images[..., top : top + side, left : left + side])
        total = total + functional.pad(taper * maps, around)
        weight = weight + functional.pad(taper, around)
    return total / weight
