"""The public data that the benchmarks run on."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path


def data_folder() -> Path:
    if not os.environ.get("CROWNWISE_DATA"):
        raise SystemExit("Set CROWNWISE_DATA to the folder of real data (see docs/development.md).")
    return Path(os.environ["CROWNWISE_DATA"])


@dataclass(frozen=True)
class Plot:
    labels: Path
    image: Path
    other_years: list[Path]  # the latest first

    @property
    def site(self) -> str:
        return self.image.name[:4]


def neon_plots(split: str = "*") -> list[Plot]:
    plots = []
    for labels in sorted(data_folder().glob(f"neon/{split}/*.geojson")):
        image = labels.with_suffix(".tif")
        years = set(labels.parent.glob(f"{labels.stem[:-4]}*.tif")) - {image}
        plots.append(Plot(labels, image, sorted(years, reverse=True)))
    return plots


def print_table(header: list[str], rows: list[list[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in row) + " |")
    print(flush=True)
