"""The `tunetreetops` job."""

from __future__ import annotations

import itertools
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from scipy.spatial import cKDTree

from ..accuracy.evaluation import centred_in, ground_around, no_reference_crowns
from ..accuracy.matching import assign
from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..jobs import DISTANCE_RANGE_M, Figures, require_range
from ..map_jobs import FOLDS_RANGE, TopSettings, TuneTreeTops
from ..maps.samples import spatial_folds
from ..pipeline import THREADS, work_behind
from ..vectors.area import outline_in
from ..vectors.read import Layer, read_polygons
from ..vectors.surveyed import read_surveyed
from .tops import TopFinder, Tops, ZoneTopFinder, open_finder

MIN_TREES_PER_FOLD = 4
MOST_SETTINGS = 900
TIED_WITHIN = 0.02  # Count errors this close are the same but for chance.
ZONE_CHOICES = {
    "min_area": (0.05, 0.1, 0.2, 0.4, 0.8, 1.6),
    "split_area": (1.15, 4.0, 10.0),
    "peak_distance": (0.8, 1.2, 1.7, 2.2, 2.8, 3.5, 4.5, 6.0),
}
SCORE_CHOICES = {"threshold": (0.0, 0.18, 0.24, 0.3, 0.36, 0.42, 0.5, 0.65)}
DEAD_CHOICES = {"dead_radius": (0.17, 0.35, 0.6), "merge_distance": (1.2, 2.4)}
CANOPY_CHOICES = {
    "window_base": (0.3, 0.6, 0.9, 1.2, 1.6, 2.2, 3.0),
    "window_slope": (0.0, 0.02, 0.035, 0.05, 0.075, 0.1),
}


@dataclass(frozen=True)
class Trials:
    """What each of the settings (rows) gave in each fold (columns)."""

    settings: list[TopSettings]
    found: Array
    hits: Array
    references: Array  # in each fold

    def scores(self, folds: Array) -> tuple[Array, Array]:
        """Each of the settings' relative count error and F1, over these folds."""
        found, wanted = self.found[:, folds].sum(axis=1), max(self.references[folds].sum(), 1)
        return found / wanted - 1, 2 * self.hits[:, folds].sum(axis=1) / (found + wanted)

    def best(self, folds: Array) -> int:
        errors, f1 = self.scores(folds)
        return int(np.argmax(np.where(abs(errors) <= abs(errors).min() + TIED_WITHIN, f1, -1)))

    def cross_validated(self) -> list[dict[str, float]]:
        """For each fold, how the best settings of the others did in it."""
        folds = np.arange(len(self.references))
        chosen = [self.best(folds != fold) for fold in folds]
        return [
            {
                "references": self.references[fold],
                "found": self.found[at, fold],
                "hits": self.hits[at, fold],
            }
            for fold, at in enumerate(chosen)
        ]


def tune_tree_tops(job: TuneTreeTops, feedback: Feedback) -> Figures:
    require_range("FOLDS", job.folds, *FOLDS_RANGE)
    require_range("DISTANCE", job.distance, *DISTANCE_RANGE_M)
    with open_finder(job.source, feedback) as finder:
        reference, region = _labelled_ground(job, finder, feedback)
        choices = _choices(finder)
        settings = _combinations(choices, job.seed)
        passes = list(dict.fromkeys(map(finder.pass_for, settings)))
        found, ground = finder.candidates(passes, region, feedback.part(0, 0.5))
        judge = _Judge(job, finder, centred_in(reference, ground), region)
        candidates = dict(zip(passes, found))

        def trial(some: TopSettings) -> list[Array]:
            return judge.counts(finder.chosen(candidates[finder.pass_for(some)], some))

        counts = list(work_behind(trial, zip(feedback.part(0.5, 1).track(settings)), THREADS))
    totals: Array = np.array(counts)
    trials = Trials(settings, totals[:, 0], totals[:, 1], judge.references)
    best, folds = settings[trials.best(np.arange(job.folds))], trials.cross_validated()
    references, tops, hits = (sum(fold[name] for fold in folds) for name in folds[0])
    figures = {
        "tcre": float(100 * (tops / references - 1)),
        "f1": float(2 * hits / (tops + references)),
    }
    if job.report:
        from ..reports.zones import tuning_report  # Matplotlib is slow to import

        page = tuning_report(trials, {name: getattr(best, name) for name in choices}, figures, job)
        Path(job.report.path).write_text(page, encoding="utf-8")
    return {**asdict(best), **figures}


def _labelled_ground(job: TuneTreeTops, finder: TopFinder, feedback: Feedback) -> tuple[Layer, Any]:
    crs = finder.grid.crs
    trees = read_polygons(job.reference, feedback, or_points=True)
    reference = centred_in(trees.to_crs(crs), finder.grid.footprint)
    if not len(reference):
        raise no_reference_crowns(reference)
    if job.area:
        region = shapely.union_all(read_polygons(job.area, feedback).to_crs(crs).geometries)
    elif surveyed := read_surveyed(job.reference):
        region = outline_in(surveyed, trees.crs, crs)
    else:
        region = ground_around(reference)
    return centred_in(reference, region), region


def _choices(finder: TopFinder) -> dict[str, tuple[float, ...]]:
    if not isinstance(finder, ZoneTopFinder):
        return dict(CANOPY_CHOICES)
    return {
        **(SCORE_CHOICES if finder.score else {}),
        **ZONE_CHOICES,
        **(DEAD_CHOICES if finder.dead else {}),
    }


def _combinations(choices: dict[str, tuple[float, ...]], seed: int) -> list[TopSettings]:
    """The defaults come first, and so win a dead heat."""
    every = [TopSettings(**dict(zip(choices, v))) for v in itertools.product(*choices.values())]
    drawn = np.random.default_rng(seed).permutation(len(every))[:MOST_SETTINGS]
    return [TopSettings(), *(every[at] for at in drawn)]


class _Judge:
    """Counts tops and hits by fold. A top counts in the fold of the nearest reference tree."""

    def __init__(self, job: TuneTreeTops, finder: TopFinder, reference: Layer, region: Any) -> None:
        if len(reference) < MIN_TREES_PER_FOLD * job.folds:
            raise CrownwiseError(
                "Only {count} trees of {file} lie on the map, and tuning needs {least}. "
                "Mark more trees.",
                count=len(reference),
                file=reference.name,
                least=MIN_TREES_PER_FOLD * job.folds,
            )
        self._cell, self._distance, self._count = finder.cell, job.distance, job.folds
        self._region = shapely.transform(region, finder.grid.to_pixels)
        shapely.prepare(self._region)
        shapes = reference.geometries
        self._folds = spatial_folds(
            shapes, np.zeros(len(shapes), int), reference.crs, job.folds, job.seed
        )
        centres = shapely.get_coordinates(shapely.centroid(shapes))
        self._trees = cKDTree(finder.grid.to_pixels(centres) * self._cell)
        self.references = np.bincount(self._folds, minlength=job.folds)

    def counts(self, tops: Tops) -> list[Array]:
        places = tops.places
        metres = places[shapely.intersects_xy(self._region, places)] * self._cell
        apart, nearest = self._trees.query(metres)
        pairs = cKDTree(metres).sparse_distance_matrix(
            self._trees, self._distance, output_type="ndarray"
        )
        matches = assign(pairs["i"], pairs["j"], -pairs["v"], -apart)
        trees = (nearest, matches[matches >= 0])
        return [np.bincount(self._folds[some], minlength=self._count) for some in trees]
