"""The report on a map's accuracy, and the parts that other reports on classes share."""

from __future__ import annotations

from ..accuracy.confusion import Confusion
from .page import GREEN, GREY, data_uri, new_plot, render_page


def map_report(confusion: Confusion, mapped: str, reference: str) -> str:
    return render_page(
        "map.html",
        confusion=confusion,
        mapped=mapped,
        reference=reference,
        plot=accuracy_plot(confusion),
    )


def accuracy_plot(confusion: Confusion) -> str:
    axes, places = new_plot(8, 1.1 + 0.4 * len(confusion.names)), range(len(confusion.names))
    for shift, values, colour, label in (
        (-0.19, confusion.users_accuracy, GREEN, "User's accuracy (precision)"),
        (0.19, confusion.producers_accuracy, GREY, "Producer's accuracy (recall)"),
    ):
        axes.barh([place + shift for place in places], values, 0.36, color=colour, label=label)
    # Names go in the tables, where any script shows and none is taken for a formula.
    axes.set_yticks(places, confusion.letters)
    axes.set(xlim=(0, 1), ylabel="Class")
    axes.invert_yaxis()
    axes.legend(frameon=False, ncols=2, loc="lower left", bbox_to_anchor=(0, 1))
    return data_uri(axes)
