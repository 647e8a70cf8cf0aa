"""The classes of a map: their codes, names and colours."""

from __future__ import annotations

import colorsys
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..arrays import Array
from ..errors import CrownwiseError
from ..map_jobs import CLASS_CODE_RANGE, MAX_CLASSES
from ..vectors.read import BLANKS, as_name

COLOURS = (
    *("#1b9e77", "#e6ab02", "#7570b3", "#d95f02", "#4f9fd8", "#e7298a"),
    *("#8fce5a", "#a6761d", "#666666", "#f4a6a0", "#20457c", "#8c1d28"),
)
NO_CLASS = 255


@dataclass(frozen=True)
class Legend:
    codes: list[int]
    names: list[str]
    colours: list[str]
    top: int | None = None  # the code of the tree tops
    dead: int | None = None  # of the dead trunks
    dead_top: int | None = None  # of the dead tops in a refined map

    def __post_init__(self) -> None:
        """A legend may come from a file that anyone wrote."""
        if not (
            0 < len(set(self.codes)) == len(self.codes) == len(self.names) == len(self.colours)
            and all(type(code) is int and 0 <= code < NO_CLASS for code in self.codes)
            and all(isinstance(name, str) for name in self.names)
            and all(re.fullmatch("#[0-9a-f]{6}", colour) for colour in self.colours)
            and {self.top, self.dead, self.dead_top} <= {None, *self.codes}
        ):
            raise ValueError("legend")

    @classmethod
    def plain(cls, names: Sequence[str]) -> Legend:
        """Classes that are small whole numbers keep them as codes."""
        are_codes = all(n.isdecimal() and int(n) <= CLASS_CODE_RANGE[1] for n in names)
        codes = [int(name) for name in names] if are_codes else list(range(1, len(names) + 1))
        return cls(codes, list(names), [distinct_colour(place) for place in range(len(names))])


def distinct_colour(place: int) -> str:
    if place < len(COLOURS):
        return COLOURS[place]
    shares = colorsys.hsv_to_rgb(place * 0.618 % 1, 0.65, 0.6 + place % 3 * 0.17)
    return "#" + bytes(round(255 * share) for share in shares).hex()


def class_texts(values: Array) -> list[str]:
    """Spellings that differ only in case or spaces become the commonest. No class is empty."""
    texts = [_tidied(as_name(value)) for value in values.tolist()]
    spellings = {text.casefold(): text for text, _ in reversed(Counter(texts).most_common())}
    return [spellings[text.casefold()] for text in texts]


def _tidied(text: str) -> str:
    text = " ".join(re.sub("[\u200b\ufeff]", "", text).split())
    whole = re.fullmatch(r"0*(\d+)([.,]0+)?", text)
    return "" if text.casefold() in BLANKS else whole[1] if whole else text


def class_names(texts: Sequence[str]) -> list[str]:
    """In order, numbers by their value."""
    names = set(texts) - {""}
    if len(names) > MAX_CLASSES:
        raise CrownwiseError(
            "The labels have {count} classes, and the limit is {limit}. Check the class field.",
            count=len(names),
            limit=MAX_CLASSES,
        )
    return sorted(names, key=lambda name: name.zfill(20) if name.isdecimal() else name.casefold())
