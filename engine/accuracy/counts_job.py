"""The `evaluatecounts` job."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import shapely

from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..ground import LocalMetres
from ..inventory.stands import assign_to_stands
from ..jobs import TABLE_FORMATS, Figures, require_range
from ..map_jobs import CELL_RANGE_M, EvaluateCounts
from ..outputs import require_format
from ..vectors.area import outline_in
from ..vectors.read import Layer, read_polygons
from ..vectors.surveyed import read_surveyed
from ..vectors.write import write_rows
from .counts import CountErrors
from .evaluation import no_reference_crowns

MAX_METHODS = 12
MAX_CELLS = 5_000_000


def evaluate_counts(job: EvaluateCounts, feedback: Feedback) -> Figures:
    require_format(job.output, "gpkg", *TABLE_FORMATS)
    require_range("CELL", job.cell, *CELL_RANGE_M)
    require_range("PREDICTED", len(job.predicted), 1, MAX_METHODS)
    layers = [read_polygons(s, feedback, or_points=True) for s in (job.reference, *job.predicted)]
    reference, ground = layers[0], _ground_of_all(job, layers)
    reference.require_crs()
    centres = [shapely.centroid(layer.to_crs(reference.crs).geometries) for layer in layers]
    if ground is not None:
        centres = [points[shapely.intersects(ground, points)] for points in centres]
    if not len(centres[0]):
        raise no_reference_crowns(reference)
    if job.plots:
        plots = read_polygons(job.plots, feedback).to_crs(reference.crs).geometries
        counts = _in_plots(
            centres, plots if ground is None else plots[shapely.intersects(ground, plots)]
        )
    else:
        counts = _in_cells(centres, reference, ground, job.cell)
    if not counts[0].any():
        raise no_reference_crowns(reference)
    feedback.progress(0.5)
    errors, names = (
        CountErrors(counts[1:], counts[0], job.seed),
        [layer.name for layer in layers[1:]],
    )
    if job.output:
        write_rows([_row(name, at, counts, errors) for at, name in enumerate(names)], job.output)
    if job.report:
        from ..reports.counts import counts_report  # Matplotlib is slow to import

        page = counts_report(errors, counts, names, reference.name, None if job.plots else job.cell)
        Path(job.report.path).write_text(page, encoding="utf-8")
    return {name: estimate.value for name, estimate in errors.of(0).items()}


def _ground_of_all(job: EvaluateCounts, layers: list[Layer]) -> Any:
    """Methods are compared only where all of them looked. None where no layer says."""
    grounds = [
        outline_in(ground, layer.crs, layers[0].crs) if ground.area else ground
        for source, layer in zip((job.reference, *job.predicted), layers)
        if (ground := read_surveyed(source)) is not None
    ]
    shared = shapely.intersection_all(grounds) if grounds else None
    shapely.prepare(shared)
    return shared


def _in_plots(centres: list[Array], plots: Array) -> Array:
    owners = (assign_to_stands(points, plots) for points in centres)
    return np.array([np.bincount(some[some >= 0], minlength=len(plots)) for some in owners])


def _in_cells(centres: list[Array], reference: Layer, ground: Any, side: float) -> Array:
    """The cells that hold a tree, or whose middle was surveyed."""
    extent = shapely.total_bounds(np.concatenate([*centres, [ground]]))
    local = LocalMetres.around(extent, reference.crs)
    low, high = np.sort(local.from_map(extent.reshape(2, 2)), axis=0)
    shape = (np.ceil((high - low) / side - 0.01).clip(1)).astype(int)
    if shape.prod() > MAX_CELLS:
        raise CrownwiseError(
            "The trees spread over more than {limit:,} grid cells. Give plots, or larger cells.",
            limit=MAX_CELLS,
        )
    places = ((local.from_map(shapely.get_coordinates(points)) - low) // side for points in centres)
    cells = (np.ravel_multi_index(tuple(some.astype(int).T), shape, mode="clip") for some in places)
    counts = np.array([np.bincount(some, minlength=shape.prod()) for some in cells])
    middles = local.to_map((np.indices(shape).reshape(2, -1).T + 0.5) * side + low)
    return counts[:, counts.any(axis=0) | shapely.intersects_xy(ground, middles)]


def _row(name: str, method: int, counts: Array, errors: CountErrors) -> dict[str, Any]:
    row = {"layer": name, "count": int(counts[method + 1].sum()), "reference": int(counts[0].sum())}
    for metric, estimate in errors.of(method).items():
        row |= {
            metric: estimate.value,
            f"{metric}_low": estimate.low,
            f"{metric}_high": estimate.high,
        }
    return row
