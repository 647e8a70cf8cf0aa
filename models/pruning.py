"""Removes the channels that do least for a detector, against the time that they take."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
import torch_pruning
from torch import Tensor, nn

from .blocks.attention import FixedWidth
from .crown_lesson import CrownLesson
from .data.sampling import CropSampler
from .data.scenes import SceneSet
from .redundancy import Reader, observe
from .trained import Model

CHANNEL_MULTIPLE = 16  # ONNX Runtime's CPU kernels pad to this, so finer steps gain no speed
LEAST_CHANNELS = 2 * CHANNEL_MULTIPLE
OBSERVED_SHAPES, OBSERVED_BATCHES = ((320, 4),), 3
VALUE_COST = 90  # On a CPU, writing out a value takes about as long as this many multiplications.


def pruned(model: Model, ratio: float, sets: Sequence[SceneSet]) -> Model:
    """A copy with at least `ratio` fewer parameters, or as near to that as it goes."""
    smaller = copy.deepcopy(model)
    network = smaller.network.to("cpu", memory_format=torch.channels_last).eval()  # type: ignore[call-overload]
    frozen = {name for name, weights in network.named_parameters() if not weights.requires_grad}
    network.requires_grad_(True)  # Layers are linked, and weighed, through their gradients.
    surgeon = _Surgeon(*observe(network, _lesson(smaller, sets), OBSERVED_BATCHES))
    example = smaller.as_input(np.zeros((1, 6, 128, 128), np.uint8))
    graph = torch_pruning.DependencyGraph().build_dependency(network, example)
    ignored = [layer for part in _untouchable(network) for layer in part.modules()]
    while smaller.parameters > (1 - ratio) * model.parameters and (
        groups := list(filter(surgeon.can_narrow, graph.get_all_groups(ignored)))
    ):
        group = min(groups, key=surgeon.harm_for_time)
        root, channels = group[0].dep, surgeon.free_channels(group)
        surgeon.remove(graph.get_pruning_group(root.target.module, root.handler, channels))
    for name, weights in network.named_parameters():
        weights.requires_grad = name not in frozen
    return smaller


def _lesson(model: Model, sets: Sequence[SceneSet]) -> CrownLesson:
    """With pairs wherever the model takes them, so that its fusion is at work."""
    diet = model.recipe.diet
    diet = replace(diet, pair_share=float(diet.pair_share > 0), shapes=OBSERVED_SHAPES)
    return CrownLesson(model, CropSampler(sets, diet), [])


@dataclass(frozen=True)
class _Surgeon:
    """Works on Torch-Pruning's groups: channels that must go from several layers at once."""

    readers: dict[nn.Module, Reader]
    cells: dict[nn.Module, int]

    def can_narrow(self, group: Any) -> bool:
        return len(group[0].idxs) > LEAST_CHANNELS and any(self._reading(group))

    def harm_for_time(self, group: Any) -> float:
        saved = 0.0
        for item in group.items:
            if (layer := item.dep.target.module) in self.cells:
                is_input = item.dep.handler == torch_pruning.prune_conv_in_channels
                share = len(item.idxs) / (layer.in_channels if is_input else layer.out_channels)
                saved += share * (self._products(layer) if is_input else self._time_of(layer))
        harm = self._harms(group).topk(CHANNEL_MULTIPLE, largest=False).values.sum()
        return float(harm) * len(group[0].idxs) / saved

    def free_channels(self, group: Any) -> list[int]:
        """One by one, because of two channels that are alike only one can go."""
        freed: list[int] = []
        for _ in range(CHANNEL_MULTIPLE):
            harms = self._harms(group)
            harms[freed] = torch.inf
            freed.append(int(harms.argmin()))
            for reader, item in self._reading(group):
                for own, shared in zip(item.idxs, item.root_idxs):
                    if shared == freed[-1]:
                        reader.do_without(own)
        return freed

    def remove(self, group: Any) -> None:
        for reader, item in self._reading(group):
            reader.drop_inputs(item.idxs)
        for reader, item in self._with(group, torch_pruning.prune_conv_out_channels):
            reader.drop_outputs(item.idxs)
        group.prune()

    def _harms(self, group: Any) -> Tensor:
        harms = torch.zeros(len(group[0].idxs))
        for reader, item in self._reading(group):
            harms.index_add_(0, torch.tensor(item.root_idxs), reader.harms()[item.idxs])
        return harms

    def _reading(self, group: Any) -> Iterator[tuple[Reader, Any]]:
        return self._with(group, torch_pruning.prune_conv_in_channels)

    def _with(self, group: Any, handler: Any) -> Iterator[tuple[Reader, Any]]:
        for item in group.items:
            if item.dep.handler == handler and item.dep.target.module in self.readers:
                yield self.readers[item.dep.target.module], item

    def _products(self, layer: Any) -> float:
        return float(self.cells[layer] * layer.weight.numel())

    def _time_of(self, layer: Any) -> float:
        return self._products(layer) + float(VALUE_COST * self.cells[layer] * layer.out_channels)


def _untouchable(network: nn.Module) -> list[nn.Module]:
    """Outputs, blocks that reshape channels, and layers of odd widths."""
    convolutions = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
    return [
        *(layer for layer in network.modules() if isinstance(layer, FixedWidth)),
        *(layer for layer in convolutions if layer.out_channels % CHANNEL_MULTIPLE),
        *(
            layer
            for name, layer in network.named_modules()
            if name.startswith("head") and layer in convolutions and layer.bias is not None
        ),
    ]
