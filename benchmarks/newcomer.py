"""Makes a model without Yellowstone and the Sierra, to measure fine-tuning from: `OUTPUT.onnx`.

The shipped models have seen every labelled forest at hand. This one starts from ImageNet, and learns
to imitate the accurate one on the other sites' imagery alone.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from ..engine.feedback import SILENT
from ..engine.jobs import SHIPPED_MODEL
from ..models.data.sampling import CropSampler, Diet
from ..models.data.scenes import Scene, SceneSet
from ..models.export import export_model
from ..models.networks.centre import DeepCentreNetwork
from ..models.shipped.data import load_equalised, load_idtrees, load_naip, load_neon, split_plots
from ..models.shipped.distillation import map_loss, relative_error
from ..models.shipped.hardening import SCORED_BATCHES, harder
from ..models.shipped.stages import without_sites
from ..models.trained import build_model, load_model
from ..models.training import Schedule, Trainer, device_of, on_training_device, score_by_loss
from .real_data import data_folder

LEFT_OUT = ("YELL", "TEAK", "SOAP")
DIET = Diet(pair_share=0, shapes=((288, 6),), mirror_share=0.75)
SCHEDULE = Schedule(3000, learning_rate=3e-3, validations=4)
FEATURE_WEIGHT = 10.0


@dataclass(frozen=True)
class Imitation:
    """The master's maps, and the features that its head and tracer read."""

    master: DeepCentreNetwork
    sampler: CropSampler

    def batch(self, rng: Generator) -> Tensor:
        views = (np.tile(crop.image, (2, 1, 1)) for crop in self.sampler.batch(rng))
        return torch.from_numpy(np.stack([harder(both, rng)[0][:3] for both in views]))

    def loss(self, pupil: DeepCentreNetwork, batch: Tensor) -> Tensor:
        images = batch.to(device_of(pupil))
        with torch.no_grad():
            wanted_fine, _, wanted_detail = self.master.features(images)
            wanted = self.master.head(wanted_fine)
        fine, _, detail = pupil.features(images)
        unlike = relative_error(fine, wanted_fine) + relative_error(detail, wanted_detail)
        return map_loss(pupil.head(fine), wanted) + FEATURE_WEIGHT * unlike

    def score(self, pupil: DeepCentreNetwork) -> float:
        return score_by_loss(self, pupil, SCORED_BATCHES)


def elsewhere(scenes: list[Scene]) -> list[Scene]:
    return without_sites(scenes, LEFT_OUT)


def main() -> None:
    data, output = data_folder(), Path(sys.argv[1])
    output.parent.mkdir(exist_ok=True)
    plots, validation = split_plots(elsewhere(load_neon(data / "neon" / "train")))
    sets = [
        SceneSet(plots, 0.25),
        SceneSet(load_idtrees(data / "idtrees"), 0.1),
        SceneSet(elsewhere(load_equalised(data / "neon-equalised")), 0.55, equalised=True),
        SceneSet(load_naip(data / "naip" / "train"), 0.1),
    ]
    torch.manual_seed(0)
    shipped = load_model(SHIPPED_MODEL)
    master: Any = on_training_device(shipped.network).eval()
    model: Any = build_model(shipped.card, pretrained=True)
    model.network.tracer.load_state_dict(master.tracer.state_dict())
    lesson = Imitation(master, CropSampler(sets, DIET))
    trainer = Trainer(model.network, lesson, SCHEDULE, output.with_suffix(".checkpoint"))
    model = replace(model, network=trainer.run(SILENT))
    threshold = model.tally(plots + validation, seasons=1).best_threshold()
    export_model(model.with_card(name=output.stem, threshold=threshold, scores={}), plots, output)


if __name__ == "__main__":
    main()
