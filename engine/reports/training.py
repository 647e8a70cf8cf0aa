"""The report on training or pruning a detector."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from matplotlib.collections import LineCollection

from ..accuracy.matching import Tally
from ..arrays import Array
from ..detection.card import ModelCard
from .accuracy import precision_recall_plot
from .page import GREEN, data_uri, new_plot, render_page


@dataclass(frozen=True)
class Standing:
    """A model on the test blocks."""

    tally: Tally
    threshold: float
    ap50: float
    parameters: int

    @property
    def at_threshold(self) -> Tally:
        return self.tally.above(self.threshold)


@dataclass(frozen=True)
class Example:
    image: Array
    labelled: Array  # boxes
    found: Array


@dataclass(frozen=True)
class TrainingSummary:
    card: ModelCard
    crowns: dict[str, int]  # per split
    standings: dict[str, Standing]  # "Before", where there is a before, and "After"
    history: list[list[float]]  # step, training loss and validation score
    examples: list[Example]
    kept_start: bool = False


def training_report(summary: TrainingSummary) -> str:
    tallies = {name: standing.tally for name, standing in summary.standings.items()}
    return render_page(
        "training.html",
        summary=summary,
        curve=precision_recall_plot(tallies),
        history=history_plot(summary.history),
        examples=list(map(_example_plot, summary.examples)),
    )


def history_plot(rows: list[list[float]]) -> str:
    axes, history = new_plot(4.4, 3.8), np.array(rows, float)
    axes.plot(history[:, 0], history[:, 2], "o-", color=GREEN, label="Validation score")
    axes.plot(
        history[:, 0],
        history[:, 1] / np.nanmax(history[:, 1]),
        color="#d9822b",
        label="Training loss (relative)",
    )
    axes.set(xlabel="Step", ylim=(0, 1.02))
    axes.legend(frameon=False, loc="lower right")
    return data_uri(axes)


def _example_plot(example: Example) -> str:
    axes = new_plot(4.4, 4.4)
    axes.imshow(example.image)
    for boxes, colour in ((example.labelled, "white"), (example.found, "#ffe13c")):
        rings = boxes[:, [0, 1, 2, 1, 2, 3, 0, 3, 0, 1]].reshape(-1, 5, 2) - 0.5
        axes.add_collection(LineCollection(list(rings), colors=colour, linewidths=1), autolim=False)
    axes.set_axis_off()
    return data_uri(axes)
