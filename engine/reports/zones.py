"""The reports on zone models and on tuning tree tops."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from ..accuracy.confusion import Confusion
from ..arrays import Array
from ..map_jobs import TuneTreeTops
from .maps import accuracy_plot
from .page import GREEN, GREY, data_uri, new_plot, render_page

if TYPE_CHECKING:
    from ..zones.training import ZoneData
    from ..zones.tuning import Trials

SHOWN_FEATURES = 12


def zones_report(data: ZoneData, confusion: Confusion, importances: Array) -> str:
    bands: dict[str, float] = {}
    for (band, _), share in zip(data.columns, importances):
        bands[band] = bands.get(band, 0) + share
    features = {f"{band}: {kind}": share for (band, kind), share in zip(data.columns, importances)}
    return render_page(
        "zones.html",
        data=data,
        confusion=confusion,
        plot=accuracy_plot(confusion),
        bands=Counter(bands).most_common(),
        features=Counter(features).most_common(SHOWN_FEATURES)
        if len(features) > len(bands)
        else [],
    )


def ablation_report(rows: list[dict[str, Any]], data: ZoneData) -> str:
    axes = new_plot(8, 0.9 + 0.35 * len(rows))
    bars = axes.barh(
        [str(place) for place in range(1, len(rows) + 1)],
        [row["macro_f1"] for row in rows],
        color=[GREEN] + [GREY] * (len(rows) - 1),
    )
    axes.bar_label(bars, fmt="%.3f", padding=3)
    axes.set(xlabel="Macro F1", ylabel="Row of the table", xlim=(0, 1.05))
    axes.invert_yaxis()
    return render_page("ablation.html", rows=rows, data=data, plot=data_uri(axes))


def tuning_report(
    trials: Trials, chosen: dict[str, float], figures: dict[str, float], job: TuneTreeTops
) -> str:
    every = np.arange(job.folds)
    (errors, f1), best, axes = trials.scores(every), trials.best(every), new_plot(8, 3.6)
    axes.plot(100 * errors, f1, ".", color=GREY, alpha=0.4, label="Tried")
    axes.plot(100 * errors[0], f1[0], "s", color="#d9822b", label="Default")
    axes.plot(100 * errors[best], f1[best], "o", color=GREEN, markersize=9, label="Chosen")
    axes.axvline(0, color="#222", linewidth=0.6)
    axes.set(xlabel="Count error (%)", ylabel="F1", xlim=(-100, max(100, 105 * errors[best])))
    axes.legend(frameon=False)
    return render_page(
        "tuning.html", trials=trials, chosen=chosen, figures=figures, job=job, plot=data_uri(axes)
    )
