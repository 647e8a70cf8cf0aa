"""The confusion matrix of a classification, and the scores that follow from it."""

from __future__ import annotations

from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from ..arrays import Array


@dataclass(frozen=True)
class Confusion:
    counts: Array  # a row for each mapped class, and a column for each reference class
    names: list[str]

    @classmethod
    def of(cls, reference: Array, mapped: Array, names: list[str]) -> Confusion:
        counts = np.bincount(mapped * len(names) + reference, minlength=len(names) ** 2)
        return cls(counts.reshape(len(names), -1), names)

    @property
    def letters(self) -> list[str]:
        """Short labels. Numbers would be taken for the classes' codes."""
        labels = [a + b for a in ("", *ascii_uppercase) for b in ascii_uppercase]
        return labels[: len(self.names)]

    @property
    def users_accuracy(self) -> Array:
        """Precision. NaN for a class that was never mapped."""
        return _ratio(self.counts.diagonal(), self.counts.sum(axis=1))

    @property
    def producers_accuracy(self) -> Array:
        """Recall. NaN for a class with no reference."""
        return _ratio(self.counts.diagonal(), self.counts.sum(axis=0))

    @property
    def f1(self) -> Array:
        return _ratio(2 * self.counts.diagonal(), self.counts.sum(axis=0) + self.counts.sum(axis=1))

    def figures(self) -> dict[str, float]:
        shares = self.counts / self.counts.sum()
        overall, by_chance = shares.trace(), shares.sum(axis=0) @ shares.sum(axis=1)
        return {
            "overall_accuracy": float(overall),
            "kappa": float(_ratio(overall - by_chance, 1 - by_chance)),
            "macro_f1": float(np.nanmean(self.f1)),
            "balanced_accuracy": float(np.nanmean(self.producers_accuracy)),
        }


def _ratio(part: Array, whole: Array) -> Array:
    return np.asarray(part / np.where(whole > 0, whole, np.nan))
