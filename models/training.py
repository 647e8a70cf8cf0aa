"""The training loop: resumable, on CPU or GPU, keeping the weights that validate best."""

from __future__ import annotations

import copy
import itertools
import json
import math
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
import torch
from numpy.random import Generator
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from ..engine.feedback import Feedback
from .replay import Replayed

WARM_UP = 0.02
AVERAGE_DECAY = 0.998
WEIGHT_DECAY = 0.05

N = TypeVar("N", bound=nn.Module)


class Lesson(Protocol):
    """What a network is to learn."""

    def batch(self, rng: Generator) -> Any:
        """Made without the GPU, perhaps in another process."""

    def loss(self, network: Any, batch: Any) -> Tensor: ...

    def score(self, network: Any) -> float:
        """On validation data. Higher is better."""


@torch.no_grad()
def score_by_loss(lesson: Lesson, network: nn.Module, batches: int) -> float:
    """For a lesson without validation data: its mean loss on the same seeded batches, negated."""
    losses = (
        lesson.loss(network, lesson.batch(np.random.default_rng(seed))) for seed in range(batches)
    )
    return -float(sum(losses)) / batches


@dataclass(frozen=True)
class Schedule:
    """Ends with its steps or its seconds. Only a count of steps repeats exactly."""

    steps: float = math.inf
    seconds: float = math.inf
    learning_rate: float = 2e-3
    validations: int = 10
    sparsity: float = 0.0  # the weight of an L1 penalty on the batch-norm scales
    seed: int = 0
    loaders: int = 0  # processes that draw batches ahead, to keep a GPU busy
    replays: bool = False  # on a GPU, where batches are tensors of a few shapes

    def rate_at(self, done: float) -> float:
        decay = 0.02 + 0.98 * (1 + math.cos(math.pi * min(done, 1))) / 2
        return self.learning_rate * min(done / WARM_UP, 1) * decay


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0.0
    history: list[list[float]] = field(default_factory=list)  # step, loss and validation score


