"""Crownwise: tree inventories from drone orthomosaics of one or two seasons."""

from __future__ import annotations

from typing import Any


def classFactory(iface: Any) -> Any:  # noqa: N802
    """QGIS's entry point. The import is late so that the engine loads without QGIS."""
    from .plugin import CrownwisePlugin

    return CrownwisePlugin(iface)
