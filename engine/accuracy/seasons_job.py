"""The `compareseasons` job."""

from __future__ import annotations

from contextlib import ExitStack
from itertools import combinations
from pathlib import Path
from typing import Any

from ..detection.crowns import Search, working_resolution
from ..detection.detector import Detector
from ..detection.seasons import Season, place_seasons
from ..errors import CrownwiseError
from ..feedback import SILENT, Feedback
from ..jobs import DEVICES, MIN_CONFIDENCE, TABLE_FORMATS, CompareSeasons, DetectCrowns, Figures
from ..outputs import require_format
from ..rasters.colour import ColourImage
from ..rasters.source import Raster, open_raster
from ..vectors.area import chosen_region
from ..vectors.read import Layer, read_polygons
from ..vectors.write import write_rows
from .evaluation import centred_in, evaluate, ground_around, no_reference_crowns

MAX_SEASONS = 12


def compare_seasons(job: CompareSeasons, feedback: Feedback) -> Figures:
    require_format(job.output, "gpkg", *TABLE_FORMATS)
    if not 2 <= len(job.seasons) <= MAX_SEASONS:
        raise CrownwiseError("Give from 2 to {limit} seasons to compare.", limit=MAX_SEASONS)
    detector = Detector(job.model, DEVICES[0], feedback)
    detector.require_fit(seasons=2)
    with ExitStack() as stack:
        images = [ColourImage(stack.enter_context(open_raster(source))) for source in job.seasons]
        first = images[0].raster
        reference, region = _labelled_ground(job, first, feedback)
        seasons = place_seasons(images, region, DetectCrowns.max_shift, feedback.part(0, 0))
        search = Search(
            detector, first, region, working_resolution(detector.card, None, first, feedback)
        )
        choices = [*combinations(seasons, 1), *combinations(seasons, 2)]
        rows = [_score(search, choice, reference) for choice in feedback.track(choices)]
    rows.sort(key=lambda row: -row["f1"])
    write_rows([{"rank": rank, **row} for rank, row in enumerate(rows, start=1)], job.output)
    if job.report:
        from ..reports.accuracy import seasons_report  # Matplotlib is slow to import

        Path(job.report.path).write_text(seasons_report(rows, reference), encoding="utf-8")
    best = " + ".join(filter(None, (rows[0]["season_a"], rows[0]["season_b"])))
    return {"best": best, "f1": rows[0]["f1"]}


def _labelled_ground(job: CompareSeasons, first: Raster, feedback: Feedback) -> tuple[Layer, Any]:
    region = chosen_region(first, job.area, None, feedback)
    reference = centred_in(
        read_polygons(job.crowns, feedback, or_points=True).to_crs(first.grid.crs), region
    )
    if not len(reference):
        raise no_reference_crowns(reference)
    return reference, region if job.area else region & ground_around(reference)


def _score(search: Search, seasons: tuple[Season, ...], reference: Layer) -> dict[str, Any]:
    """Against all reference crowns, so that a flight that covers less also scores less."""
    evaluation = evaluate(search.find_crowns(seasons, MIN_CONFIDENCE, SILENT), reference)
    tally = evaluation.tally.above(search.detector.card.threshold)
    names = [season.image.raster.name for season in seasons]
    figures = {
        "f1": tally.f1,
        "precision": tally.precision,
        "recall": tally.recall,
        "ap50": evaluation.ap50,
    }
    return {
        "season_a": names[0],
        "season_b": names[1] if len(names) > 1 else None,
        **{name: round(value, 4) for name, value in figures.items()},
        "count": len(tally.hits),
    }