class Trainer(Generic[N]):
    """Trains `network`. Run again on the same checkpoint, it carries on from its last validation.

    A parameter with a `rate_share` attribute learns at that share of the schedule's rate.
    """

    def __init__(self, network: N, lesson: Lesson, schedule: Schedule, checkpoint: Path) -> None:
        self.device = training_device()
        self.network, self.lesson = on_training_device(network), lesson
        self.average, self.best = copy.deepcopy(network), copy.deepcopy(network)
        self.schedule, self.checkpoint, self.progress = schedule, checkpoint, Progress()
        self.optimiser = torch.optim.AdamW(_parameter_groups(network), fused=True)
        self._means, self._values = (
            [tensor for tensor in module.state_dict().values() if tensor.is_floating_point()]
            for module in (self.average, network)
        )
        self._replays = schedule.replays and self.device.type == "cuda"
        self._learn = Replayed(self._find_gradients) if self._replays else self._find_gradients
        if checkpoint.exists():
            self._resume()

    def run(self, feedback: Feedback) -> N:
        started = time.monotonic() - self.progress.seconds
        if self.progress.history:
            feedback.info("Going on from step {step}.", step=self.progress.step)
        else:  # The start competes too, so training never makes it worse.
            self._validate(math.nan, feedback)
        self.network.train()
        losses, batches, validations = [], self._batches(), self.schedule.validations
        while (before := self._done()) < 1:
            losses.append(self._step(next(batches)))
            self.progress.seconds = time.monotonic() - started
            feedback.progress(self._done())
            if int(self._done() * validations) > int(before * validations):
                self._validate(float(torch.stack(losses).mean()), feedback)
                self._save()
                losses.clear()
        return self.best.cpu().eval()

    def _batches(self) -> Iterator[Any]:
        loader = DataLoader(
            _Batches(self.lesson, self.schedule.seed),
            batch_size=None,
            sampler=itertools.count(self.progress.step),
            num_workers=self.schedule.loaders,
            collate_fn=_unchanged,
            pin_memory=self._replays,
        )
        return iter(loader)

    def _done(self, ahead: int = 0) -> float:
        steps = (self.progress.step + ahead) / self.schedule.steps
        return min(max(steps, self.progress.seconds / self.schedule.seconds), 1)

    def _step(self, batch: Any) -> Tensor:
        for group in self.optimiser.param_groups:
            group["lr"] = group["share"] * self.schedule.rate_at(self._done(ahead=1))
        loss, overflowed = self._learn(batch)
        # The fused optimiser skips the step on this itself, so nothing waits for the GPU.
        self.optimiser.found_inf = overflowed  # type: ignore[attr-defined]
        self.optimiser.step()
        self.progress.step += 1
        decay = min(AVERAGE_DECAY, self.progress.step / (self.progress.step + 9))
        torch._foreach_lerp_(self._means, self._values, 1 - decay)
        return loss.clone()

    def _find_gradients(self, batch: Any) -> tuple[Tensor, Tensor]:
        """The loss, and 1 if the gradients are not finite."""
        in_bfloat16 = _has_fast_bfloat16(self.device)
        with torch.autocast(self.device.type, torch.bfloat16, in_bfloat16, cache_enabled=False):
            loss = self.lesson.loss(self.network, batch)
        if self.schedule.sparsity:
            layers = (item for item in self.network.modules() if isinstance(item, nn.BatchNorm2d))
            loss = loss + self.schedule.sparsity * sum(item.weight.abs().sum() for item in layers)
        self._clear_gradients()
        loss.backward()  # type: ignore[no-untyped-call]
        norm = nn.utils.clip_grad_norm_(self.network.parameters(), 5.0)
        return loss.detach(), (~norm.isfinite()).float()

    def _clear_gradients(self) -> None:
        if self._replays:  # Every graph must write to the same tensors, and clear them all.
            for weights in self.network.parameters():
                if weights.requires_grad and weights.grad is None:
                    weights.grad = torch.zeros_like(weights)
        self.optimiser.zero_grad(set_to_none=not self._replays)

    def _validate(self, loss: float, feedback: Feedback) -> None:
        step, score = self.progress.step, self.lesson.score(self.average.eval())
        feedback.info("Step {step}: the validation score is {score:.3f}.", step=step, score=score)
        if all(score > earlier for _, _, earlier in self.progress.history):
            self.best.load_state_dict(self.average.state_dict())
        self.progress.history.append([step, loss, score])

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


class _Batches(Dataset[Any]):
    """A step's batch depends on the seed and the step alone, so a resumed run repeats exactly."""

    def __init__(self, lesson: Lesson, seed: int) -> None:
        self._lesson, self._seed = lesson, seed

    def __getitem__(self, step: int) -> Any:
        return self._lesson.batch(np.random.default_rng([self._seed, step]))


def _unchanged(batch: Any) -> Any:
    return batch


def _parameter_groups(network: nn.Module) -> list[dict[str, Any]]:
    groups: dict[tuple[bool, float], list[Tensor]] = {}
    for weights in network.parameters():
        groups.setdefault((weights.ndim > 1, getattr(weights, "rate_share", 1)), []).append(weights)
    return [
        {"params": members, "weight_decay": WEIGHT_DECAY * is_kernel, "share": share}
        for (is_kernel, share), members in groups.items()
    ]


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def on_training_device(network: N) -> N:
    network.to(training_device(), memory_format=torch.channels_last)  # type: ignore[call-overload]
    return network


def device_of(network: nn.Module) -> torch.device:
    return next(network.parameters()).device


def halved(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """The kernels in half precision, which is enough for a finished network."""
    return {name: value.half() if value.ndim > 1 else value for name, value in tensors.items()}


def save_tensors(tensors: dict[str, Tensor], path: Path, metadata: dict[str, str]) -> None:
    path.write_bytes(save({name: value.contiguous() for name, value in tensors.items()}, metadata))


def _has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
