"""The shipped model's accuracy, through the same jobs that users run: `[MODEL.onnx [SITE]]`."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
import rasterio
import shapely
from affine import Affine
from rasterio.enums import Resampling

from ..engine.accuracy.evaluation import Evaluation, evaluate, width_errors
from ..engine.accuracy.matching import Tally
from ..engine.detection.outlines import RAYS, outline_rings
from ..engine.feedback import SILENT
from ..engine.jobs import DetectCrowns, Output, RasterInput, VectorInput
from ..engine.vectors.read import Layer, read_polygons
from ..worker import run
from .patchwork import read
from .real_data import Plot, data_folder, neon_plots, print_table

MODEL, SITE, *_ = *sys.argv[1:], None, None
HEADER = ["Plots", "Number", "Crowns", "Precision", "Recall", "F1", "Count error"]
RESAMPLES = 5000
TOWN_MATCH_M = 4.0
SPOILERS = {
    "blank": lambda band: np.full_like(band, 200),
    "dim and blurred": lambda band: cv2.GaussianBlur(band, (0, 0), 4) // 2,
}


def detect(*seasons: Path) -> Layer:
    a, b, *_ = [*(RasterInput(str(path)) for path in seasons), None]
    assert a
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / "crowns.gpkg"
        run(DetectCrowns(a, Output(str(output)), b, MODEL))
        return read(output)


def score(plot: Plot, with_second_season: bool) -> Evaluation:
    found = detect(plot.image, *plot.other_years[: int(with_second_season)])
    return evaluate(found, read(plot.labels).to_crs(found.crs))


def spoilt(plot: Plot, how: str) -> Evaluation:
    """With a poor copy of season A as season B."""
    with tempfile.TemporaryDirectory() as scratch, rasterio.open(plot.image) as image:
        poor, output = Path(scratch) / "poor.tif", Path(scratch) / "crowns.gpkg"
        with rasterio.open(poor, "w", **{**image.meta, "nodata": None}) as copy:
            copy.write(np.stack([SPOILERS[how](band) for band in image.read()]))
        seasons = [RasterInput(str(path)) for path in (plot.image, poor)]
        run(DetectCrowns(seasons[0], Output(str(output)), seasons[1], MODEL, align=False))
        found = read(output)
    return evaluate(found, read(plot.labels).to_crs(found.crs))


def coarser(plot: Plot, times: int) -> Evaluation:
    with tempfile.TemporaryDirectory() as scratch, rasterio.open(plot.image) as image:
        side, path = image.width // times, Path(scratch) / "coarse.tif"
        grid = {"width": side, "height": side}
        grid["transform"] = image.transform * Affine.scale(image.width / side, image.height / side)
        with rasterio.open(path, "w", **{**image.meta, **grid}) as copy:
            copy.write(image.read(out_shape=(side, side), resampling=Resampling.average))
        found = detect(path)
    return evaluate(found, read(plot.labels).to_crs(found.crs))


def towns() -> list[Evaluation]:
    """Among roofs, roads and lawns. The labels are points, so crowns match by distance."""
    evaluations = []
    for labels in sorted(data_folder().glob("naip/test/*_2020.geojson")):
        found = detect(labels.with_suffix(".tif"))
        trees = read_polygons(VectorInput(str(labels)), SILENT, or_points=True)
        evaluations.append(evaluate(found, trees.to_crs(found.crs), distance=TOWN_MATCH_M))
    return evaluations


def row(name: str, evaluations: list[Evaluation]) -> list[object]:
    tally = Tally.pooled([evaluation.tally for evaluation in evaluations])
    count_error = f"{len(tally.hits) / tally.references - 1:+.0%}"
    return [
        name,
        len(evaluations),
        tally.references,
        tally.precision,
        tally.recall,
        tally.f1,
        count_error,
    ]


def gain_interval(one: list[Evaluation], two: list[Evaluation]) -> str:
    """A paired bootstrap over plots."""

    def gain(chosen: list[int]) -> float:
        a, b = (
            Tally.pooled([evaluations[index].tally for index in chosen])
            for evaluations in (one, two)
        )
        return 100 * (b.f1 - a.f1)

    resamples = np.random.default_rng(0).integers(0, len(one), (RESAMPLES, len(one))).tolist()
    low, high = np.percentile(list(map(gain, resamples)), [2.5, 97.5])
    return f"{gain(list(range(len(one)))):+.1f} points (95% interval {low:+.1f} to {high:+.1f})"


def width_row(name: str, evaluations: list[Evaluation], field: str | None = None) -> list[object]:
    found, truth = map(
        np.concatenate, zip(*(evaluation.width_pairs(field) for evaluation in evaluations))
    )
    return [name, len(truth), *width_errors(found, truth).values()]


def idtrees() -> list[Evaluation]:
    crowns = read(data_folder() / "idtrees" / "crowns.gpkg")
    diameters = (crowns.numbers("maxCrownDiameter") + crowns.numbers("ninetyCrownDiameter")) / 2
    crowns = crowns.with_fields({"diameter": diameters})
    layers = map(detect, sorted(data_folder().glob("idtrees/*_rgb.tif")))
    return [evaluate(found, crowns.to_crs(found.crs)) for found in layers if len(found)]


def outline_rows() -> list[list[object]]:
    """On the drawn Bouamir crowns that a detection's box matches, on each date."""
    truth, pairs = read(data_folder() / "bouamir" / "crowns.gpkg"), []
    for image in sorted(data_folder().glob("bouamir/*.tif")):
        with tempfile.TemporaryDirectory() as scratch:
            output = Path(scratch) / "crowns.gpkg"
            run(
                DetectCrowns(
                    RasterInput(str(image)),
                    Output(str(output)),
                    model=MODEL,
                    crown_width=25,
                    confidence=0.25,
                )
            )
            found = read(output)
        result = evaluate(found, truth.to_crs(found.crs))
        hit = result.matches >= 0
        pairs.append([found.geometries[hit], result.reference.geometries[result.matches[hit]]])
    outlines, drawn = np.concatenate(pairs, axis=1)
    ellipses = shapely.polygons(
        outline_rings(shapely.bounds(outlines), np.ones((len(outlines), RAYS)))
    )
    return [
        [
            name,
            len(drawn),
            float(np.mean(shapely.area(shapes & drawn) / shapely.area(shapes | drawn))),
        ]
        for name, shapes in (("Outline", outlines), ("Ellipse in the same box", ellipses))
    ]


