"""The imagery around species samples, in memory."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...engine.arrays import Array
from ...engine.blockwise import map_blocks
from ...engine.errors import CrownwiseError
from ...engine.feedback import Feedback
from ...engine.rasters.grid import Block
from ...engine.rasters.under_shapes import Pixels, UnderShapes
from ...engine.stack.scaling import ScaledStack
from .networks import HALO_PX

TILE_PX = 64
SLACK_PX = 4  # A training crop also classifies the pixels this far around its middle.
MARGIN_PX = HALO_PX + SLACK_PX
TILES_PER_SAMPLE = 12  # of a large polygon
MAX_VALUES = 1e9


@dataclass(frozen=True)
class Tile:
    image: Array  # with a margin all round
    pixels: Pixels


def read_tiles(stack: ScaledStack, shapes: Array, seed: int, feedback: Feedback) -> list[Tile]:
    under = UnderShapes(shapes, stack.reader.grid, TILE_PX)

    def read(block: Block) -> Tile | None:
        pixels = under.pixels(block)
        patch = stack.read_filled(block, MARGIN_PX) if len(pixels.owners) else None
        if patch is None:
            return None
        pixels = pixels.where(patch.valid[MARGIN_PX:, MARGIN_PX:])
        return Tile(patch.data.astype(np.float16), pixels) if len(pixels.owners) else None

    blocks = _enough_blocks(under, len(shapes), seed)
    sizes = (np.array(blocks).reshape(-1, 4)[:, 2:] + 2 * MARGIN_PX).prod(axis=1)
    if sizes.sum() * len(stack.limits) > MAX_VALUES:
        raise CrownwiseError(
            "The samples cover too much imagery to train on. Use fewer, or a coarser resolution."
        )
    return [tile for _, tile in map_blocks(read, blocks, feedback) if tile]


def _enough_blocks(under: UnderShapes, samples: int, seed: int) -> list[Block]:
    seen, kept = np.zeros(samples, int), set()
    for place in np.random.default_rng(seed).permutation(len(under.blocks)).tolist():
        members = under.members(under.blocks[place])
        if (seen[members] < TILES_PER_SAMPLE).any():
            seen[np.unique(under.pixels(under.blocks[place]).owners)] += 1
            kept.add(place)
    return [under.blocks[place] for place in sorted(kept)]
