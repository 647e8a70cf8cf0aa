"""Tree-top counts on the NEON test plots, from zone samples derived from the training boxes."""

from __future__ import annotations

import tempfile
from dataclasses import fields
from pathlib import Path

import cv2
import numpy as np
import rasterio
import shapely

from ..engine.accuracy.evaluation import centred_in, evaluate
from ..engine.arrays import Array
from ..engine.boxes import box_centres, box_sizes
from ..engine.jobs import DetectCrowns, Output, RasterInput, VectorInput
from ..engine.map_jobs import (
    ZONE_FEATURES,
    ClassifyZones,
    EvaluateCounts,
    EvaluateMap,
    ExtractTreeTops,
    LabelledLayers,
    TopSettings,
    TopSource,
    TrainZones,
    TuneTreeTops,
    ZoneTraining,
)
from ..engine.vectors.read import Layer
from ..worker import run
from .patchwork import Patchwork, read, saved
from .real_data import data_folder, neon_plots, print_table

SAMPLE_RADIUS_M = 0.4
SIDES_PER_CROWN, GROUND_PER_PLOT = 4, 120
PAPER_TOPS = TopSettings(min_area=0.0, peak_distance=1.2)


class Survey:
    """A split's plots as one survey, with samples derived from its boxes."""

    def __init__(self, split: str, scratch: Path) -> None:
        plots, self.folder = neon_plots(split), scratch / split
        self.folder.mkdir(exist_ok=True)
        patchwork = Patchwork(len(plots), 40)
        colours = ["red", "green", "blue"]
        self.image = patchwork.raster(
            [p.image for p in plots], 0.1, colours, self.folder / "rgb.tif"
        )
        boxes = [patchwork.moved(read(p.labels), p.image, at) for at, p in enumerate(plots)]
        self.plots, self.trees = (
            patchwork.plots,
            saved(self.folder / "trees.gpkg", np.concatenate(boxes)),
        )
        self.area = saved(self.folder / "plots.gpkg", self.plots)
        self._discs, self._codes = self._derived_samples(np.concatenate(boxes))

    def _derived_samples(self, boxes: Array) -> tuple[Array, Array]:
        """Tops at the boxes' centres. Around them and between the boxes, brightness decides."""
        rng, bounds = np.random.default_rng(0), shapely.bounds(boxes)
        angles = rng.uniform(0, 2 * np.pi, (SIDES_PER_CROWN, len(boxes)))
        reach = rng.uniform(0.25, 0.4, (*angles.shape, 1)) * box_sizes(bounds)
        sides = (box_centres(bounds) + reach * np.dstack([np.cos(angles), np.sin(angles)])).reshape(
            -1, 2
        )
        ground = np.vstack(
            [rng.uniform(*np.reshape(p.bounds, (2, 2)), (GROUND_PER_PLOT, 2)) for p in self.plots]
        )
        ground = ground[~shapely.intersects_xy(shapely.union_all(boxes), ground)]
        with rasterio.open(self.image.path) as image:
            grey = cv2.blur(np.nan_to_num(image.read().mean(axis=0)), (5, 5))
            lights = [
                grey[rasterio.transform.rowcol(image.transform, *p.T)] for p in (sides, ground)
            ]
        shade = np.percentile(np.concatenate(lights), 25)
        codes = np.r_[
            [1] * len(boxes), np.where(lights[0] > shade, 3, 4), np.where(lights[1] > shade, 6, 5)
        ]
        centres = shapely.points(np.vstack([box_centres(bounds), sides, ground]))
        return shapely.buffer(centres, SAMPLE_RADIUS_M), codes

    def samples(self, plots: slice = slice(None)) -> VectorInput:
        chosen = shapely.intersects(shapely.multipolygons(self.plots[plots]), self._discs)
        return saved(self.folder / "samples.gpkg", self._discs[chosen], code=self._codes[chosen])

    def train(self, features: str, plots: slice = slice(None)) -> str:
        data, model = (
            LabelledLayers([self.image], self.samples(plots), "code"),
            self.folder / f"{features}.onnx",
        )
        run(TrainZones(ZoneTraining(data, features, "forest", folds=2), Output(str(model))))
        return str(model)

    def classify(self, model: str, name: str) -> TopSource:
        zones, score = (str(self.folder / f"{name}_{kind}.tif") for kind in ("zones", "score"))
        run(ClassifyZones([self.image], model, Output(zones), Output(score)))
        return TopSource(RasterInput(zones), RasterInput(score))

    def tuned(self, features: str) -> TopSettings:
        """On a map in which each plot was classified by a forest that had not seen it."""
        even, odd = slice(0, None, 2), slice(1, None, 2)
        merged, other = (
            self.classify(self.train(features, half), str(half.start)) for half in (even, odd)
        )
        for into, source in ((merged.zones, other.zones), (merged.score, other.score)):
            assert into
            assert source
            with rasterio.open(into.path, "r+") as target, rasterio.open(source.path) as given:
                outside = rasterio.features.geometry_mask(
                    self.plots[even], target.shape, target.transform
                )
                target.write(np.where(outside, target.read(), given.read()))
        found = run(TuneTreeTops(merged, self.trees, self.area))
        print(features, "tunes to", found)
        return TopSettings(**{field.name: found[field.name] for field in fields(TopSettings)})

    def row(self, name: str, trees: str) -> list[object]:
        counts = run(EvaluateCounts([VectorInput(trees)], self.trees, self.area))
        f1 = evaluate(
            read(trees), read(self.trees.path), "distance", distance=TuneTreeTops.distance
        ).tally.f1
        return [name, f"{counts['tcre']:+.1f}%", f"{counts['mae']:.1f}", f1]


