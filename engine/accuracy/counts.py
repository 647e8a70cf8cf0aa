"""Count errors over plots, with paired bootstrap intervals."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Array

RESAMPLES = 10_000
METRICS = ("mae", "rmse", "bias", "tcre")
DRAWS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float  # of the 95% interval
    high: float

    @classmethod
    def of(cls, values: Array) -> Estimate:
        """From the value, followed by its resamples."""
        resamples = values[1:][np.isfinite(values[1:])]
        return cls(float(values[0]), *np.percentile(resamples, [2.5, 97.5]).tolist())


class CountErrors:
    def __init__(self, predicted: Array, reference: Array, seed: int) -> None:
        """`predicted` has a row for each method, and a column for each plot."""
        # Plots with the same counts are alike, so a resample only needs how many of each it has.
        kinds, plots = np.unique(np.vstack([reference, predicted]), axis=1, return_counts=True)
        rng, total = np.random.default_rng(seed), len(reference)
        step = max(DRAWS_AT_ONCE // len(plots), 1)
        sizes = (min(step, RESAMPLES - start) for start in range(0, RESAMPLES, step))
        drawn = (_metrics(kinds, rng.multinomial(total, plots / total, size)) for size in sizes)
        self._values = np.concatenate([_metrics(kinds, plots[None]), *drawn], axis=2)

    def of(self, method: int) -> dict[str, Estimate]:
        return {name: Estimate.of(values[method]) for name, values in zip(METRICS, self._values)}

    def differences(self) -> dict[tuple[int, int], dict[str, Estimate]]:
        """Of each pair of methods' MAE, RMSE and absolute total-count error."""
        sizes = {name: abs(v) for name, v in zip(METRICS, self._values) if name != "bias"}
        return {
            (a, b): {name: Estimate.of(values[a] - values[b]) for name, values in sizes.items()}
            for a, b in combinations(range(self._values.shape[1]), 2)
        }


def _metrics(kinds: Array, weights: Array) -> Array:
    """By metric, method and resample."""
    errors, shares = (kinds[1:] - kinds[0]).astype(float), weights.T / weights[0].sum()
    bias, mean = errors @ shares, kinds[0] @ shares
    relative = 100 * bias / np.where(mean > 0, mean, np.nan)
    return np.stack([abs(errors) @ shares, np.sqrt(errors**2 @ shares), bias, relative])
