"""How often and how well real pairs are aligned."""

from __future__ import annotations

import itertools
from dataclasses import replace
from pathlib import Path

import numpy as np
from affine import Affine

from ..engine.alignment.estimate import estimate_alignment
from ..engine.arrays import Array
from ..engine.errors import NoMatchError
from ..engine.jobs import AlignSeasons, RasterInput
from ..engine.rasters.source import open_raster
from .real_data import Plot, data_folder, neon_plots, print_table


def correction(
    reference: Path, target: Path, moved: Array | None = None, on_top: bool = False
) -> Array:
    """NaN where there is no match. The target is first moved by metres, or laid on the reference."""
    with open_raster(RasterInput(str(reference))) as a, open_raster(RasterInput(str(target))) as b:
        if moved is not None:
            b.grid = replace(b.grid, transform=Affine.translation(*moved) * b.grid.transform)
        if on_top:
            b.grid = replace(b.grid, crs=a.grid.crs, transform=a.grid.transform)
        try:
            return estimate_alignment(a, b, AlignSeasons.max_shift).correction
        except NoMatchError:
            return np.full(2, np.nan)


def matched(corrections: list[Array]) -> str:
    return f"{np.isfinite(corrections).all(axis=1).sum()} of {len(corrections)}"


def loop_error(plot: Plot) -> float:
    a, b, c = plot.image, *plot.other_years
    error = np.linalg.norm(correction(a, b) + correction(b, c) - correction(a, c))
    return float(np.nan_to_num(error, nan=np.inf))


def main() -> None:
    rng, plots = np.random.default_rng(0), neon_plots()
    pairs = [(plot.image, plot.other_years[0]) for plot in plots if plot.other_years]
    plain = [correction(*pair) for pair in pairs]
    angles = rng.uniform(0, 2 * np.pi, len(pairs))
    moves = np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(1, 5, (len(pairs), 1))
    moved = [correction(*pair, move) for pair, move in zip(pairs, moves)]
    errors = np.linalg.norm(np.add(moved, moves) - plain, axis=1)
    strangers = [(a, b) for a, b in itertools.combinations(plots, 2) if a.site == b.site]
    unrelated = [correction(a.image, b.image, on_top=True) for a, b in strangers]
    loops = [loop_error(plot) for plot in plots if len(plot.other_years) == 2]
    dates = itertools.combinations(sorted(data_folder().glob("bouamir/*.tif")), 2)
    rows: list[list[object]] = [
        ["NEON pairs aligned", matched(plain)],
        [
            "Added offset of 1–5 m recovered within 0.15 m",
            f"{(errors <= 0.15).sum()} of {len(pairs)}",
        ],
        [
            "Median and largest error of that (m)",
            f"{np.nanmedian(errors):.3f}, {np.nanmax(errors):.3f}",
        ],
        ["Unrelated plots of one site accepted", matched(unrelated)],
        ["Loop error over three OSBS dates, median (m)", float(np.median(loops))],
        ["Each loop (m)", ", ".join(f"{error:.2f}" for error in sorted(loops))],
        ["Pairs of Bouamir dates aligned", matched([correction(*pair) for pair in dates])],
    ]
    print_table(["Measure", "Crownwise"], rows)


if __name__ == "__main__":
    main()
