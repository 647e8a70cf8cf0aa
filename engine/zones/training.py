"""The `trainzones` and `ablatezones` jobs."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..accuracy.confusion import Confusion
from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..jobs import TABLE_FORMATS, Figures, require_choice, require_range
from ..map_jobs import FOLDS_RANGE, SCHEMES, ZONE_FEATURES, AblateZones, TrainZones, ZoneTraining
from ..maps.card import MAX_HALO_PX, MapCard
from ..maps.legend import Legend
from ..maps.samples import Samples, read_samples, spatial_folds
from ..outputs import require_format
from ..stack.bands import group_of
from ..stack.layers import open_layers
from ..stack.scaling import ScaledStack, band_limits
from ..vectors.write import write_rows
from .features import Features
from .forest import forest_as_onnx, grow_forest
from .pixels import labelled_pixels
from .schemes import zone_legend

RESOLUTION = 0.2  # Zones are about a metre across or more, so finer pixels only cost time.


@dataclass(frozen=True)
class ZoneData:
    card: MapCard
    columns: list[tuple[str, str]]
    groups: dict[str, str]  # of each band
    values: Array
    classes: Array
    folds: Array
    samples: Array  # how many each class has
    seed: int

    def forest(self, rows: Any = slice(None), columns: Any = slice(None)) -> Any:
        return grow_forest(
            self.values[rows][:, columns], self.classes[rows], self.card.recipe, self.seed
        )

    def cross_validated(self, feedback: Feedback, columns: Any = slice(None)) -> Confusion:
        predicted = np.zeros_like(self.classes)
        for fold in feedback.track(np.unique(self.folds).tolist()):
            held = self.folds == fold
            predicted[held] = self.forest(~held, columns).predict(self.values[held][:, columns])
        return Confusion.of(self.classes, predicted, self.card.legend.names)


def train_zones(job: TrainZones, feedback: Feedback) -> Figures:
    require_format(job.model, "onnx")
    data = _prepared(job.training, Path(job.model.path).stem, feedback.part(0, 0.2))
    if data.card.legend.top is None:
        feedback.warn(
            "No class is known to be the tree tops, so the model gives no tree-top score. "
            "If one is, name it in TOP_CLASS."
        )
    confusion, forest = data.cross_validated(feedback.part(0.2, 0.85)), data.forest()
    card = replace(data.card, scores={k: round(v, 3) for k, v in confusion.figures().items()})
    Path(job.model.path).write_bytes(forest_as_onnx(forest, card.to_metadata()))
    if job.report:
        from ..reports.zones import zones_report  # Matplotlib is slow to import

        page = zones_report(data, confusion, forest.feature_importances_)
        Path(job.report.path).write_text(page, encoding="utf-8")
    return confusion.figures()


def ablate_zones(job: AblateZones, feedback: Feedback) -> Figures:
    require_format(job.output, "gpkg", *TABLE_FORMATS)
    data = _prepared(job.training, "", feedback.part(0, 0.1))
    groups, legend = list(dict.fromkeys(data.groups.values())), data.card.legend
    if len(groups) < 2:
        raise CrownwiseError(
            "The layers are all of one kind ({group}), so there is nothing to leave out. "
            "Add a thermal, height or other layer.",
            group=groups[0],
        )
    rows, progress = [], feedback.part(0.1, 1)
    for done, left_out in enumerate([None, *groups]):
        columns = np.array([data.groups[band] != left_out for band, _ in data.columns])
        step = progress.part(done / (len(groups) + 1), (done + 1) / (len(groups) + 1))
        confusion = data.cross_validated(step, columns)
        top_f1 = np.nan if legend.top is None else confusion.f1[legend.codes.index(legend.top)]
        rows.append({"left_out": left_out or "nothing", **confusion.figures(), "top_f1": top_f1})
    write_rows(rows, job.output)
    if job.report:
        from ..reports.zones import ablation_report

        Path(job.report.path).write_text(ablation_report(rows, data), encoding="utf-8")
    return {"most_useful": min(rows[1:], key=lambda row: row["macro_f1"])["left_out"]}


def _prepared(training: ZoneTraining, name: str, feedback: Feedback) -> ZoneData:
    require_choice("FEATURES", training.features, ZONE_FEATURES)
    require_choice("SCHEME", training.scheme, SCHEMES)
    require_range("FOLDS", training.folds, *FOLDS_RANGE)
    data = training.data
    with open_layers(data.layers) as layers:
        least = RESOLUTION if training.features == ZONE_FEATURES[0] else 0
        resolution = data.resolution or float(f"{max(layers.finest, least):.3g}")
        reader = layers.reader(layers.stored, resolution, data.align, feedback)
        features = Features([band.name for band in layers.stored], resolution, training.features)
        require_range("RESOLUTION", resolution, features.halo * resolution / MAX_HALO_PX, np.inf)
        samples = read_samples(data.samples, data.class_field, reader.grid, feedback)
        legend = zone_legend(
            samples.names, training.scheme, training.top_class, training.dead_class
        )
        samples, legend = _in_order_of_codes(samples, legend)
        stack = ScaledStack(reader, band_limits(reader))
        pixels = labelled_pixels(stack, features, samples, data.seed, feedback)
    feedback.info("The bands are {bands}.", bands=", ".join(features.bands))
    feedback.info(
        "The zones are {zones}.", zones=", ".join(map("{} {}".format, legend.codes, legend.names))
    )
    used, owners = np.unique(pixels.owners, return_inverse=True)
    samples = samples.subset(used)
    folds = spatial_folds(
        samples.layer.geometries, samples.classes, reader.grid.crs, training.folds, data.seed
    )
    card = MapCard(
        name,
        "zones",
        training.features,
        resolution,
        list(features.bands),
        stack.limits.tolist(),
        legend,
        features.halo,
        data.align,
        training_data=[f"{len(samples)} samples labelled by the user"],
    )
    groups = {band.name: group_of(band, layers.stored) for band in layers.stored}
    return ZoneData(
        card,
        features.columns,
        groups,
        pixels.values,
        samples.classes[owners],
        folds[owners],
        samples.counts,
        data.seed,
    )


def _in_order_of_codes(samples: Samples, legend: Legend) -> tuple[Samples, Legend]:
    order = np.argsort(legend.codes)
    ordered: Any = {
        name: [getattr(legend, name)[at] for at in order] for name in ("codes", "names", "colours")
    }
    return Samples(samples.layer, np.argsort(order)[samples.classes], ordered["names"]), replace(
        legend, **ordered
    )
