"""GDAL reads a dataset on one thread at a time, so each reading thread borrows its own."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import rasterio

SEQUENTIAL_DRIVERS = ("JPEG", "PNG")  # They decode from the top again for each step back.


class Handles:
    def __init__(self, dataset: Any) -> None:
        self._first, self._idle, self._count = dataset, [dataset], 1
        self._returned = threading.Condition()
        is_sequential = dataset.driver in SEQUENTIAL_DRIVERS
        self.turn: Any = threading.RLock() if is_sequential else nullcontext()

    @contextmanager
    def borrowed(self) -> Iterator[Any]:
        with self.turn:
            with self._returned:
                if not self._idle:
                    self._idle.append(rasterio.open(self._first.name))
                    self._count += 1
                dataset = self._idle.pop()
            try:
                yield dataset
            finally:
                with self._returned:
                    self._idle.append(dataset)
                    self._returned.notify()

    def close(self) -> None:
        """After an error, threads may still be reading. Closing under them would crash."""
        with self._returned:
            self._returned.wait_for(lambda: len(self._idle) == self._count)
            for dataset in self._idle:
                dataset.close()
