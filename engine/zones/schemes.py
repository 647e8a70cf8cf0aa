"""Gives the classes of zone samples their codes, names and colours."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import count

from ..errors import CrownwiseError
from ..maps.legend import Legend, distinct_colour

DEAD_TOP_CODE, DEAD_TOP_NAME, DEAD_TOP_COLOUR = 7, "Dead tree top", "#ff3df0"
PRESETS = {
    "forest": Legend(
        [1, 2, 3, 4, 5, 6],
        [
            "Tree top",
            "Dead tree trunk",
            "Shallow canopy",
            "Dark upper canopy",
            "Understory",
            "Exposed surface",
        ],
        ["#f03b20", "#8856a7", "#8fd16a", "#23753c", "#26384a", "#e3cfa3"],
        top=1,
        dead=2,
    ),
    "urban-fringe": Legend(
        [1, 2, 3, 4, 5, 6],
        [
            "Tree top",
            "Shallow canopy",
            "Dark canopy",
            "Understory shadow",
            "Exposed ground",
            "Artificial surface",
        ],
        ["#f03b20", "#8fd16a", "#23753c", "#26384a", "#e3cfa3", "#a9b4c2"],
        top=1,
    ),
}
TOP_WORDS, DEAD_WORDS = r"(\b|tree|crown)tops?\b|apex|apices|顶|梢", r"dead|snag|枯|死"


def name_key(name: str) -> str:
    """The same for “Tree tops”, “tree_top” and “treetop”."""
    plain = re.sub(r"[\W_]+", "", name.casefold()).replace("storey", "story")
    return plain.removesuffix("area").removesuffix("s") or name


def zone_legend(names: list[str], scheme: str, top: str | None, dead: str | None) -> Legend:
    """In the order of `names`. `top` and `dead` are among them, or None to go by the scheme."""
    preset = PRESETS.get(_guessed_scheme(names) if scheme == "auto" else scheme)
    legend = _from_preset(names, preset) if preset else Legend.plain(names)
    if scheme == "auto" and not preset and "1" in legend.names:  # as in both presets
        legend = replace(legend, top=legend.codes[legend.names.index("1")])
    return replace(
        legend,
        dead=_code_of(dead, names, legend) if dead else legend.dead or _named(DEAD_WORDS, legend),
        top=_code_of(top, names, legend)
        if top
        else legend.top or _named(TOP_WORDS, legend, DEAD_WORDS),
    )


def with_dead_tops(legend: Legend) -> Legend:
    if legend.dead_top is not None:
        return legend
    code = next(code for code in count(DEAD_TOP_CODE) if code not in legend.codes)
    return replace(
        legend,
        codes=[*legend.codes, code],
        names=[*legend.names, DEAD_TOP_NAME],
        colours=[*legend.colours, DEAD_TOP_COLOUR],
        dead_top=code,
    )


def _guessed_scheme(names: list[str]) -> str:
    if names == list("123456"):
        return "forest"
    keys = set(map(name_key, names))
    shared = {name: len(keys & set(map(name_key, p.names))) for name, p in PRESETS.items()}
    best = max(shared, key=lambda name: shared[name])
    return best if shared[best] else "custom"


def _from_preset(names: list[str], preset: Legend) -> Legend:
    """Classes that the preset lacks follow it, past the code of the dead tops."""
    entries = list(zip(preset.codes, preset.names, preset.colours))
    known = {key: entry for entry in entries for key in (str(entry[0]), name_key(entry[1]))}
    taken = {int(name) for name in names if name.isdecimal()}
    spare = (code for code in count(DEAD_TOP_CODE + 1) if code not in taken)
    rows: list[tuple[int, str, str]] = []
    for place, name in enumerate(names):
        entry = known.get(name_key(name))
        if entry is None or entry in rows:
            own = name.isdecimal() and len(name) < 3 and entry is None
            entry = (int(name) if own else next(spare), name, distinct_colour(place))
        rows.append(entry)
    codes, labels, colours = (list(column) for column in zip(*rows))
    top, dead = (code if code in codes else None for code in (preset.top, preset.dead))
    return Legend(codes, labels, colours, top, dead)


def _named(words: str, legend: Legend, unless: str = "^$") -> int | None:
    for code, name in zip(legend.codes, legend.names):
        text = name.casefold().replace("_", " ")
        if re.search(words, text) and not re.search(unless, text):
            return code
    return None


def _code_of(name: str, names: list[str], legend: Legend) -> int:
    for code, *spellings in zip(legend.codes, names, legend.names):
        if name_key(name) in map(name_key, spellings):
            return int(code)
    raise CrownwiseError(
        "The samples have no class “{name}”. Choose one of: {classes}.",
        name=name,
        classes=", ".join(names),
    )
