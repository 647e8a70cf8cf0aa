"""The training loop: resumable, on CPU or GPU, keeping the weights that validate best."""

from __future__ import annotations

import copy
import json
import math
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import nn

from ..engine.feedback import Feedback
from .data.sampling import CropSampler
from .data.scenes import Scene
from .trained import Model, save_tensors

WARM_UP = 0.02
AVERAGE_DECAY = 0.998
WEIGHT_DECAY = 0.05


@dataclass(frozen=True)
class Schedule:
    """Ends with its steps or its seconds. Only a count of steps repeats exactly."""

    steps: float = math.inf
    seconds: float = math.inf
    learning_rate: float = 2e-3
    validations: int = 10
    sparsity: float = 0.0  # the weight of an L1 penalty on the batch-norm scales
    seed: int = 0

    def rate_at(self, done: float) -> float:
        decay = 0.02 + 0.98 * (1 + math.cos(math.pi * min(done, 1))) / 2
        return self.learning_rate * min(done / WARM_UP, 1) * decay


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0.0
    history: list[list[float]] = field(default_factory=list)  # step, loss and validation AP


class Trainer:
    """Trains `model`. Run again on the same checkpoint, it carries on from its last validation."""

    def __init__(self, model: Model, schedule: Schedule, checkpoint: Path) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        model.network.to(self.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.model, self.average, self.best = model, copy.deepcopy(model), copy.deepcopy(model)
        self.schedule, self.checkpoint, self.progress = schedule, checkpoint, Progress()
        parameters = list(model.network.parameters())
        groups = [
            {"params": [p for p in parameters if p.ndim > 1], "weight_decay": WEIGHT_DECAY},
            {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0.0},
        ]
        self.optimiser = torch.optim.AdamW(groups, fused=True)
        if checkpoint.exists():
            self._resume()

    def run(self, sampler: CropSampler, validation: Sequence[Scene], feedback: Feedback) -> Model:
        started = time.monotonic() - self.progress.seconds
        if self.progress.history:
            feedback.info("Going on from step {step}.", step=self.progress.step)
        else:  # The start competes too, so training never makes it worse.
            self._validate(validation, math.nan, feedback)
        self.model.network.train()
        losses = []
        while (before := self._done()) < 1:
            losses.append(self._step(sampler))
            self.progress.seconds = time.monotonic() - started
            feedback.progress(self._done())
            if int(self._done() * self.schedule.validations) > int(
                before * self.schedule.validations
            ):
                self._validate(validation, float(np.mean(losses)), feedback)
                self._save()
                losses.clear()
        self.best.network.cpu().eval()
        return self.best

    def _done(self, ahead: int = 0) -> float:
        steps = (self.progress.step + ahead) / self.schedule.steps
        return min(max(steps, self.progress.seconds / self.schedule.seconds), 1)

    def _step(self, sampler: CropSampler) -> float:
        crops = sampler.batch(np.random.default_rng([self.schedule.seed, self.progress.step]))
        network, images = (
            self.model.network,
            self.model.as_input(np.stack([crop.image for crop in crops])),
        )
        for group in self.optimiser.param_groups:
            group["lr"] = self.schedule.rate_at(self._done(ahead=1))
        with torch.autocast(self.device.type, torch.bfloat16, _has_fast_bfloat16(self.device)):
            loss = network.loss(images, crops)
        if self.schedule.sparsity:
            scales = (
                layer.weight for layer in network.modules() if isinstance(layer, nn.BatchNorm2d)
            )
            loss = loss + self.schedule.sparsity * sum(scale.abs().sum() for scale in scales)
        self.optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        if nn.utils.clip_grad_norm_(network.parameters(), 5.0).isfinite():
            self.optimiser.step()
        self.progress.step += 1
        self._update_average()
        return float(loss.detach())

    def _update_average(self) -> None:
        step = self.progress.step
        share = 1 - min(AVERAGE_DECAY, step / (step + 9))
        means, values = (
            model.network.state_dict().values() for model in (self.average, self.model)
        )
        for mean, value in zip(means, values):
            if mean.is_floating_point():
                mean.lerp_(value, share)

    def _validate(self, scenes: Sequence[Scene], loss: float, feedback: Feedback) -> None:
        has_pairs = any(len(scene.seasons) > 1 for scene in scenes)
        ways = self.model.card.seasons if has_pairs else [1]
        strictness = [False, True] if len(self.model.card.classes) > 1 else [False]
        tallies = (
            self.average.tally(scenes, seasons, by_class=strict)
            for seasons in ways
            for strict in strictness
        )
        score = float(np.mean([tally.average_precision for tally in tallies]))
        feedback.info(
            "Step {step}: validation AP is {score:.3f}.", step=self.progress.step, score=score
        )
        if all(score > earlier for _, _, earlier in self.progress.history):
            self.best.network.load_state_dict(self.average.network.state_dict())
        self.progress.history.append([self.progress.step, loss, score])

    def _networks(self) -> nn.Module:
        models = {"network": self.model, "average": self.average, "best": self.best}
        return nn.ModuleDict({name: model.network for name, model in models.items()})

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


def _has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
