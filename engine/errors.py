"""Errors that users can act on."""

from __future__ import annotations


class CrownwiseError(Exception):
    """Names the file, the cause and the remedy.

    The template and its values stay apart so that QGIS can translate the template.
    """

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class NoMatchError(CrownwiseError):
    """Two images overlap but show no common pattern."""
