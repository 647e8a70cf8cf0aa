"""A cache of decoded chunks that threads share, and fill together."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any

from .patch import Patch

Corner = tuple[int, int]


class ChunkCache:
    def __init__(self, capacity: int) -> None:
        self._capacity, self._lock = capacity, threading.Lock()
        self._chunks: OrderedDict[Corner, Future[Patch | None]] = OrderedDict()

    def __reduce__(self) -> tuple[Any, ...]:
        return ChunkCache, (self._capacity,)

    def fetch(
        self, corners: Iterable[Corner], decode: Callable[[int, int], Patch | None]
    ) -> Iterator[tuple[Corner, Patch | None]]:
        """In any order: what another thread is decoding comes last, so that neither waits."""
        later = []
        for corner in corners:
            chunk, is_mine = self._claim(corner)
            if is_mine:
                try:
                    chunk.set_result(decode(*corner))
                except Exception as error:  # Other threads wait for this chunk, and must hear too.
                    chunk.set_exception(error)
            if chunk.done():
                yield corner, chunk.result()
            else:
                later.append((corner, chunk))
        yield from ((corner, chunk.result()) for corner, chunk in later)

    def _claim(self, corner: Corner) -> tuple[Future[Patch | None], bool]:
        with self._lock:
            is_new = corner not in self._chunks
            if is_new:
                self._chunks[corner] = Future()
                if len(self._chunks) > self._capacity:
                    self._chunks.popitem(last=False)
            self._chunks.move_to_end(corner)
            return self._chunks[corner], is_new
