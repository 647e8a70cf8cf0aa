"""Runs a function over the blocks of a survey, on this machine's threads or on a Dask cluster."""

from __future__ import annotations

import copy
import itertools
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from .errors import CrownwiseError
from .feedback import Feedback
from .pipeline import THREADS, in_order, work_behind
from .rasters.grid import Block

R = TypeVar("R")
CLUSTER_TIMEOUT_S = 20
BLOCKS_PER_TASK = 4  # neighbours share what is read for their halos


@dataclass(frozen=True)
class _EachOf(Generic[R]):
    work: Callable[[Block], R]

    def __call__(self, blocks: Sequence[Block]) -> list[R]:
        return list(map(self.work, blocks))


def map_blocks(
    work: Callable[[Block], R],
    blocks: Sequence[Block],
    feedback: Feedback,
    scheduler: str | None = None,
) -> Iterator[tuple[Block, R]]:
    """`work` is called from several threads, and is copied to a cluster's workers."""
    return map_batches(_EachOf(work), blocks, 1, feedback, scheduler)


def map_batches(
    work: Callable[[Sequence[Block]], list[R]],
    blocks: Sequence[Block],
    size: int,
    feedback: Feedback,
    scheduler: str | None = None,
) -> Iterator[tuple[Block, R]]:
    size = max(size, BLOCKS_PER_TASK) if scheduler else size
    batches = [blocks[start : start + size] for start in range(0, len(blocks), size)]
    if scheduler:
        results = _on_cluster(work, batches, scheduler, feedback)
    else:
        results = work_behind(work, zip(batches), THREADS)
    for done, result in enumerate(itertools.chain.from_iterable(results)):
        yield blocks[done], result
        feedback.progress((done + 1) / len(blocks))


@dataclass
class _Packed:
    """Work on its way to a worker. It opens its files there, when it is first called."""

    content: bytes

    @cached_property
    def _work(self) -> Any:
        from distributed.protocol.pickle import loads

        return loads(self.content)

    def __call__(self, blocks: Sequence[Block]) -> Any:
        try:
            return self._work(blocks)
        except CrownwiseError as error:
            alone = copy.copy(error)  # GDAL's errors, which it may have as causes, cannot be sent.
        raise alone


def _on_cluster(
    work: Any, batches: list[Sequence[Block]], address: str, feedback: Feedback
) -> Iterator[Any]:
    with _client(address) as client:
        from distributed.protocol.pickle import dumps, loads

        threads = sum(client.nthreads().values())
        feedback.info("The work runs on a cluster, on {count} thread(s).", count=threads)
        # Sent as bytes, so that the scheduler needs neither Crownwise nor the files. As a task, so
        # that it is made again if its worker dies.
        shared = client.submit(loads, dumps(_Packed(dumps(work))), pure=False)
        calls = (operator.methodcaller("__call__", batch) for batch in batches)
        yield from in_order(
            (client.submit(call, shared, pure=False) for call in calls), 3 * threads
        )


@contextmanager
def _client(address: str) -> Iterator[Any]:
    import distributed

    try:
        with distributed.Client(address, timeout=CLUSTER_TIMEOUT_S, set_as_default=False) as client:
            client.wait_for_workers(1, CLUSTER_TIMEOUT_S)
            yield client
    except CrownwiseError:
        raise
    except Exception as error:  # Anything may come back from another machine.
        raise CrownwiseError(
            "The cluster at {address} cannot do the work ({cause}). Check the address, and that its "
            "workers run this version of Crownwise and see the same files.",
            address=address,
            cause=str(error)[:200].rstrip(".") or type(error).__name__,
        ) from error
