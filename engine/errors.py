"""Errors that users can act on."""

from __future__ import annotations

from functools import partial
from typing import Any


class CrownwiseError(Exception):
    """Names the file, the cause and the remedy.

    The template and its values stay apart so that QGIS can translate the template.
    """

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it comes back whole from a cluster."""
        values: Any = self.values
        return partial(type(self), **values), (self.template,)


class NoMatchError(CrownwiseError):
    """Two images overlap but show no common pattern."""


class OutOfMemoryError(CrownwiseError):
    """A model ran out of memory, and may yet manage a smaller batch."""
