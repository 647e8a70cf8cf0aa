"""How the whole area and each stand divide among species and among zones."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..feedback import SILENT
from ..maps.class_map import ClassMap
from ..maps.legend import class_texts
from ..vectors.read import Layer

MAX_SPECIES = 40


@dataclass(frozen=True)
class Shares:
    title: str
    prefix: str  # of their fields
    names: list[str]
    amounts: Array  # a row for the whole area, then one for each stand

    @property
    def percentages(self) -> Array:
        totals = self.amounts.sum(axis=1, keepdims=True)
        return np.asarray(100 * self.amounts / np.where(totals > 0, totals, np.nan))

    @property
    def field_names(self) -> list[str]:
        names: list[str] = []
        for name in self.names:
            field = self.prefix + re.sub(r"\W+", "_", name.lower()).strip("_")
            names.append(f"{field}_{len(names)}" if field in names else field)
        return names


def species_mix(trees: Layer, members: list[Array]) -> Shares | None:
    """By stems, among the trees that have a species. The commonest come first."""
    values = trees.find_field("species")
    if values is None:
        return None
    names, kinds = np.unique(np.array(class_texts(values), str), return_inverse=True)
    totals = np.bincount(kinds, minlength=len(names)) * (names != "")
    order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    counts = np.array([np.bincount(kinds[some], minlength=len(names))[order] for some in members])
    labels = names[order].tolist()
    if len(labels) > MAX_SPECIES:
        rest = counts[:, MAX_SPECIES:].sum(axis=1)
        labels, counts = [*labels[:MAX_SPECIES], "others"], np.c_[counts[:, :MAX_SPECIES], rest]
    return Shares("Species mix (% of the trees)", "sp_", labels, counts) if labels else None


def zone_shares(grounds: Layer, zones: ClassMap) -> Shares:
    owners, codes, counts = zones.tally_under(grounds.to_crs(zones.grid.crs).geometries, SILENT)
    used = sorted({*codes.tolist(), *(zones.legend.codes if zones.legend else ())})
    amounts = np.zeros((len(grounds), len(used)))
    amounts[owners, np.searchsorted(used, codes)] = counts
    return Shares("Zones (% of the mapped ground)", "z_", list(map(zones.name_of, used)), amounts)
