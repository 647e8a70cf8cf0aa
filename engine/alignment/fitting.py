"""Fits the simplest correction that tie points support. Positions and offsets are in metres."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Array

Offsets = Callable[[Array], Array]
Fitter = Callable[[Array, Array], Offsets]

MIN_POINTS_AFFINE = 12
MIN_POINTS_WARP = 25
SMOOTHINGS = (10.0, 1.0, 0.1, 0.01)
FOLDS = 10
# A richer model must cut the held-out error by both this share and this distance.
WORTHWHILE_SHARE = 0.1
WORTHWHILE_M = 0.01
NEIGHBOURS = 8


@dataclass(frozen=True)
class Fit:
    kind: str  # shift, affine or warp
    offsets_at: Offsets
    rmse: float  # of held-out points


def rms(vectors: Array) -> float:
    return float(np.sqrt((vectors**2).sum(axis=1).mean()))


def fit_shift(_points: Array, offsets: Array) -> Offsets:
    """The mean of the offsets near the median. Leaning crowns spread them, and all should count."""
    errors = np.linalg.norm(offsets - np.median(offsets, axis=0), axis=1)
    shift = offsets[errors <= max(4 * np.median(errors), 0.5)].mean(axis=0)
    return lambda points: np.tile(shift, (len(points), 1))


def fit_affine(points: Array, offsets: Array) -> Offsets:
    """Reweighted least squares. Points in a line say nothing across it, so that slope stays zero."""
    weights = np.ones(len(points))
    for _ in range(10):
        centre, shift = (np.average(values, 0, weights) for values in (points, offsets))
        root = np.sqrt(weights)[:, None]
        slope = np.linalg.lstsq((points - centre) * root, (offsets - shift) * root, rcond=0.02)[0]
        errors = np.linalg.norm(shift + (points - centre) @ slope - offsets, axis=1)
        weights = 1 / (1 + (errors / (2 * np.median(errors) + 1e-6)) ** 2)
    return lambda places: np.asarray(shift + (places - centre) @ slope)


def fit_warp(points: Array, offsets: Array, smoothing: float) -> Offsets:
    """A thin-plate spline on top of the affine fit, which carries on beyond the points."""
    from scipy.interpolate import RBFInterpolator  # slow to import, and seldom needed

    trend = fit_affine(points, offsets)
    spacing = np.sqrt(np.ptp(points, axis=0).prod() / len(points))
    spline = RBFInterpolator(points / spacing, offsets - trend(points), smoothing=smoothing)
    low, high = points.min(axis=0) - spacing / 2, points.max(axis=0) + spacing / 2
    return lambda places: np.asarray(trend(places) + spline(np.clip(places, low, high) / spacing))


def fit_simplest(points: Array, offsets: Array) -> Fit:
    families: list[tuple[str, list[Fitter]]] = []
    if len(points) >= MIN_POINTS_AFFINE:
        families.append(("affine", [fit_affine]))
    if len(points) >= MIN_POINTS_WARP and _spans_an_area(points):
        families.append(("warp", [partial(fit_warp, smoothing=value) for value in SMOOTHINGS]))
    best = Fit("shift", fit_shift(points, offsets), _held_out_rmse(fit_shift, points, offsets))
    for kind, fitters in families:
        if best.rmse <= 2 * WORTHWHILE_M:
            break
        errors = [_held_out_rmse(fitter, points, offsets) for fitter in fitters]
        if best.rmse - min(errors) > max(WORTHWHILE_SHARE * best.rmse, WORTHWHILE_M):
            best = Fit(kind, fitters[int(np.argmin(errors))](points, offsets), min(errors))
    return best


def _spans_an_area(points: Array) -> bool:
    spread = np.linalg.svd(points - points.mean(axis=0), compute_uv=False)
    return bool(spread[1] > 0.01 * spread[0])


def _held_out_rmse(fitter: Fitter, points: Array, offsets: Array) -> float:
    if len(points) == 1:
        return 0.0
    folds = np.random.default_rng(0).permutation(len(points)) % FOLDS
    errors = [
        fitter(points[~held], offsets[~held])(points[held]) - offsets[held]
        for held in (folds == fold for fold in np.unique(folds))
    ]
    return rms(np.concatenate(errors))


def agree_with_neighbours(points: Array, offsets: Array, tolerance: float) -> Array:
    """Which offsets lie near the median of their neighbours', by a robust measure of near."""
    if len(points) <= 2:
        return np.ones(len(points), bool)
    distances = np.linalg.norm(points[:, None] - points[None], axis=2)
    nearest = np.argsort(distances, axis=1)[:, 1 : NEIGHBOURS + 1]
    errors = np.linalg.norm(offsets - np.median(offsets[nearest], axis=1), axis=1)
    return np.asarray(errors <= max(4 * float(np.median(errors)), tolerance))
