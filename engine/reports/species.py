"""The report on training a species model."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..accuracy.confusion import Confusion
from ..accuracy.matching import Tally
from ..arrays import Array
from ..maps.card import MapCard
from .page import data_uri, new_plot, render_page
from .training import history_plot


@dataclass(frozen=True)
class SpeciesSummary:
    card: MapCard
    classes: Array  # of the test samples
    probabilities: Array  # of each class, for each of them
    samples: dict[str, Array]  # how many each class has in each split
    left_out: str  # the rare classes
    history: list[list[float]]

    @property
    def confusion(self) -> Confusion:
        return Confusion.of(self.classes, self.probabilities.argmax(axis=1), self.card.legend.names)

    @property
    def tallies(self) -> list[Tally]:
        wanted = self.classes == np.arange(self.probabilities.shape[1])[:, None]
        return [Tally(p, hits, int(hits.sum())) for p, hits in zip(self.probabilities.T, wanted)]


def species_report(summary: SpeciesSummary) -> str:
    axes = new_plot(4.4, 3.8)
    looks = zip(summary.card.legend.colours, summary.confusion.letters)
    for tally, (colour, letter) in zip(summary.tallies, looks):
        axes.plot(*tally.curve(), color=colour, label=letter)
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1.02), ylim=(0, 1.02))
    axes.legend(frameon=False, loc="lower left", ncols=1 + len(summary.tallies) // 8, title="Class")
    return render_page(
        "species.html",
        summary=summary,
        curves=data_uri(axes),
        history=history_plot(summary.history),
    )
