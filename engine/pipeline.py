"""Overlaps reading, which must stay on one thread, with the work on what was read."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

R = TypeVar("R")


def work_behind(
    work: Callable[..., R], arguments: Iterable[tuple[Any, ...]], threads: int = 1
) -> Iterator[R]:
    """`work` for each tuple of arguments, in order. Only a few are ever read ahead."""
    running: deque[Future[R]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for some in arguments:
            running.append(pool.submit(work, *some))
            if len(running) > threads:
                yield running.popleft().result()
        yield from (future.result() for future in running)
