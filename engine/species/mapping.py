"""The `mapspecies` job."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import shapely

from ..arrays import Array
from ..cards import unusable_card
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..ground import LocalMetres
from ..jobs import TABLE_FORMATS, VECTOR_FORMATS, Figures
from ..map_jobs import MapSpecies
from ..maps.card import MapCard
from ..maps.mapping import Mapper
from ..outputs import require_format
from ..rasters.grid import Block
from ..rasters.patch import Patch
from ..rasters.under_shapes import UnderShapes
from ..rasters.zonal import Zonal
from ..runtime import Session
from ..stack.layers import open_layers
from ..stack.scaling import ScaledStack
from ..vectors.read import Layer, read_polygons
from ..vectors.surveyed import read_surveyed
from ..vectors.write import write_layer
from .style import species_style

POINT_RADIUS_M = 1.0  # A stem's point stands for the crown this far around it.
CROWN_BLOCK_PX = 192


@dataclass(frozen=True)
class SpeciesProbabilities:
    """The network has no padding and no stride, so a block gives what each pixel's patch would."""

    stack: ScaledStack
    session: Session
    card: MapCard

    def __call__(self, block: Block) -> Patch | None:
        halo, (*_, width, height) = self.card.halo, block
        patch = self.stack.read_filled(block, halo)
        if patch is None:
            return None
        shares = self.session.run(patch.data[None])[0]
        if shares.shape != (1, len(self.card.legend.codes), height, width):
            raise unusable_card(self.session.path.name)
        return Patch(shares[0], patch.valid[halo : halo + height, halo : halo + width])


def map_species(job: MapSpecies, feedback: Feedback) -> Figures:
    _check(job)
    model = Path(job.model)
    session = Session(model, "cpu")
    card = MapCard.from_metadata(session.metadata, "species", model.name)
    figures: Figures = {"labelled": None}
    with open_layers(job.layers) as layers:
        work = SpeciesProbabilities(card.stack_from(layers, model.name, feedback), session, card)
        split = 0.5 if job.crowns and (job.output or job.confidence) else float(bool(job.crowns))
        if job.crowns and job.output_crowns:
            crowns = read_polygons(job.crowns, feedback, or_points=True)
            crowns = _labelled(crowns, work, job.scheduler, feedback.part(0, split))
            crowns = replace(crowns, surveyed=read_surveyed(job.crowns))
            write_layer(crowns, job.output_crowns, qml=species_style(card.legend, crowns.is_points))
            figures["labelled"] = int(np.isfinite(crowns.fields["species_p"]).sum())
        if job.output or job.confidence:
            mapper = Mapper(work, work.stack.reader.grid, card.legend)
            mapper.write(job.output, job.confidence, job.scheduler, feedback.part(split, 1))
    return figures


def _check(job: MapSpecies) -> None:
    for output in (job.output, job.confidence):
        require_format(output, "tif", "tiff")
    require_format(job.output_crowns, *VECTOR_FORMATS, *TABLE_FORMATS)
    if not (job.output or job.confidence or (job.crowns and job.output_crowns)):
        raise CrownwiseError("There is nothing to write. Ask for the map, or for labelled crowns.")


def as_crowns(trees: Layer) -> Array:
    """Polygons as they are, and points as small discs."""
    shapes, is_point = trees.geometries.copy(), shapely.area(trees.geometries) == 0
    if is_point.any():
        local = LocalMetres.around(
            np.tile(np.median(shapely.bounds(shapes), axis=0)[:2], 2), trees.crs
        )
        discs = shapely.buffer(shapely.transform(shapes[is_point], local.from_map), POINT_RADIUS_M)
        shapes[is_point] = shapely.transform(discs, local.to_map)
    return shapes


def _labelled(
    crowns: Layer, work: SpeciesProbabilities, scheduler: str | None, feedback: Feedback
) -> Layer:
    """Each crown gets the species with the highest mean probability under it."""
    grid, names = work.stack.reader.grid, work.card.legend.names
    under = UnderShapes(as_crowns(crowns.to_crs(grid.crs)), grid, CROWN_BLOCK_PX)
    sums = np.nan_to_num(Zonal(under, work, len(names)).combined(feedback, scheduler))
    seen = sums.any(axis=1)
    if len(crowns) and not seen.any():
        raise CrownwiseError(
            "No crown of {file} lies on the rasters' data. Check the coordinate systems of both.",
            file=crowns.name,
        )
    if not seen.all():
        feedback.warn(
            "{count} crown(s) lie outside the data, and have no species.", count=int((~seen).sum())
        )
    shares = sums.max(axis=1) / np.where(seen, sums.sum(axis=1), np.nan)
    species = np.array([*names, None], object)[np.where(seen, sums.argmax(axis=1), -1)]
    return _keeping_own_species(crowns).with_fields(
        {"species": species, "species_p": shares.round(3)}
    )


def _keeping_own_species(crowns: Layer) -> Layer:
    """Species from the field, unlike those of an earlier run, must not be lost."""
    own = crowns.find_field("species")
    if own is None or crowns.find_field("species_p") is not None:
        return crowns
    return crowns.with_fields({crowns.free_name("species_in"): own})
