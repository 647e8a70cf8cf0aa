"""Species accuracy per crown on IDTReeS, and the second season on the sample: `[RECIPE …]`."""

from __future__ import annotations

import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedGroupKFold

from ..engine.accuracy.confusion import Confusion
from ..engine.arrays import Array
from ..engine.feedback import SILENT
from ..engine.jobs import SAMPLE_FILES, Output, RasterInput, SampleSurvey, VectorInput
from ..engine.map_jobs import SPECIES_RECIPES, EvaluateMap, LabelledLayers, MapSpecies, TrainSpecies
from ..engine.rasters.under_shapes import UnderShapes
from ..engine.stack.layers import open_layers
from ..engine.vectors.write import write_layer
from ..worker import run
from .patchwork import Patchwork, read, saved
from .real_data import data_folder, print_table

SPECIES, FOLDS, FEW_CROWNS = 5, 4, 10
LAYERS = {
    "rgb": (0.1, ["red", "green", "blue"]),
    "ms": (1.0, ["blue", "green", "red", "red edge", "nir"]),
    "chm": (1.0, ["chm"]),
}


class IdTrees:
    """The crowns of the commonest species, in folds that never split a plot."""

    def __init__(self, scratch: Path) -> None:
        folder, self._scratch = data_folder() / "idtrees", scratch
        crowns = read(folder / "crowns.gpkg")
        taxa = Counter(filter(None, crowns.fields["taxonID"]))
        self.names = sorted(name for name, _ in taxa.most_common(SPECIES))
        crowns = crowns.subset(np.isin(crowns.fields["taxonID"].astype(str), self.names))
        plots, groups = np.unique(crowns.fields["plot"], return_inverse=True)
        patchwork, self.shapes = Patchwork(len(plots), 20), crowns.geometries.copy()
        self.layers = [
            patchwork.raster(
                [folder / f"{p}_{kind}.tif" for p in plots], *how, scratch / f"{kind}.tif"
            )
            for kind, how in LAYERS.items()
        ]
        for place, plot in enumerate(plots):
            own = groups == place
            self.shapes[own] = patchwork.moved(
                crowns.subset(own), folder / f"{plot}_rgb.tif", place
            )
        self.species = crowns.fields["taxonID"]
        splitter = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0)
        self.folds = list(splitter.split(groups, self.species, groups))

    def scores(self, predicted: Array) -> list[float]:
        truth, found = (
            np.searchsorted(self.names, v.astype(str)) for v in (self.species, predicted)
        )
        figures = Confusion.of(truth, found, self.names).figures()
        return [figures["macro_f1"], figures["overall_accuracy"]]

    def by_network(self, recipe: str, augment: bool) -> Array:
        predicted, folder = self.species.copy(), self._scratch
        for train, test in self.folds:
            samples = saved(folder / "train.gpkg", self.shapes[train], species=self.species[train])
            model, output = Output(str(folder / "model.onnx")), Output(str(folder / "named.gpkg"))
            data = LabelledLayers(self.layers, samples, "species")
            run(TrainSpecies(data, model, recipe, minutes=30, augment=augment))  # ends by its steps
            crowns = saved(folder / "test.gpkg", self.shapes[test])
            run(MapSpecies(self.layers, model.path, crowns=crowns, output_crowns=output))
            predicted[test] = read(output.path).fields["species"]
        return predicted

    def by_forest(self) -> Array:
        """The baseline: a Random Forest on each band's mean and spread under the crown."""
        with open_layers(self.layers) as layers:
            reader = layers.reader(layers.bands, 0.2, False, SILENT)
            under = UnderShapes(self.shapes, reader.grid, reader.grid.width)
            patch = reader.read(under.blocks[0])
        assert patch
        pixels = under.pixels(under.blocks[0]).where(patch.valid)
        each = np.split(pixels.of(patch.data), np.flatnonzero(np.diff(pixels.owners)) + 1, axis=1)
        values = np.array([np.r_[some.mean(axis=1), some.std(axis=1)] for some in each])
        predicted = self.species.copy()
        for train, test in self.folds:
            forest = RandomForestClassifier(300, random_state=0).fit(
                values[train], self.species[train]
            )
            predicted[test] = forest.predict(values[test])
        return predicted


def seasons_on_the_sample(scratch: Path) -> list[list[object]]:
    """Simulated: a few crowns of one sample survey train, and another survey's pixels score."""
    files = []
    for seed in (1, 2):
        run(SampleSurvey(Output(str(scratch / str(seed)), is_folder=True), seed))
        files.append({name: str(scratch / str(seed) / file) for name, file in SAMPLE_FILES.items()})
    crowns, few = read(files[0]["crowns"]), Output(str(scratch / "few.gpkg"))
    species = crowns.fields["species"]
    chosen = [np.flatnonzero(species == name)[:FEW_CROWNS] for name in np.unique(species)]
    write_layer(crowns.subset(np.concatenate(chosen)), few)
    model, mapped = Output(str(scratch / "model.onnx")), Output(str(scratch / "map.tif"))
    rows: list[list[object]] = []
    for seasons in (["season_a"], ["season_a", "season_b"]):
        seen, unseen = ([RasterInput(some[name]) for name in seasons] for some in files)
        run(TrainSpecies(LabelledLayers(seen, VectorInput(few.path), "species", align=True), model))
        run(MapSpecies(unseen, model.path, mapped))
        scores = run(
            EvaluateMap(RasterInput(mapped.path), VectorInput(files[1]["crowns"]), "species")
        )
        rows.append([len(seasons), scores["macro_f1"]])
    return rows


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        trees = IdTrees(Path(scratch))
        print_table(
            ["Recipe", "Flips and turns", "Macro F1", "Accuracy"],
            [["Random Forest", "", *trees.scores(trees.by_forest())]],
        )
        for recipe in sys.argv[1:] or SPECIES_RECIPES:
            for augment in (True, False)[: 1 if recipe == SPECIES_RECIPES[0] else 2]:
                f1, accuracy = trees.scores(trees.by_network(recipe, augment))
                print(
                    f"| {recipe} | {'yes' if augment else 'no'} | {f1:.3f} | {accuracy:.3f} |",
                    flush=True,
                )
        print_table(["Simulated seasons", "Macro F1"], seasons_on_the_sample(Path(scratch)))


if __name__ == "__main__":
    main()
