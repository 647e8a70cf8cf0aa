"""Replays a training step from CUDA graphs. A small network's step is otherwise mostly overhead."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

import torch
from torch import Tensor

R = TypeVar("R")
WARM_UP_CALLS = 2


class Replayed(Generic[R]):
    """`work` must never wait for the GPU. Its results are overwritten by the next call."""

    def __init__(self, work: Callable[[Tensor], R]) -> None:
        self._work = work
        self._recorded: dict[torch.Size, tuple[torch.cuda.CUDAGraph, Tensor, R]] = {}

    def __call__(self, batch: Tensor) -> R:
        if batch.shape not in self._recorded:
            self._recorded[batch.shape] = self._record(batch.cuda())
        graph, given, results = self._recorded[batch.shape]
        given.copy_(batch, non_blocking=True)
        graph.replay()
        return results

    def _record(self, given: Tensor) -> tuple[torch.cuda.CUDAGraph, Tensor, R]:
        stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()  # type: ignore[no-untyped-call]
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            for _ in range(WARM_UP_CALLS):
                self._work(given)
        # The loader's thread goes on pinning memory meanwhile.
        with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
            return graph, given, self._work(given)
