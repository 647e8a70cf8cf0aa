"""The `traindetector` and `prunedetector` jobs."""

from __future__ import annotations

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from ..engine import jobs
from ..engine.detection.card import ModelCard
from ..engine.errors import CrownwiseError
from ..engine.feedback import Feedback
from ..engine.inventory.measure import measure_crowns
from ..engine.jobs import Figures, PruneDetector, TrainDetector, require_choice, require_range
from ..engine.outputs import require_format
from .data.labels import read_sources
from .data.sampling import CropSampler
from .data.scenes import SceneSet, Source
from .data.splitting import Splits, count_crowns, split_scenes
from .delivery import deliver
from .recipes import RECIPES
from .trained import Model, build_model, carried_over, load_model
from .training import Schedule, Trainer

RESOLUTION = 0.1
# Outside these crown widths, the imagery is rescaled to bring the typical one to the middle value.
CROWN_PX = (18, 45, 90)
FINE_TUNING_RATE = 0.5  # of the recipe's
SPARSITY = 2e-3
SPARSE_SHARE = 0.35  # of the time, before pruning


def train_detector(job: TrainDetector, feedback: Feedback) -> Figures:
    require_choice("RECIPE", job.recipe, jobs.RECIPES)
    require_choice("BOX_LOSS", job.box_loss, jobs.BOX_LOSSES)
    require_range("MINUTES", job.minutes, *jobs.MINUTES_RANGE)
    require_format(job.model, "onnx")
    torch.manual_seed(job.seed)
    is_fine_tuning = job.start or job.recipe == jobs.RECIPES[0]
    start = load_model(Path(job.start or jobs.SHIPPED_MODEL)) if is_fine_tuning else None
    card = start.card if start else RECIPES[job.recipe].blank_card(job.recipe, RESOLUTION)
    sources, classes = read_sources(job.data, card.needs_infrared, feedback.part(0, 0.01))
    card = _card_for(job, card, sources, classes)
    model = carried_over(start, card) if start else _new_model(card, feedback)
    splits = _split(job, sources, model, feedback.part(0.01, 0.04))
    rate = model.recipe.learning_rate * (FINE_TUNING_RATE if start else 1)
    schedule = Schedule(seconds=60 * job.minutes, learning_rate=rate, seed=job.seed)
    with _checkpoint(job, model, splits) as checkpoint:
        trainer = Trainer(model, schedule, checkpoint)
        trained = _calibrated(_run(trainer, splits, feedback.part(0.04, 0.97)), splits)
        keeps_start = bool(
            start and start.card.classes == classes and _f1(start, splits) > _f1(trained, splits)
        )
        if start and keeps_start:
            feedback.warn(
                "Training did not beat the starting model, which is kept. "
                "Label more crowns, or train for longer."
            )
            trained = replace(trained, network=start.network).with_card(
                threshold=start.card.threshold
            )
        return deliver(
            trained, start, splits, trainer.progress.history, job.model, job.report, keeps_start
        )


def prune_detector(job: PruneDetector, feedback: Feedback) -> Figures:
    from .pruning import pruned

    require_range("RATIO", job.ratio, *jobs.PRUNE_RATIO_RANGE)
    require_range("MINUTES", job.minutes, *jobs.MINUTES_RANGE)
    require_format(job.output, "onnx")
    start = load_model(Path(job.model or jobs.SHIPPED_MODEL))
    if start.recipe.is_two_stage:
        raise CrownwiseError("A Faster R-CNN cannot be pruned. Choose a model of another recipe.")
    sources, classes = read_sources(job.data, start.card.needs_infrared, feedback.part(0, 0.01))
    if len(start.card.classes) > 1 and classes != start.card.classes:
        raise CrownwiseError(
            "The labels need the model's own classes: {classes}.",
            classes=", ".join(start.card.classes),
        )
    model = carried_over(start, replace(start.card, name=Path(job.output.path).stem))
    splits = _split(job, sources, model, feedback.part(0.01, 0.04))
    seconds, rate = 60 * job.minutes, FINE_TUNING_RATE * model.recipe.learning_rate
    sparse = Schedule(
        seconds=SPARSE_SHARE * seconds,
        learning_rate=rate,
        validations=3,
        sparsity=SPARSITY,
        seed=job.seed,
    )
    with _checkpoint(job, model, splits) as checkpoint:
        _run(Trainer(model, sparse, checkpoint), splits, feedback.part(0.04, 0.37))
        recovery = Schedule(
            seconds=(1 - SPARSE_SHARE) * seconds, learning_rate=rate, seed=job.seed + 1
        )
        trainer = Trainer(pruned(model, job.ratio), recovery, checkpoint.with_suffix(".recovery"))
        smaller = _calibrated(_run(trainer, splits, feedback.part(0.37, 0.97)), splits)
        return deliver(smaller, start, splits, trainer.progress.history, job.output, job.report)


