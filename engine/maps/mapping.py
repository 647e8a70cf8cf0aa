"""Streams a model's class probabilities into a paletted map."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..blockwise import map_blocks
from ..feedback import Feedback
from ..jobs import Output
from ..rasters.grid import Block, Grid
from ..rasters.patch import Patch
from ..rasters.write import BLOCK_PX, create_measurements, write_block
from .class_map import create_class_map
from .legend import NO_CLASS, Legend


@dataclass(frozen=True)
class Mapper:
    probabilities: Callable[[Block], Patch | None]  # a band for each class of the legend
    grid: Grid
    legend: Legend
    scored: int | None = None  # the class whose probability is the score; else the winner's is

    def __call__(self, block: Block) -> tuple[Array, Array] | None:
        patch = self.probabilities(block)
        if patch is None:
            return None
        codes = np.array(self.legend.codes, np.uint8)[patch.data.argmax(axis=0)]
        if self.scored is None:
            score = patch.data.max(axis=0)
        else:
            score = patch.data[self.legend.codes.index(self.scored)]
        # In steps of 1/1024, which compress well.
        score = np.where(patch.valid, np.rint(score * 1024) / 1024, np.nan)
        return np.where(patch.valid, codes, np.uint8(NO_CLASS)), score

    def write(
        self, output: Output | None, score: Output | None, scheduler: str | None, feedback: Feedback
    ) -> Array:
        """Returns each class's ground area in square metres."""
        areas, grid = np.zeros(NO_CLASS + 1), self.grid
        with ExitStack() as stack:
            files = [
                output and stack.enter_context(create_class_map(output.path, grid, self.legend)),
                score and stack.enter_context(create_measurements(score.path, grid, ["score"])),
            ]
            for block, maps in map_blocks(self, grid.blocks(BLOCK_PX), feedback, scheduler):
                if maps is None:
                    continue
                cell = abs(np.linalg.det(grid.window(*block).metres_per_pixel))
                areas += cell * np.bincount(maps[0].ravel(), minlength=len(areas))
                for file, values in zip(files, maps):
                    if file:
                        write_block(file, block, values[None])
        return areas[self.legend.codes]
