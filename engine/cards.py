"""What the cards of all models share. A card is JSON, and is only ever parsed as data."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

from .errors import CrownwiseError

METADATA_KEY = "crownwise"
USED_BY = {"detect": "detectcrowns", "zones": "classifyzones", "species": "mapspecies"}


def task_of(metadata: dict[str, str]) -> str | None:
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        task = json.loads(metadata[METADATA_KEY])["task"]
        return str(task) if task in USED_BY else None
    return None


def card_members(metadata: dict[str, str], task: str, newest: int, file: str) -> dict[str, Any]:
    own = task_of(metadata)
    if own not in (None, task):
        raise CrownwiseError(
            "{file} is a model for “{own}”. Choose one for “{wanted}”.",
            file=file,
            own=USED_BY[str(own)],
            wanted=USED_BY[task],
        )
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        members: dict[str, Any] = json.loads(metadata[METADATA_KEY])
        if members["format_version"] > newest:
            raise CrownwiseError(
                "{file} was made by a newer Crownwise. Update the plugin.", file=file
            )
        if own:
            return members
    raise unusable_card(file)


def unusable_card(file: str) -> CrownwiseError:
    return CrownwiseError(
        "{file} has no usable model card. Train or export the model again.", file=file
    )
