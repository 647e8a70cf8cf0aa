"""The `evaluatemap` job."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..arrays import Array
from ..errors import CrownwiseError
from ..feedback import Feedback
from ..jobs import Figures
from ..map_jobs import EvaluateMap
from ..maps.class_map import ClassMap
from ..maps.samples import Samples, read_samples
from ..rasters.source import open_raster
from ..zones.schemes import PRESETS, name_key
from .confusion import Confusion


def evaluate_map(job: EvaluateMap, feedback: Feedback) -> Figures:
    with open_raster(job.map) as raster:
        mapped = ClassMap(raster)
        samples = read_samples(job.reference, job.class_field, mapped.grid, feedback)
        owners, codes, counts = mapped.tally_under(samples.layer.geometries, feedback)
    samples.require_on_data(np.bincount(owners, minlength=len(samples)) > 0, feedback)
    if mapped.legend and mapped.legend.dead:  # Dead tops are not a zone of their own.
        codes = np.where(codes == mapped.legend.dead_top, mapped.legend.dead, codes)
    wanted, unknown = _codes_of(samples, mapped, feedback)
    used, places = np.unique(np.r_[codes, wanted[samples.classes[owners]]], return_inverse=True)
    matrix = np.zeros((len(used), len(used)), int)
    np.add.at(matrix, tuple(places.reshape(2, -1)), counts)
    confusion = Confusion(
        matrix, [unknown.get(code) or mapped.name_of(code) for code in used.tolist()]
    )
    if job.report:
        from ..reports.maps import map_report  # Matplotlib is slow to import

        page = map_report(confusion, raster.name, samples.layer.name)
        Path(job.report.path).write_text(page, encoding="utf-8")
    return confusion.figures()


def _codes_of(
    samples: Samples, mapped: ClassMap, feedback: Feedback
) -> tuple[Array, dict[int, str]]:
    """Each reference class's code in the map, and made-up codes for the classes that it lacks."""
    legend = mapped.legend or PRESETS["forest"]
    known = {name_key(name): code for code, name in zip(legend.codes, legend.names)}
    known |= dict(zip(legend.names, legend.codes))
    codes: list[int] = []
    unknown: dict[int, str] = {}
    for name in samples.names:
        code = known.get(name, known.get(name_key(name)))
        if code is None and name.isdecimal() and len(name) <= 3:
            code = int(name)
        if code is None:
            code = 1000 + len(unknown)
            unknown[code] = name
        codes.append(code)
    if len(unknown) == len(codes):
        raise CrownwiseError(
            "None of the classes of {file} is in {map}. Choose the field that holds the map's "
            "class names or codes.",
            file=samples.layer.name,
            map=mapped.raster.name,
        )
    if unknown:
        feedback.warn("The map has no class for: {classes}.", classes=", ".join(unknown.values()))
    return np.array(codes), unknown
