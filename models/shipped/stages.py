"""The three trainings that lead to the shipped models."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from torch import nn

from ...engine.detection.card import ModelCard
from ...engine.feedback import Feedback
from ..crown_lesson import CrownLesson
from ..data.sampling import CropSampler, Diet
from ..data.scenes import Scene, SceneSet
from ..networks.base import Blueprint
from ..networks.centre import DeepCentreNetwork
from ..trained import Model
from ..training import Schedule, Trainer, training_device
from .distillation import Distillation, Pupil
from .restoration import Restorer, Restoring, restored
from .teacher import WINDOW_PX, Teacher

RESOLUTION = 0.1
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
        return Corpus(
            *(
                [scene for scene in scenes if not any(site in scene.name for site in sites)]
                for scenes in vars(self).values()
            )
        )


def training_sets(
    corpus: Corpus, schedule: Schedule, run: Path, feedback: Feedback
) -> list[SceneSet]:
    """Trains the restorer first, because the largest set is of most use restored."""
    lesson = Restoring([*corpus.plots, *corpus.photos, *corpus.idtrees])
    restorer = Trainer(Restorer(), lesson, schedule, run / "restorer.checkpoint").run(feedback)
    restorer.to(training_device())
    natural = [restored(scene, restorer) for scene in corpus.equalised]
    sets = [
        SceneSet(corpus.plots, 0.2),
        SceneSet(corpus.photos, 0.1),
        SceneSet(corpus.idtrees, 0.08, box_trust=0.7, background_trust=0.4),
        SceneSet(natural, 0.41, box_trust=0.4, background_trust=0.7),
        SceneSet(corpus.equalised, 0.14, box_trust=0.4, background_trust=0.7, equalised=True),
        SceneSet(corpus.towns, 0.07, box_trust=0, background_trust=1),
    ]
    return [source for source in sets if source.scenes]


def train_teacher(
    sets: list[SceneSet], validation: list[Scene], schedule: Schedule, run: Path, feedback: Feedback
) -> Teacher:
    teacher = Teacher(Blueprint(pretrained=True))
    card = ModelCard("Teacher", RESOLUTION, 0.5, seasons=[1], recipe="crownwise")
    lesson = CrownLesson(Model(teacher, card), CropSampler(sets, TEACHER_DIET), validation)
    return Trainer(teacher, lesson, schedule, run / "teacher.checkpoint").run(feedback)


def train_pupils(
    detectors: list[DeepCentreNetwork],
    teacher: Teacher,
    sets: list[SceneSet],
    validation: list[Scene],
    schedule: Schedule,
    run: Path,
    feedback: Feedback,
) -> list[DeepCentreNetwork]:
    pupils = nn.ModuleList(map(Pupil, detectors))
    teacher.to(training_device()).eval()
    lesson = Distillation(teacher, CropSampler(sets, PUPIL_DIET), validation)
    trained = Trainer(pupils, lesson, schedule, run / "pupils.checkpoint").run(feedback)
    return [module for module in trained.modules() if isinstance(module, DeepCentreNetwork)]
