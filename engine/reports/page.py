"""What all reports share: the page, the number formats and embedded plots."""

from __future__ import annotations

import base64
import io
import math
from datetime import date
from pathlib import Path

import jinja2
from matplotlib.axes import Axes
from matplotlib.figure import Figure

GREEN, GREY = "#2e7d4f", "#8a918c"


def render_page(template: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = _number
    return environment.get_template(template).render(today=date.today().isoformat(), **values)


def _number(value: float, decimals: int = 0) -> str:
    return f"{value:,.{decimals}f}" if math.isfinite(value) else "–"


def new_plot(width: float, height: float) -> Axes:
    axes = Figure(figsize=(width, height), layout="constrained").subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def data_uri(axes: Axes) -> str:
    buffer = io.BytesIO()
    assert isinstance(axes.figure, Figure)
    axes.figure.savefig(buffer, format="png", dpi=150, metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(buffer.getvalue()).decode()
