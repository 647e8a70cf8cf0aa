"""The `traindetector` and `prunedetector` jobs."""

from __future__ import annotations

import copy
from contextlib import AbstractContextManager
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
from . import fine_tuning
from .checkpoints import checkpoint_for
from .crown_lesson import CrownLesson
from .data.cutting import Source
from .data.labels import read_sources
from .data.sampling import CropSampler
from .data.scenes import SceneSet
from .data.splitting import Splits, count_crowns, split_scenes
from .delivery import deliver
from .recipes import RECIPES
from .trained import Model, build_model, carried_over, load_model
from .training import Schedule, Trainer

RESOLUTION = 0.1
# Outside these crown widths, the imagery is rescaled to bring the typical one to the middle value.
CROWN_PX = (18, 45, 90)
FINE_TUNING_RATE = 0.5  # of the recipe's
SHIPPED_STARTS = dict(zip(jobs.RECIPES, jobs.SHIPPED_MODELS.values()))
SPARSITY = 2e-3
SPARSE_SHARE = 0.35  # of the time, before pruning


def train_detector(job: TrainDetector, feedback: Feedback) -> Figures:
    require_choice("RECIPE", job.recipe, jobs.RECIPES)
    require_choice("BOX_LOSS", job.box_loss, jobs.BOX_LOSSES)
    require_range("MINUTES", job.minutes, *jobs.MINUTES_RANGE)
    require_format(job.model, "onnx")
    torch.manual_seed(job.seed)
    start_file = job.start or SHIPPED_STARTS.get(job.recipe)
    start = load_model(Path(start_file)) if start_file else None
    card = start.card if start else RECIPES[job.recipe].blank_card(job.recipe, RESOLUTION)
    sources, classes = read_sources(job.data, card.needs_infrared, feedback.part(0, 0.01))
    card = _card_for(job, card, sources, classes)
    model = carried_over(start, card) if start else _new_model(card, feedback)
    splits = _split(job, sources, model, feedback.part(0.01, 0.04))
    rate = model.recipe.learning_rate * (FINE_TUNING_RATE if start else 1)
    schedule = Schedule(seconds=60 * job.minutes, learning_rate=rate, seed=job.seed)
    with _checkpoint(job, model, splits) as checkpoint:
        trained, history = train_on(model, splits, schedule, checkpoint, feedback.part(0.04, 0.97))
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
        return deliver(trained, start, splits, history, job.model, job.report, keeps_start)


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
    recovery = Schedule(seconds=(1 - SPARSE_SHARE) * seconds, learning_rate=rate, seed=job.seed + 1)
    sparse = replace(
        recovery, seconds=SPARSE_SHARE * seconds, validations=3, sparsity=SPARSITY, seed=job.seed
    )
    with _checkpoint(job, model, splits) as checkpoint:
        model, _ = train_on(model, splits, sparse, checkpoint, feedback.part(0.04, 0.37))
        smaller = pruned(model, job.ratio, [SceneSet(splits["train"])])
        # On another processor, a resumed run may prune other layers.
        own = checkpoint.with_suffix(f".recovery-{smaller.parameters}")
        smaller, history = train_on(smaller, splits, recovery, own, feedback.part(0.37, 0.97))
        return deliver(smaller, start, splits, history, job.output, job.report)


def _card_for(
    job: TrainDetector, card: ModelCard, sources: list[Source], classes: list[str]
) -> ModelCard:
    recipe = card.recipe or job.recipe
    if job.data.season_b:
        card.require_seasons(2, card.name)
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


def train_on(
    model: Model, splits: Splits, schedule: Schedule, checkpoint: Path, feedback: Feedback
) -> tuple[Model, list[list[float]]]:
    """The best model with its threshold, and the history. `model` is trained in place."""
    start = copy.deepcopy(model.network)
    diet = fine_tuning.DIET if model.recipe.is_shipped else model.recipe.diet
    lesson = CrownLesson(
        model, CropSampler([SceneSet(splits["train"])], diet), splits["validation"]
    )
    trainer = Trainer(model.network, lesson, schedule, checkpoint)
    network = trainer.run(feedback)
    if model.recipe.is_shipped:
        network = fine_tuning.drawn_back(network, start, lesson)
    best = replace(model, network=network)
    threshold = best.tally(splits["validation"]).best_threshold()
    return best.with_card(threshold=threshold), trainer.progress.history


def _f1(model: Model, splits: Splits) -> float:
    return model.tally(splits["validation"]).above(model.card.threshold).f1


def _checkpoint(
    job: TrainDetector | PruneDetector, model: Model, splits: Splits
) -> AbstractContextManager[Path]:
    ratio, card = getattr(job, "ratio", None), replace(model.card, name="")
    scenes = [scene for some in splits.values() for scene in some]
    arrays = [a for s in scenes for a in (*s.seasons, s.boxes, s.radii, s.classes)]
    arrays += [weights.numpy() for weights in model.network.state_dict().values()]
    return checkpoint_for(job.checkpoints, (job.minutes, job.seed, ratio, card), arrays)
