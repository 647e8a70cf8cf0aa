"""The reports on accuracy."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..accuracy.evaluation import Evaluation
from ..accuracy.matching import Tally
from ..arrays import Array
from ..jobs import EvaluateCrowns
from ..vectors.read import Layer
from .page import GREEN, GREY, data_uri, new_plot, render_page

MAX_CURVE_POINTS = 5000
SHOWN_CHOICES = 20


def evaluation_report(evaluation: Evaluation, job: EvaluateCrowns) -> str:
    found, truth = evaluation.width_pairs(job.width_field)
    return render_page(
        "evaluation.html",
        evaluation=evaluation,
        job=job,
        figures=evaluation.figures(job.width_field),
        hits=int(evaluation.tally.hits.sum()),
        width_count=len(truth),
        curve=precision_recall_plot({"": evaluation.tally}),
        scatter=_width_plot(found, truth) if len(truth) else None,
    )


def precision_recall_plot(tallies: Mapping[str, Tally]) -> str:
    """The last curve is the one in colour."""
    axes = new_plot(4.4, 3.8)
    for (label, tally), colour in zip(tallies.items(), (GREY, GREEN)[-len(tallies) :]):
        recall, precision = (
            values[:: 1 + len(values) // MAX_CURVE_POINTS] for values in tally.curve()
        )
        axes.plot(recall, precision, color=colour, label=label)
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1.02), ylim=(0, 1.02))
    if len(tallies) > 1:
        axes.legend(frameon=False, loc="lower left")
    return data_uri(axes)


def _width_plot(found: Array, truth: Array) -> str:
    axes, limit = new_plot(4.4, 3.8), 1.05 * max(found.max(), truth.max())
    axes.plot([0, limit], [0, limit], color=GREY, linewidth=1)
    axes.plot(truth, found, ".", color=GREEN, alpha=0.5)
    axes.set(
        xlabel="Reference width (m)", ylabel="Detected width (m)", xlim=(0, limit), ylim=(0, limit)
    )
    return data_uri(axes)


def seasons_report(rows: list[dict[str, Any]], reference: Layer) -> str:
    shown = rows[:SHOWN_CHOICES]
    axes = new_plot(8, 0.9 + 0.3 * len(shown))
    colours = [GREEN if row["season_b"] else GREY for row in shown]
    bars = axes.barh(
        [str(rank) for rank in range(1, len(shown) + 1)],
        [row["f1"] for row in shown],
        color=colours,
    )
    axes.bar_label(bars, fmt="%.2f", padding=3)
    axes.set(xlabel="F1 (pairs in green, single seasons in grey)", ylabel="Rank", xlim=(0, 1.05))
    axes.invert_yaxis()
    return render_page("seasons.html", rows=rows, reference=reference, plot=data_uri(axes))
