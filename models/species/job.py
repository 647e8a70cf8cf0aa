"""The `trainspecies` job."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import nn

from ...engine.arrays import Array
from ...engine.errors import CrownwiseError
from ...engine.feedback import Feedback
from ...engine.jobs import MINUTES_RANGE, Figures, require_choice, require_range
from ...engine.map_jobs import SPECIES_RECIPES, TrainSpecies
from ...engine.maps.card import MapCard
from ...engine.maps.legend import Legend
from ...engine.maps.samples import Samples, read_samples, spatial_folds
from ...engine.outputs import require_format
from ...engine.reports.species import SpeciesSummary, species_report
from ...engine.species.mapping import as_crowns
from ...engine.stack.layers import open_layers
from ...engine.stack.scaling import ScaledStack, band_limits
from ..checkpoints import checkpoint_for
from ..tracing import exported_wrongly, started, traced
from ..training import Schedule, Trainer
from .lesson import BATCH, SpeciesLesson
from .networks import HALO_PX, NETWORKS
from .tiles import Tile, read_tiles

RESOLUTION = 0.2
MIN_SAMPLES = 5
FOLDS = 7  # one to test, one to validate, and the rest to train on
LEARNING_RATE = 4e-3
CROPS_PER_SAMPLE, LEAST_STEPS = 40, 300  # More only teaches the samples by heart.


def train_species(job: TrainSpecies, feedback: Feedback) -> Figures:
    require_choice("RECIPE", job.recipe, SPECIES_RECIPES)
    require_range("MINUTES", job.minutes, *MINUTES_RANGE)
    require_format(job.model, "onnx")
    card, samples, tiles = _read(job, feedback.part(0, 0.05))
    seen = np.zeros(len(samples), bool)
    seen[[owner for tile in tiles for owner in np.unique(tile.pixels.owners)]] = True
    samples.require_on_data(seen, feedback)
    samples, left_out = _without_rare(samples, seen, feedback)
    splits = _split(samples, job.data.seed)
    card = replace(card, legend=Legend.plain(samples.names))
    # The first network is tested. The second, which is saved, learns from every sample.
    lessons = [
        SpeciesLesson(tiles, samples.classes, train, splits["validation"], job.augment)
        for train in (splits["train"], samples.classes >= 0)
    ]
    trainers = _trained(job, card, lessons, tiles, samples, feedback.part(0.05, 0.95))
    summary = SpeciesSummary(
        card,
        samples.classes[splits["test"]],
        lessons[0].probabilities(trainers[0].best, splits["test"]),
        {name: samples.subset(chosen).counts for name, chosen in splits.items()},
        left_out,
        trainers[0].progress.history,
    )
    figures = summary.confusion.figures()
    scores = {f"test_{name}": round(value, 3) for name, value in figures.items()}
    learnt = [f"{(samples.classes >= 0).sum()} samples labelled by the user"]
    _export(
        trainers[1].best,
        replace(card, scores=scores, training_data=learnt),
        tiles[0],
        job.model.path,
    )
    if job.report:
        Path(job.report.path).write_text(species_report(summary), encoding="utf-8")
    return figures


def _read(job: TrainSpecies, feedback: Feedback) -> tuple[MapCard, Samples, list[Tile]]:
    data, resolution = job.data, job.data.resolution or RESOLUTION
    with open_layers(data.layers) as layers:
        bands = [band for band in layers.bands if not (band.role == "ndvi" and band.partner)]
        reader = layers.reader(bands, resolution, data.align, feedback)
        samples = read_samples(data.samples, data.class_field, reader.grid, feedback)
        stack = ScaledStack(reader, band_limits(reader))
        tiles = read_tiles(stack, as_crowns(samples.layer), data.seed, feedback)
    names, legend = [band.name for band in bands], Legend.plain(samples.names)
    feedback.info("The bands are {bands}.", bands=", ".join(names))
    name, limits = Path(job.model.path).stem, stack.limits.tolist()
    card = MapCard(
        name, "species", job.recipe, resolution, names, limits, legend, HALO_PX, data.align
    )
    return card, samples, tiles


def _without_rare(samples: Samples, seen: Array, feedback: Feedback) -> tuple[Samples, str]:
    """Samples that cannot be used keep their place, with the class -1."""
    usable = samples.subset(seen)
    usable.require_two_classes(MIN_SAMPLES)
    is_common = usable.counts >= MIN_SAMPLES
    if left_out := usable.listed(~is_common):
        feedback.warn(
            "These classes have fewer than {least} samples, and were left out: {classes}.",
            least=MIN_SAMPLES,
            classes=left_out,
        )
    renumbered = np.where(is_common, np.cumsum(is_common) - 1, -1)
    names = [name for name, kept in zip(samples.names, is_common) if kept]
    return Samples(samples.layer, np.where(seen, renumbered[samples.classes], -1), names), left_out


def _split(samples: Samples, seed: int) -> dict[str, Array]:
    used, folds = samples.classes >= 0, np.full(len(samples), -1)
    layer = samples.layer.subset(used)
    folds[used] = spatial_folds(layer.geometries, samples.classes[used], layer.crs, FOLDS, seed)
    splits = {"train": folds > 1, "validation": folds == 1, "test": folds == 0}
    if not (all(map(np.any, splits.values())) and samples.subset(splits["train"]).counts.all()):
        raise CrownwiseError(
            "The samples of {file} are too close together to keep some aside. "
            "Label each species in several places.",
            file=layer.name,
        )
    return splits


def _trained(
    job: TrainSpecies,
    card: MapCard,
    lessons: list[SpeciesLesson],
    tiles: list[Tile],
    samples: Samples,
    feedback: Feedback,
) -> list[Trainer[nn.Module]]:
    torch.manual_seed(job.data.seed)
    area = sum(len(tile.pixels.owners) for tile in tiles)
    steps = max(CROPS_PER_SAMPLE * max(len(samples), area // 500) // BATCH, LEAST_STEPS)
    schedule = Schedule(steps, 60 * job.minutes / len(lessons), LEARNING_RATE, seed=job.data.seed)
    arrays = [samples.classes, *(a for t in tiles for a in (t.image, *vars(t.pixels).values()))]
    settings = (schedule, job.augment, replace(card, name=""))
    trainers = []
    with checkpoint_for(job.checkpoints, settings, arrays) as checkpoint:
        for place, lesson in enumerate(lessons):
            network = NETWORKS[job.recipe](len(card.bands), len(samples.names))
            own = replace(schedule, seed=schedule.seed + place)
            trainers.append(Trainer(network, lesson, own, checkpoint.with_suffix(f".{place}")))
            trainers[-1].run(feedback.part(place / len(lessons), (place + 1) / len(lessons)))
    return trainers


def _export(network: nn.Module, card: MapCard, tile: Tile, path: str) -> None:
    """ONNX Runtime must give what torch does, on a tile of another shape than the traced one."""
    whole = nn.Sequential(network, nn.Softmax(dim=1)).eval()
    image = torch.from_numpy(tile.image[None]).float()
    free = {0: "batch", 2: "height", 3: "width"}
    graph = traced(
        whole,
        image[..., 1:, 2:],
        {"images": free, "probabilities": {0: "batch", 2: "rows", 3: "columns"}},
    )
    with torch.no_grad():
        if not np.allclose(started(graph).run(image.numpy())[0], whole(image).numpy(), atol=1e-3):
            raise exported_wrongly()
    onnx.helper.set_model_props(graph, card.to_metadata())
    Path(path).write_bytes(graph.SerializeToString())