def neon_rows(scratch: Path) -> list[list[object]]:
    train, test, rows = Survey("train", scratch), Survey("test", scratch), []
    tops = Output(str(scratch / "tops.gpkg"))
    for features, untuned in zip(ZONE_FEATURES, (TopSettings(), PAPER_TOPS)):
        tuned = train.tuned(features)
        source = test.classify(train.train(features), features)
        accuracy = run(EvaluateMap(source.zones, test.samples(), "code"))
        print(features, "zones on the test plots' derived samples:", accuracy)
        plain = source if features == ZONE_FEATURES[0] else TopSource(source.zones)
        for name, given, settings in (("untuned", plain, untuned), ("tuned", source, tuned)):
            run(ExtractTreeTops(given, tops, settings))
            rows.append(test.row(f"{features}, {name}", tops.path))
    run(DetectCrowns(test.image, tops))
    return [*rows, test.row("`detectcrowns`", tops.path)]


def chablais_rows(scratch: Path) -> list[list[object]]:
    """Within the outline of the field plot. Most of its trees are under the canopy."""
    folder, tops = data_folder() / "chablais", Output(str(scratch / "tops.gpkg"))
    run(ExtractTreeTops(TopSource(RasterInput(str(folder / "chm.tif"))), tops))
    found = read(tops.path)
    x, y, heights = np.loadtxt(
        folder / "field_trees.csv", delimiter=",", skiprows=1, usecols=(0, 1, 3)
    ).T
    field = Layer(shapely.points(x, y), found.crs)
    found = centred_in(found, shapely.multipoints(field.geometries).convex_hull.buffer(1))
    rows: list[list[object]] = []
    for lowest in (0, 15):
        tall = found.subset(found.fields["height_m"] >= lowest)
        tally = evaluate(tall, field.subset(heights >= lowest), "distance").tally
        rows.append([lowest, tally.references, len(tall), tally.precision, tally.recall])
    return rows


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print_table(
            ["Method", "Count error", "MAE per plot", "F1 within 1.5 m"], neon_rows(Path(scratch))
        )
        header = ["Lowest height (m)", "Field trees", "Tops", "Precision", "Recall"]
        print_table(header, chablais_rows(Path(scratch)))


if __name__ == "__main__":
    main()
