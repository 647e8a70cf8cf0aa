"""One-to-one matching of found crowns to reference crowns, and the scores that follow from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..boxes import paired_iou, touching_pairs
from ..jobs import EvaluateCrowns


def match_boxes(
    found: Array, scores: Array, reference: Array, iou: float = EvaluateCrowns.iou
) -> Array:
    """For each found box, the index of its reference box, or -1."""
    first, second = touching_pairs(found, reference)
    overlap = paired_iou(found[first], reference[second])
    close = overlap >= iou
    return assign(first[close], second[close], overlap[close], scores)


def assign(first: Array, second: Array, closeness: Array, scores: Array) -> Array:
    """Surest first, each takes its closest free candidate, as COCO does.

    Raising the threshold therefore never changes the matches of the crowns that stay.
    """
    matches = np.full(len(scores), -1)
    taken = set()
    order = np.lexsort((-closeness, first, -scores[first]))
    for found, reference in zip(first[order].tolist(), second[order].tolist()):
        if matches[found] < 0 and reference not in taken:
            matches[found] = reference
            taken.add(reference)
    return matches


@dataclass(frozen=True)
class Tally:
    """Each found crown's score and whether it is a hit, against a number of reference crowns."""

    scores: Array
    hits: Array
    references: int

    @classmethod
    def of_boxes(cls, found: Array, scores: Array, reference: Array) -> Tally:
        return cls(scores, match_boxes(found, scores, reference) >= 0, len(reference))

    @classmethod
    def pooled(cls, tallies: Sequence[Tally]) -> Tally:
        return cls(
            np.concatenate([tally.scores for tally in tallies]),
            np.concatenate([tally.hits for tally in tallies]),
            sum(tally.references for tally in tallies),
        )

    def above(self, threshold: float) -> Tally:
        keep = self.scores >= threshold
        return Tally(self.scores[keep], self.hits[keep], self.references)

    @property
    def precision(self) -> float:
        return float(self.hits.sum() / max(len(self.hits), 1))

    @property
    def recall(self) -> float:
        return float(self.hits.sum() / max(self.references, 1))

    @property
    def f1(self) -> float:
        return float(2 * self.hits.sum() / max(len(self.hits) + self.references, 1))

    def curve(self) -> tuple[Array, Array]:
        """Recall and precision after each crown, from the surest down."""
        hits = np.cumsum(self.hits[np.argsort(-self.scores, kind="stable")])
        return hits / max(self.references, 1), hits / np.arange(1, len(hits) + 1)

    @property
    def average_precision(self) -> float:
        """COCO's 101-point interpolation."""
        recall, precision = self.curve()
        envelope = np.append(np.maximum.accumulate(precision[::-1])[::-1], 0)
        return float(envelope[np.searchsorted(recall, np.linspace(0, 1, 101))].mean())

    def best_threshold(self, plots: Sequence[Tally] = ()) -> float:
        """Along the F1 curve's flat top, the one that comes nearest to the right count.

        Given the `plots` that this tally pools, too many in one does not make up for too few in another.
        """
        thresholds = np.arange(10, 91) / 100
        f1 = np.array([self.above(threshold).f1 for threshold in thresholds])
        miscount = np.zeros(len(thresholds))
        for plot in plots or [self]:
            counts = np.array([len(plot.above(threshold).hits) for threshold in thresholds])
            miscount += abs(counts - plot.references)
        miscount[f1 < f1.max() - 0.015] = np.inf
        return round(float(np.median(thresholds[miscount == miscount.min()])), 2)
