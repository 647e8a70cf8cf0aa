"""Runs jobs on paths, and compares their crowns."""

import numpy as np
import shapely

from crownwise.engine.accuracy.matching import Tally
from crownwise.engine.feedback import SILENT, Feedback
from crownwise.engine.jobs import (
    AlignSeasons,
    CrownStatistics,
    DetectCrowns,
    Output,
    RasterInput,
    VectorInput,
)
from crownwise.engine.map_jobs import (
    ClassifyZones,
    ExtractTreeTops,
    LabelledLayers,
    TopSettings,
    TopSource,
    TrainZones,
    ZoneTraining,
)
from crownwise.worker import run

from .files import read_raster, read_vector


def raster(source):
    return source if source is None or isinstance(source, RasterInput) else RasterInput(str(source))


def vector(path):
    return path and VectorInput(str(path))


def detect(a, output, b=None, feedback=SILENT, **options):
    run(DetectCrowns(raster(a), Output(str(output)), raster(b), **options), feedback)
    return read_vector(output)


def align(reference, target, output, **options):
    return run(AlignSeasons(raster(reference), raster(target), Output(str(output)), **options))


def statistics(crowns, stands=None, chm=None, feedback=SILENT, surveyed=None, **outputs):
    files = {name: Output(str(path)) for name, path in outputs.items()}
    job = CrownStatistics(
        vector(crowns), stands=vector(stands), chm=raster(chm), surveyed=vector(surveyed), **files
    )
    return run(job, feedback)


def agreement(found, reference):
    """F1 of one crown layer against another."""
    boxes = shapely.bounds(found.to_crs(reference.crs).geometries)
    return Tally.of_boxes(boxes, np.ones(len(found)), shapely.bounds(reference.geometries)).f1


def recording():
    """Feedback, and the list that its messages go to."""
    messages = []

    def record(event):
        if "template" in event:
            messages.append(event["template"].format(**event["values"]))

    return Feedback(record), messages


def output(path):
    return path and Output(str(path))


def labelled_layers(layers, samples, field, **options):
    return LabelledLayers(list(map(raster, layers)), vector(samples), field, **options)


def train_zones(layers, samples, model, field="zone", feedback=SILENT, report=None, **options):
    training = ZoneTraining(labelled_layers(layers, samples, field), **options)
    return run(TrainZones(training, output(model), output(report)), feedback)


def classify(layers, model, zones, score=None, areas=None, feedback=SILENT, **options):
    outputs = map(output, (zones, score, areas))
    run(ClassifyZones(list(map(raster, layers)), str(model), *outputs, **options), feedback)
    return read_raster(zones)[0][0]


def tops(zones, path, score=None, refined=None, **settings):
    source = TopSource(raster(zones), raster(score))
    run(ExtractTreeTops(source, output(path), TopSettings(**settings), output(refined)))
    return read_vector(path)
