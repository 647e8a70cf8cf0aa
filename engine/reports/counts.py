"""The report on count errors."""

from __future__ import annotations

import numpy as np

from ..accuracy.counts import RESAMPLES, CountErrors
from ..arrays import Array
from ..maps.legend import distinct_colour
from .page import GREY, data_uri, new_plot, render_page


def counts_report(
    errors: CountErrors, counts: Array, names: list[str], reference: str, cell: float | None
) -> str:
    axes, limit = new_plot(4.8, 4.2), 1.05 * counts.max()
    axes.plot([0, limit], [0, limit], color=GREY, linewidth=1)
    for method, found in enumerate(counts[1:]):
        pairs = np.unique(np.column_stack([counts[0], found]), axis=0).T
        axes.plot(
            *pairs, "o", color=distinct_colour(method), alpha=0.6, label=f"Layer {method + 1}"
        )
    axes.set(xlabel="Reference trees", ylabel="Trees found")
    axes.legend(frameon=False)
    return render_page(
        "counts.html",
        errors=errors,
        totals=counts.sum(axis=1),
        plots=counts.shape[1],
        names=names,
        reference=reference,
        cell=cell,
        resamples=RESAMPLES,
        plot=data_uri(axes),
    )
