"""Runs work on several threads, in order and with little of it waiting."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import cv2

R = TypeVar("R")
CORES = cv2.getNumberOfCPUs()  # unlike os.cpu_count, it heeds a container's limit
THREADS = min(CORES, 4)  # each holds a block, so more would cost too much memory
cv2.setNumThreads(CORES // THREADS)  # or its threads and ours would fight over the cores


def work_behind(
    work: Callable[..., R], arguments: Iterable[tuple[Any, ...]], threads: int = 1
) -> Iterator[R]:
    """`work` for each tuple of arguments, which are drawn on the caller's thread."""
    with ThreadPoolExecutor(threads) as pool:
        yield from in_order((pool.submit(work, *some) for some in arguments), 2 * threads - 1)


def in_order(futures: Iterable[Any], ahead: int) -> Iterator[Any]:
    """The results of futures that start as they are drawn."""
    running: deque[Any] = deque()
    for future in futures:
        running.append(future)
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
