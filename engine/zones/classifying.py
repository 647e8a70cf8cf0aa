"""The `classifyzones` job."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..cards import unusable_card
from ..feedback import Feedback
from ..jobs import TABLE_FORMATS, Figures
from ..map_jobs import ClassifyZones
from ..maps.card import MapCard
from ..maps.mapping import Mapper
from ..outputs import require_format
from ..rasters.grid import Block
from ..rasters.patch import Patch
from ..runtime import Session
from ..stack.layers import open_layers
from ..stack.scaling import ScaledStack
from ..vectors.write import write_rows
from .features import Features

PIXELS_AT_ONCE = 4096  # Their features stay in the processor's cache while every tree reads them.


@dataclass(frozen=True)
class ZoneProbabilities:
    stack: ScaledStack
    features: Features
    session: Session

    def __call__(self, block: Block) -> Patch | None:
        halo, (*_, width, height) = self.features.halo, block
        patch = self.stack.read(block, halo)
        if patch is None:
            return None
        values = self.features.of(patch).reshape(-1, width * height)
        parts = [
            self.session.run(np.ascontiguousarray(values[:, start : start + PIXELS_AT_ONCE].T))[0]
            for start in range(0, width * height, PIXELS_AT_ONCE)
        ]
        valid = patch.valid[halo : halo + height, halo : halo + width]
        return Patch(np.concatenate(parts).T.reshape(-1, height, width), valid)


def classify_zones(job: ClassifyZones, feedback: Feedback) -> Figures:
    for output in (job.output, job.score):
        require_format(output, "tif", "tiff")
    require_format(job.areas, "gpkg", *TABLE_FORMATS)
    model = Path(job.model)
    session = Session(model, "cpu")
    card = MapCard.from_metadata(session.metadata, "zones", model.name)
    features, legend = Features(card.bands, card.resolution, card.recipe), card.legend
    if features.halo != card.halo or session.outputs[0].shape[1:] != [len(legend.codes)]:
        raise unusable_card(model.name)
    if job.score and legend.top is None:
        feedback.warn("The model has no tree-top class, so the score is each pixel's confidence.")
    with open_layers(job.layers) as layers:
        stack = card.stack_from(layers, model.name, feedback)
        work = ZoneProbabilities(stack, features, session)
        mapper = Mapper(work, stack.reader.grid, legend, legend.top)
        areas = mapper.write(job.output, job.score, job.scheduler, feedback)
    rows = [
        {"code": code, "zone": name, "area_m2": area, "area_ha": area / 1e4, "share_pct": share}
        for code, name, area, share in zip(
            legend.codes, legend.names, areas, 100 * areas / areas.sum()
        )
    ]
    if job.areas:
        write_rows(rows, job.areas)
    return {"mapped_ha": float(areas.sum() / 1e4), "has_tops": legend.top is not None}
