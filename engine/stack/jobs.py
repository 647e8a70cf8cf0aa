"""The `stacklayers` and `canopyheight` jobs."""

from __future__ import annotations

import numpy as np

from ..arrays import Array
from ..blockwise import map_blocks
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..jobs import Figures, require_choice
from ..map_jobs import INDICES, CanopyHeight, StackLayers
from ..outputs import require_format
from ..rasters.grid import Block
from ..rasters.write import BLOCK_PX, create_measurements, write_block
from .bands import PARTNERS, Band
from .layers import Layers, open_layers

FAR_BELOW_M = 2.0


def stack_layers(job: StackLayers, feedback: Feedback) -> Figures:
    require_format(job.output, "tif", "tiff")
    with open_layers(job.layers) as layers:
        bands = layers.stored + [band for name in job.indices for band in _index(name, layers)]
        bands = list(dict.fromkeys(bands))
        reader = layers.reader(bands, job.resolution, job.align, feedback)
        names = [band.name for band in bands]
        with create_measurements(job.output.path, reader.grid, names) as output:
            for block, patch in map_blocks(reader.read, reader.grid.blocks(BLOCK_PX), feedback):
                if patch:
                    write_block(output, block, np.where(patch.valid, patch.data, np.nan))
    return {"bands": ", ".join(names)}


def _index(name: str, layers: Layers) -> list[Band]:
    require_choice("INDICES", name, INDICES)
    if bands := [band for band in layers.bands if band.role == name.lower()]:
        return bands
    raise CrownwiseError(
        "{index} needs the bands nir and {partner} of one camera, but the layers hold {found}. "
        "Name the bands or their files after what they show.",
        index=name,
        partner=PARTNERS[name.lower()],
        found=", ".join(band.name for band in layers.stored),
    )


def canopy_height(job: CanopyHeight, feedback: Feedback) -> Figures:
    require_format(job.output, "tif", "tiff")
    with open_layers([job.dsm, job.dtm]) as layers:
        for raster in layers.rasters:
            raster.require_heights(feedback)
        reader = layers.reader(layers.stored, None, False, feedback)

        def heights_in(block: Block) -> Array | None:
            patch = reader.read(block)
            if patch is None:
                return None
            return np.where(patch.valid, patch.data[:1] - patch.data[1:], np.nan)

        above = below = highest = 0.0
        with create_measurements(job.output.path, reader.grid, ["chm"]) as output:
            output.units = ["m"]
            for block, heights in map_blocks(heights_in, reader.grid.blocks(BLOCK_PX), feedback):
                if heights is not None:
                    above, below = (
                        above + (heights >= 0).sum(),
                        below + (heights < -FAR_BELOW_M).sum(),
                    )
                    highest = max(highest, float(np.nanmax(heights)))
                    write_block(output, block, np.maximum(heights, 0))
        if below > above or (below and highest < FAR_BELOW_M):
            raise CrownwiseError(
                "{dsm} lies below {dtm}. Swap them, or give both the same height datum.",
                dsm=layers.rasters[0].name,
                dtm=layers.rasters[1].name,
            )
    return {"max_height": highest}