def _card_for(
    job: TrainDetector, card: ModelCard, sources: list[Source], classes: list[str]
) -> ModelCard:
    recipe = card.recipe or job.recipe
    if job.data.season_b and max(card.seasons) == 1:
        raise CrownwiseError("{file} takes one season. Leave season B empty.", file=card.name)
    own_loss = card.box_loss or RECIPES[recipe].box_loss
    width = float(
        np.median(
            np.concatenate(
                [measure_crowns(s.crowns.geometries, s.crowns.crs)["width_m"] for s in sources]
            )
        )
    )
    fits = CROWN_PX[0] <= width / card.resolution <= CROWN_PX[2]
    resolution = card.resolution if fits else float(f"{width / CROWN_PX[1]:.2g}")
    return replace(
        card,
        name=Path(job.model.path).stem,
        recipe=recipe,
        box_loss=own_loss if job.box_loss == jobs.BOX_LOSSES[0] else job.box_loss,
        classes=classes,
        resolution=resolution,
        typical_crown_px=round(width / resolution, 1),
    ).checked(Path(job.model.path).name)


def _new_model(card: ModelCard, feedback: Feedback) -> Model:
    try:
        return build_model(card, pretrained=True)
    except Exception as error:  # The hub's errors share no narrower base.
        feedback.warn(
            "The pretrained backbone could not be downloaded ({cause}), so it starts from nothing "
            "and needs far longer to learn.",
            cause=type(error).__name__,
        )
        return build_model(card)


def _split(
    job: TrainDetector | PruneDetector, sources: list[Source], model: Model, feedback: Feedback
) -> Splits:
    splits = split_scenes(
        sources, model.card.resolution, model.card.needs_infrared, job.seed, feedback
    )
    counts = {name: count_crowns(scenes) for name, scenes in splits.items()}
    feedback.info(
        "{train} crowns to train on, {validation} to validate and {test} to test.", **counts
    )
    return splits


def _run(trainer: Trainer, splits: Splits, feedback: Feedback) -> Model:
    sampler = CropSampler([SceneSet(splits["train"])], trainer.model.recipe.diet)
    return trainer.run(sampler, splits["validation"], feedback)


def _calibrated(model: Model, splits: Splits) -> Model:
    return model.with_card(threshold=model.tally(splits["validation"]).best_threshold())


def _f1(model: Model, splits: Splits) -> float:
    return model.tally(splits["validation"]).above(model.card.threshold).f1


@contextmanager
def _checkpoint(job: TrainDetector | PruneDetector, model: Model, splits: Splits) -> Iterator[Path]:
    """Named after all that the run depends on, so that only the same run resumes from it."""
    settings = (
        type(job).__name__,
        job.minutes,
        job.seed,
        getattr(job, "ratio", None),
        replace(model.card, name=""),
    )
    digest = hashlib.sha256(repr(settings).encode())
    arrays = (
        a
        for scenes in splits.values()
        for s in scenes
        for a in (*s.seasons, s.boxes, s.radii, s.classes)
    )
    for array in (*arrays, *(weights.numpy() for weights in model.network.state_dict().values())):
        digest.update(array.tobytes())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(job.checkpoints or scratch)
        folder.mkdir(parents=True, exist_ok=True)
        yield folder / f"{digest.hexdigest()[:16]}.checkpoint"
        for file in folder.glob(f"{digest.hexdigest()[:16]}.*"):
            file.unlink()
