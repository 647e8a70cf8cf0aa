"""Names the bands of a set of rasters, so that a model finds the same ones in another set."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from ..rasters.colour import COLOURS, find_colour_bands
from ..rasters.source import Raster

# The first that fits wins, so "thermal infrared" is not NIR and "red edge" is not red.
ROLES = {
    **{index: index for index in ("ndvi", "gndvi", "ndre", "ci")},
    "thermal": "thermal|lwir|tir|temperature",
    "chm": "chm|ndsm|canopy heights?",
    "dsm": "dsm",
    "dtm": "dtm|dem",
    "red edge": "red ?edge|^re$",
    "nir": "nir|infra ?red",
    **{colour: f"{colour}|^{colour[0]}$" for colour in COLOURS},
}
PARTNERS = {"ndvi": "red", "gndvi": "green", "ndre": "red edge", "ci": "red edge"}  # of NIR
SPECTRAL = (*COLOURS, "red edge", "nir", *PARTNERS)


@dataclass(frozen=True)
class Band:
    role: str
    layer: int
    index: int  # in its layer, from 1
    number: int = 0  # among the bands of its role, from 1
    partner: Band | None = None  # makes this an index of two bands, with `index` as its NIR

    @property
    def name(self) -> str:
        return self.role if self.number < 2 else f"{self.role} {self.number}"


def name_bands(rasters: Sequence[Raster]) -> list[Band]:
    """The stored bands, then the indices that they allow. A role that repeats is numbered."""
    layers = [_bands_of(raster, layer) for layer, raster in enumerate(rasters)]
    # Colour images come first, so that only the order of seasons matters.
    by_kind = sorted(layers, key=lambda bands: sorted(b.role for b in bands) != sorted(COLOURS))
    stored = sorted(_numbered([b for bands in by_kind for b in bands]), key=lambda band: band.layer)
    names = {band.name for band in stored}
    return stored + [band for band in _indices(stored, rasters) if band.name not in names]


def group_of(band: Band, bands: Sequence[Band]) -> str:
    """What is left out together in an ablation."""
    if band.role not in SPECTRAL:
        return band.name
    roles = sorted(other.role for other in bands if other.layer == band.layer)
    kind = "colour" if roles == sorted(COLOURS) else "multispectral"
    return replace(band, role=kind, number=band.number if kind == "colour" else 1).name


def _bands_of(raster: Raster, layer: int) -> list[Band]:
    indexes, colours = raster.data_bands, dict(zip(find_colour_bands(raster) or (), COLOURS))
    bands = []
    for index in indexes:
        text = raster.dataset.descriptions[index - 1] or ""
        text = "" if re.fullmatch(r"(band|layer|gray)?[\W_\d]*", text, re.IGNORECASE) else text
        if text:
            numbered = re.fullmatch(r"(.+) ([2-9]|[1-6]\d)", text)  # as `stacklayers` writes them
            bands.append(Band(_role(text), layer, index, int(numbered[2]) if numbered else 0))
        elif len(indexes) == 1:
            bands.append(Band(_role_of_file(Path(raster.name).stem), layer, index))
        else:
            other = "nir" if colours and len(indexes) == 4 else "band"
            bands.append(Band(colours.get(index, other), layer, index))
    return bands


def _role(text: str) -> str:
    words = " ".join(re.findall(r"[^\W\d_]+", text.casefold()))
    fitting = (role for role, pattern in ROLES.items() if re.search(rf"\b({pattern})\b", words))
    return next(fitting, words or "band")


def _role_of_file(stem: str) -> str:
    """The end of a name says most, as in Green_Valley_NIR or DJI_MS_RE."""
    words = re.findall(r"[^\W\d_]+", stem)
    if words and words[-1] in ("R", "G", "B", "RE"):
        return _role(words[-1])
    return _role(stem)


def _numbered(bands: list[Band]) -> list[Band]:
    taken: set[tuple[str, int]] = set()
    numbered = []
    for band in bands:
        number = next(n for n in count(max(band.number, 1)) if (band.role, n) not in taken)
        taken.add((band.role, number))
        numbered.append(replace(band, number=number))
    return numbered


def _indices(stored: list[Band], rasters: Sequence[Raster]) -> list[Band]:
    infrared = [band for band in stored if band.role == "nir"]
    return [
        replace(nir, role=index, partner=partner)
        for nir in infrared
        for index, role in PARTNERS.items()
        if (partner := _partner(nir, role, stored, rasters))
    ]


def _partner(nir: Band, role: str, stored: list[Band], rasters: Sequence[Raster]) -> Band | None:
    """The band of `role` from the same camera: the same file, or files of the same kind."""
    own = rasters[nir.layer]
    camera = [
        band
        for band in stored
        if band.layer == nir.layer
        or (len(own.data_bands) == 1 and rasters[band.layer].dtype == own.dtype)
    ]
    infrared, fitting = ([b for b in camera if b.role == wanted] for wanted in ("nir", role))
    loose = [band for band in fitting if len(rasters[band.layer].data_bands) == 1]
    fitting = loose or fitting
    if len(fitting) == len(infrared):
        return fitting[infrared.index(nir)]
    before = [band for band in fitting if stored.index(band) < stored.index(nir)]
    return next(iter(before[::-1] + fitting), None)
