"""The trainings that lead to the shipped models."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import nn

from ...engine.detection.card import ModelCard
from ...engine.feedback import Feedback
from ...engine.pipeline import CORES
from ..crown_lesson import CrownLesson
from ..data.sampling import CropSampler, Diet
from ..data.scenes import Scene, SceneSet
from ..networks.base import Blueprint
from ..networks.centre import DeepCentreNetwork
from ..trained import Model
from ..training import (
    Lesson,
    Schedule,
    Trainer,
    halved,
    on_training_device,
    save_tensors,
    training_device,
)
from .distillation import Distillation, Pupil
from .hardening import Hardening
from .outlining import Outlining
from .restoration import Restorer, Restoring, restored
from .surveying import PLOT_PX, SURVEY_PX, Surveying, plot_by_plot
from .teacher import WINDOW_PX, Teacher

RESOLUTION = 0.1
LOADERS = max(CORES - 2, 1) if torch.cuda.is_available() else 0
TEACHER_STEPS, PUPIL_STEPS = 2400, 10_000
HARDENING_STEPS, SURVEY_STEPS, OUTLINE_STEPS = 5000, 4000, 5000
RESTORER = Schedule(1200, learning_rate=4e-3, validations=4)
OUTLINE_DIET = Diet(pair_share=0, shapes=((320, 6),))
HARDENING_DIET = Diet(pair_share=0, shapes=((288, 6),), with_teacher_view=True)
SURVEY_DIET = replace(
    HARDENING_DIET, shapes=((SURVEY_PX, 1), (SURVEY_PX, 1), (PLOT_PX, 3)), mirror_share=0.75
)
TOWN_DIET = replace(SURVEY_DIET, shapes=((SURVEY_PX, 1),), mirror_share=0, zoom=3)  # to 10 cm
TEACHER_DIET = Diet(pair_share=0, shapes=((WINDOW_PX, 16),))
PUPIL_DIET = Diet(
    0.3, mosaic_share=0.2, mixup_share=0.1, shapes=((WINDOW_PX, 32),), with_teacher_view=True
)


@dataclass(frozen=True)
class Corpus:
    plots: list[Scene]
    photos: list[Scene]
    idtrees: list[Scene]
    equalised: list[Scene]
    towns: list[Scene]
    validation: list[Scene]

    def without(self, sites: list[str]) -> Corpus:
        return Corpus(*(without_sites(scenes, sites) for scenes in vars(self).values()))


def without_sites(scenes: list[Scene], sites: Sequence[str]) -> list[Scene]:
    return [scene for scene in scenes if not any(site in scene.name for site in sites)]


@dataclass(frozen=True)
class Course:
    """Each stage leaves its weights in `run`, and is skipped when they are there."""

    corpus: Corpus
    run: Path
    feedback: Feedback
    teacher_steps: int = TEACHER_STEPS
    pupil_steps: int = PUPIL_STEPS
    hardening_steps: int = HARDENING_STEPS
    survey_steps: int = SURVEY_STEPS
    outline_steps: int = OUTLINE_STEPS

    def teach(self, detectors: Sequence[DeepCentreNetwork]) -> None:
        def lesson() -> Lesson:
            sampler = CropSampler(self.sets, PUPIL_DIET)
            return Distillation(self._teacher(), sampler, self.corpus.validation)

        schedule = Schedule(self.pupil_steps, learning_rate=3e-3, validations=8, replays=True)
        self._stage("pupils", nn.ModuleList(map(Pupil, detectors)), lesson, schedule)

    def harden(self, name: str, detector: DeepCentreNetwork, anchor: DeepCentreNetwork) -> None:
        def lesson() -> Lesson:
            sampler = CropSampler(self.sets, HARDENING_DIET)
            return Hardening(on_training_device(anchor).eval(), sampler)

        schedule = Schedule(self.hardening_steps, learning_rate=3e-4, validations=4)
        self._stage(f"{name}-hardened", detector, lesson, schedule)

    def teach_surveys(
        self, name: str, detector: DeepCentreNetwork, anchor: DeepCentreNetwork
    ) -> None:
        def lesson() -> Lesson:
            whole = on_training_device(anchor).eval()
            return Surveying(
                Hardening(plot_by_plot(whole), CropSampler(self.forests, SURVEY_DIET)),
                Hardening(whole, CropSampler([SceneSet(self.corpus.towns)], TOWN_DIET)),
            )

        schedule = Schedule(self.survey_steps, learning_rate=3e-4, validations=4)
        self._stage(f"{name}-surveying", detector, lesson, schedule)

    def teach_outlines(self, name: str, detector: DeepCentreNetwork) -> None:
        def lesson() -> Lesson:
            sampler = CropSampler(self.forests, OUTLINE_DIET)
            return Outlining(on_training_device(detector).eval(), sampler)

        assert detector.tracer
        schedule = Schedule(self.outline_steps, learning_rate=1e-2, validations=4)
        self._stage(f"{name}-tracer", detector.tracer, lesson, schedule)
        detector.cpu()

    @cached_property
    def sets(self) -> list[SceneSet]:
        """Trains the restorer first, because the largest set is of most use restored."""
        corpus, restorer = self.corpus, Restorer()
        untouched = [*corpus.plots, *corpus.photos, *corpus.idtrees]
        self._stage("restorer", restorer, lambda: Restoring(untouched), RESTORER)
        natural = [restored(scene, restorer.to(training_device())) for scene in corpus.equalised]
        sets = [
            SceneSet(corpus.plots, 0.2),
            SceneSet(corpus.photos, 0.1),
            SceneSet(corpus.idtrees, 0.08, box_trust=0.7, background_trust=0.4),
            SceneSet(natural, 0.41, box_trust=0.4, background_trust=0.7),
            SceneSet(corpus.equalised, 0.14, box_trust=0.4, background_trust=0.7, equalised=True),
            SceneSet(corpus.towns, 0.07, box_trust=0, background_trust=1),
        ]
        return [source for source in sets if source.scenes]

    @property
    def forests(self) -> list[SceneSet]:
        return [source for source in self.sets if source.box_trust]

    def _teacher(self) -> Teacher:
        teacher = Teacher(Blueprint(pretrained=True))
        card = ModelCard("Teacher", RESOLUTION, 0.5, seasons=[1], recipe="crownwise")
        sampler = CropSampler(self.sets, TEACHER_DIET)
        lesson = CrownLesson(Model(teacher, card), sampler, self.corpus.validation)
        schedule = Schedule(self.teacher_steps, learning_rate=1e-3, validations=4)
        self._stage("teacher", teacher, lambda: lesson, schedule)
        return teacher.to(training_device())

    def _stage(
        self, name: str, network: nn.Module, lesson: Callable[[], Lesson], schedule: Schedule
    ) -> None:
        result, checkpoint = self.run / f"{name}.safetensors", self.run / f"{name}.checkpoint"
        if not result.exists():
            schedule = replace(schedule, loaders=LOADERS)
            best = Trainer(network, lesson(), schedule, checkpoint).run(self.feedback)
            save_tensors(halved(best.state_dict()), result, {})
            checkpoint.unlink()
        network.cpu().eval().load_state_dict(load_file(result))
