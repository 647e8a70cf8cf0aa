"""Trains the shipped models: `python -m crownwise.models.shipped DATA RUN`."""

from __future__ import annotations

import argparse
import copy
from pathlib import Path
from typing import Any

import cv2
import torch

from ...engine.feedback import Event, Feedback
from ...engine.jobs import QUALITIES
from .data import load_corpus
from .finishing import finish, new_model
from .outlines import OutlineTeacher
from .outlining import take_over
from .stages import HARDENING_STEPS, OUTLINE_STEPS, PUPIL_STEPS, SURVEY_STEPS, TEACHER_STEPS, Course


def train_shipped_models(arguments: argparse.Namespace, feedback: Feedback) -> None:
    run = arguments.run
    corpus = load_corpus(arguments.data, OutlineTeacher(run / "outlines"))
    corpus = corpus.without(arguments.without)
    torch.manual_seed(0)
    steps = (arguments.teacher_steps, arguments.steps, arguments.hardening_steps)
    course = Course(corpus, run, feedback, *steps, arguments.survey_steps, arguments.outline_steps)
    pupils: list[Any] = [new_model(quality, traced=False).network for quality in QUALITIES]
    course.teach(pupils)
    models: list[Any] = [new_model(quality, traced=True) for quality in QUALITIES]
    for quality, model, pupil in zip(QUALITIES, models, pupils):
        take_over(model.network, pupil)
        course.harden(quality, model.network, anchor=pupils[0])  # the accurate one
    hardened = copy.deepcopy(models[0].network)
    for quality, model in zip(QUALITIES, models):
        course.teach_surveys(quality, model.network, anchor=hardened)
        course.teach_outlines(quality, model.network)
        finish(model, quality, corpus, run)


def _print_message(event: Event) -> None:
    if "template" in event:
        print(event["template"].format(**event["values"]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public training data")
    parser.add_argument("run", type=Path, help="where the checkpoints and the models go")
    parser.add_argument("--steps", type=int, default=PUPIL_STEPS)
    parser.add_argument("--teacher-steps", type=int, default=TEACHER_STEPS)
    parser.add_argument("--hardening-steps", type=int, default=HARDENING_STEPS)
    parser.add_argument("--survey-steps", type=int, default=SURVEY_STEPS)
    parser.add_argument("--outline-steps", type=int, default=OUTLINE_STEPS)
    parser.add_argument("--without", nargs="*", default=[], help="sites to leave out, such as TEAK")
    cv2.setNumThreads(1)  # crops are too small to share out
    train_shipped_models(parser.parse_args(), Feedback(_print_message))


if __name__ == "__main__":
    main()
