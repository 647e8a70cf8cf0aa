"""Progress and messages from a running job."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

T = TypeVar("T")
Event = dict[str, Any]


@dataclass(frozen=True)
class Feedback:
    """Sends events to `emit`. The default discards them."""

    emit: Callable[[Event], None] = lambda _event: None
    start: float = 0.0
    end: float = 1.0

    def progress(self, fraction: float) -> None:
        self.emit({"kind": "progress", "fraction": self._overall(fraction)})

    def info(self, template: str, **values: object) -> None:
        self.emit({"kind": "info", "template": template, "values": values})

    def warn(self, template: str, **values: object) -> None:
        self.emit({"kind": "warning", "template": template, "values": values})

    def part(self, start: float, end: float) -> Feedback:
        """Feedback for a step that fills this share of the progress bar."""
        return replace(self, start=self._overall(start), end=self._overall(end))

    def track(self, items: Sequence[T]) -> Iterator[T]:
        for done, item in enumerate(items, start=1):
            yield item
            self.progress(done / len(items))

    def _overall(self, fraction: float) -> float:
        return self.start + fraction * (self.end - self.start)


SILENT = Feedback()
