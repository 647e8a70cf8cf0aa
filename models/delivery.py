"""Tests a finished model on the held-out blocks, and writes it with its report."""

from __future__ import annotations

from pathlib import Path

from ..engine.jobs import Figures, Output
from ..engine.reports.training import Example, Standing, TrainingSummary, training_report
from .data.scenes import Scene
from .data.splitting import Splits, count_crowns
from .export import export_model
from .trained import Model

EXAMPLES = 4


def deliver(
    model: Model,
    start: Model | None,
    splits: Splits,
    history: list[list[float]],
    output: Output,
    report: Output | None,
    kept_start: bool = False,
) -> Figures:
    standings = {
        name: _standing(which, splits["test"])
        for name, which in (("Before", start), ("After", model))
        if which
    }
    before, after = standings.get("Before"), standings["After"]
    counts = {name: count_crowns(scenes) for name, scenes in splits.items()}
    learnt = [] if kept_start else [f"{counts['train']} crowns labelled by the user"]
    scores = {
        "test_f1": round(after.at_threshold.f1, 3),
        "test_ap50": round(after.ap50, 3),
        "test_crowns": counts["test"],
    }
    if len(model.card.classes) > 1:
        strict = model.tally(splits["test"], by_class=True).above(model.card.threshold)
        scores["test_f1_with_class"] = round(strict.f1, 3)
    model = model.with_card(scores=scores, training_data=[*model.card.training_data, *learnt])
    busiest = sorted(splits["test"], key=lambda scene: -count_crowns([scene]))
    export_model(model, [busiest[0], *splits["train"]], Path(output.path))
    if report:
        examples = [_example(model, scene) for scene in busiest[:EXAMPLES]]
        summary = TrainingSummary(model.card, counts, standings, history, examples, kept_start)
        Path(report.path).write_text(training_report(summary), encoding="utf-8")
    return {
        "f1": after.at_threshold.f1,
        "f1_before": before and before.at_threshold.f1,
        "ap50": after.ap50,
        "ap50_before": before and before.ap50,
        "parameters": after.parameters,
        "parameters_before": before and before.parameters,
    }


def _standing(model: Model, scenes: list[Scene]) -> Standing:
    ap50 = model.tally(scenes, iou=0.5).average_precision
    return Standing(model.tally(scenes), model.card.threshold, ap50, model.parameters)


def _example(model: Model, scene: Scene) -> Example:
    found = model.find(scene, seasons=2)
    boxes = found.boxes[found.scores >= model.card.threshold]
    return Example(
        scene.seasons[0], scene.boxes[scene.counts(scene.boxes)], boxes[scene.counts(boxes)]
    )
