"""The training loop: resumable, on CPU or GPU, keeping the weights that validate best."""

from __future__ import annotations

import copy
import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn

from ..engine.accuracy.matching import Tally
from ..engine.detection.layouts import decode_crowns
from ..engine.detection.merge import suppress_duplicates
from ..engine.feedback import Feedback
from .data.sampling import CropSampler
from .data.scenes import Scene
from .losses import centre_loss, centre_targets
from .network import CrownList

WARM_UP = 0.02
AVERAGE_DECAY = 0.998
VALIDATION_MARGIN_PX = 64


@dataclass(frozen=True)
class Schedule:
    steps: int
    learning_rate: float = 2e-3
    weight_decay: float = 0.05
    validate_every: int = 1000
    seed: int = 0

    def rate_at(self, step: int) -> float:
        done = (step + 1) / self.steps
        decay = 0.02 + 0.98 * (1 + math.cos(math.pi * done)) / 2
        return self.learning_rate * min(done / WARM_UP, 1) * decay


@dataclass
class Progress:
    step: int = 0
    best_score: float = -1.0


class Trainer:
    """Trains `network`. Run again on the same checkpoint, it carries on to the same result."""

    def __init__(self, network: nn.Module, schedule: Schedule, checkpoint: Path) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.network = network.to(self.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.average, self.best = copy.deepcopy(network).eval(), copy.deepcopy(network).eval()
        self.schedule, self.checkpoint, self.progress = schedule, checkpoint, Progress()
        parameters = list(network.parameters())
        groups = [
            {
                "params": [p for p in parameters if p.ndim > 1],
                "weight_decay": schedule.weight_decay,
            },
            {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0.0},
        ]
        self.optimiser = torch.optim.AdamW(groups, fused=True)
        if checkpoint.exists():
            self._resume()

    def run(
        self, sampler: CropSampler, validation: Sequence[Scene], feedback: Feedback
    ) -> nn.Module:
        if self.progress.step == 0:  # The start competes too, so training never makes it worse.
            self._validate(validation, feedback)
        self.network.train()
        while self.progress.step < self.schedule.steps:
            self._step(sampler)
            step = self.progress.step
            feedback.progress(step / self.schedule.steps)
            if step % self.schedule.validate_every == 0 or step == self.schedule.steps:
                self._validate(validation, feedback)
                self._save()
        return self.best.cpu()

    def _step(self, sampler: CropSampler) -> None:
        crops = sampler.batch(np.random.default_rng([self.schedule.seed, self.progress.step]))
        images = torch.from_numpy(np.stack([crop.image for crop in crops])).to(self.device)
        targets = torch.from_numpy(np.stack([centre_targets(crop) for crop in crops]))
        for group in self.optimiser.param_groups:
            group["lr"] = self.schedule.rate_at(self.progress.step)
        with torch.autocast(self.device.type, torch.bfloat16, _has_fast_bfloat16(self.device)):
            output = self.network(images)
        self.optimiser.zero_grad()
        centre_loss(output, targets.to(self.device)).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.network.parameters(), 5.0)
        self.optimiser.step()
        self.progress.step += 1
        self._update_average()

    def _update_average(self) -> None:
        step = self.progress.step
        share = 1 - min(AVERAGE_DECAY, step / (step + 9))
        for mean, value in zip(
            self.average.state_dict().values(), self.network.state_dict().values()
        ):
            if mean.is_floating_point():
                mean.lerp_(value, share)

    def _validate(self, scenes: Sequence[Scene], feedback: Feedback) -> None:
        one, two = (tally_scenes(self.average, scenes, seasons) for seasons in (1, 2))
        feedback.info(
            "Step {step}: validation AP is {one:.3f} with one season and {two:.3f} with two.",
            step=self.progress.step,
            one=one.average_precision,
            two=two.average_precision,
        )
        score = (one.average_precision + two.average_precision) / 2
        if score > self.progress.best_score:
            self.progress.best_score = score
            self.best.load_state_dict(self.average.state_dict())

    def _networks(self) -> nn.Module:
        return nn.ModuleDict({"network": self.network, "average": self.average, "best": self.best})

    def _save(self) -> None:
        tensors = dict(self._networks().state_dict())
        for index, state in self.optimiser.state_dict()["state"].items():
            tensors.update({f"optimiser.{index}.{key}": value for key, value in state.items()})
        partial = self.checkpoint.with_suffix(".partial")
        save_tensors(tensors, partial, {"progress": json.dumps(asdict(self.progress))})
        partial.replace(self.checkpoint)

    def _resume(self) -> None:
        with safe_open(self.checkpoint, "pt") as file:
            self.progress = Progress(**json.loads(file.metadata()["progress"]))
        tensors = load_file(self.checkpoint)
        parameters = [p for group in self.optimiser.param_groups for p in group["params"]]
        state = self.optimiser.state_dict()
        for name in [name for name in tensors if name.startswith("optimiser.")]:
            _, index, key = name.split(".")
            value, like = tensors.pop(name), parameters[int(index)]
            # The fused optimiser needs its moments laid out in memory as their parameter is.
            laid_out = torch.empty_like(like).copy_(value) if value.ndim else value
            state["state"].setdefault(int(index), {})[key] = laid_out
        self.optimiser.load_state_dict(state)
        self._networks().load_state_dict(tensors)


def save_tensors(tensors: dict[str, Tensor], path: Path, metadata: dict[str, str]) -> None:
    path.write_bytes(save({name: value.contiguous() for name, value in tensors.items()}, metadata))


def _has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu._is_avx512_bf16_supported())


@torch.no_grad()
def tally_scenes(network: nn.Module, scenes: Sequence[Scene], seasons: int) -> Tally:
    """Detect in whole scenes, with up to `seasons` of each, and match to their labels."""
    exported, device = CrownList(network).eval(), next(network.parameters()).device
    margin, tallies = VALIDATION_MARGIN_PX, []
    for scene in scenes:
        image = np.concatenate(scene.seasons[:seasons], axis=2).transpose(2, 0, 1)
        padding = [(margin, margin + -side % margin) for side in image.shape[1:]]
        tile = torch.from_numpy(np.pad(image, [(0, 0), *padding])).to(device)
        boxes, scores, _ = decode_crowns(exported(tile[None]).cpu().numpy(), 0)
        boxes = np.clip(boxes - margin, 0, np.tile(image.shape[:0:-1], 2))
        keep = suppress_duplicates(boxes, scores)
        tallies.append(Tally.of_boxes(boxes[keep], scores[keep], scene.boxes))
    return Tally.pooled(tallies)