def site_rows(plots: list[Plot]) -> list[list[object]]:
    rows = [row("One season", [score(plot, False) for plot in plots])]
    if all(plot.other_years for plot in plots):
        rows.append(row("Both seasons", [score(plot, True) for plot in plots]))
    return rows


def main() -> None:
    plots = neon_plots("test")
    if SITE:
        print_table(HEADER, site_rows([plot for plot in plots if plot.site == SITE]))
        return
    single = [score(plot, False) for plot in plots]
    one = [evaluation for plot, evaluation in zip(plots, single) if plot.other_years]
    two = [score(plot, True) for plot in plots if plot.other_years]
    sites = sorted({plot.site for plot in plots})
    rows = [row(site, [e for plot, e in zip(plots, single) if plot.site == site]) for site in sites]
    rows += [
        row("All, one season", single),
        row("Pairs, season A alone", one),
        row("Pairs, both seasons", two),
        *(
            row(f"Pairs, season B {how}", [spoilt(p, how) for p in plots if p.other_years])
            for how in SPOILERS
        ),
        *(row(f"All, at {n}0 cm", [coarser(plot, n) for plot in plots]) for n in (3, 5)),
        row("Towns, at 60 cm", towns()),
    ]
    print_table(HEADER, rows)
    print("The second season gains", gain_interval(one, two), end="\n\n")
    widths = [
        width_row("NEON test boxes", single),
        width_row("IDTReeS field diameters", idtrees(), "diameter"),
    ]
    print_table(["Width against", "Crowns", "Bias (m)", "MAE (m)", "RMSE (m)", "R²"], widths)
    print_table(["Shape", "Crowns", "Mean IoU"], outline_rows())


if __name__ == "__main__":
    main()
