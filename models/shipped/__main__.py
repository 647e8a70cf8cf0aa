"""Trains the shipped models: `python -m crownwise.models.shipped DATA RUN`."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import torch

from ...engine.feedback import Event, Feedback
from ...engine.jobs import QUALITIES
from ..training import Schedule
from .data import load_corpus
from .finishing import finish, new_pupil
from .outlines import OutlineTeacher
from .stages import train_pupils, train_teacher, training_sets

RESTORER = Schedule(1200, learning_rate=4e-3, validations=4)
TEACHER = Schedule(2400, learning_rate=1e-3, validations=4)
PUPILS = Schedule(10_000, learning_rate=3e-3, validations=8)


def train_shipped_models(arguments: argparse.Namespace, feedback: Feedback) -> None:
    run, loaders = arguments.run, (os.cpu_count() or 1) - 1 if torch.cuda.is_available() else 0
    corpus = load_corpus(arguments.data, OutlineTeacher(run / "outlines")).without(
        arguments.without
    )
    torch.manual_seed(0)
    sets = training_sets(corpus, RESTORER, run, feedback)
    schedule = replace(TEACHER, steps=arguments.teacher_steps, loaders=loaders)
    teacher = train_teacher(sets, corpus.validation, schedule, run, feedback)
    models = [new_pupil(quality) for quality in QUALITIES]
    untrained: list[Any] = [model.network for model in models]
    schedule = replace(PUPILS, steps=arguments.steps, loaders=loaders)
    networks = train_pupils(untrained, teacher, sets, corpus.validation, schedule, run, feedback)
    for quality, model, network in zip(QUALITIES, models, networks):
        finish(replace(model, network=network), quality, corpus, run)


def _print_message(event: Event) -> None:
    if "template" in event:
        print(event["template"].format(**event["values"]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public training data")
    parser.add_argument("run", type=Path, help="where the checkpoints and the models go")
    parser.add_argument("--steps", type=int, default=PUPILS.steps)
    parser.add_argument("--teacher-steps", type=int, default=TEACHER.steps)
    parser.add_argument("--without", nargs="*", default=[], help="sites to leave out, such as TEAK")
    cv2.setNumThreads(1)  # crops are too small to share out
    train_shipped_models(parser.parse_args(), Feedback(_print_message))


if __name__ == "__main__":
    main()
