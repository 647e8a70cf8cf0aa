"""Runs one job. In: a line of JSON. Out: progress, messages and the result as JSON lines."""

from __future__ import annotations

import importlib
import json
import math
import os
import shutil
import sys
import threading
from dataclasses import fields
from pathlib import Path
from typing import Any, BinaryIO

from .engine import jobs, map_jobs
from .engine.errors import CrownwiseError
from .engine.feedback import SILENT, Event, Feedback
from .engine.outputs import cannot_write, staged

# Imported on demand, so that a job pays only for the libraries that it uses.
RUNNERS = {
    jobs.AlignSeasons: ("engine.alignment.job", "align_seasons"),
    jobs.CheckEngine: ("engine.detection.check", "check_engine"),
    jobs.CrownStatistics: ("engine.inventory.job", "crown_statistics"),
    jobs.DescribeModel: ("engine.detection.check", "describe_model"),
    jobs.DetectCrowns: ("engine.detection.job", "detect_crowns"),
    jobs.CompareSeasons: ("engine.accuracy.seasons_job", "compare_seasons"),
    jobs.EvaluateCrowns: ("engine.accuracy.crowns_job", "evaluate_crowns"),
    jobs.PruneDetector: ("models.job", "prune_detector"),
    jobs.TrainDetector: ("models.job", "train_detector"),
    jobs.SampleSurvey: ("engine.simulation.job", "sample_survey"),
    map_jobs.AblateZones: ("engine.zones.training", "ablate_zones"),
    map_jobs.CanopyHeight: ("engine.stack.jobs", "canopy_height"),
    map_jobs.ClassifyZones: ("engine.zones.classifying", "classify_zones"),
    map_jobs.EvaluateCounts: ("engine.accuracy.counts_job", "evaluate_counts"),
    map_jobs.EvaluateMap: ("engine.accuracy.map_job", "evaluate_map"),
    map_jobs.ExtractTreeTops: ("engine.zones.extracting", "extract_tree_tops"),
    map_jobs.MapSpecies: ("engine.species.mapping", "map_species"),
    map_jobs.StackLayers: ("engine.stack.jobs", "stack_layers"),
    map_jobs.TrainSpecies: ("models.species.job", "train_species"),
    map_jobs.TrainZones: ("engine.zones.training", "train_zones"),
    map_jobs.TuneTreeTops: ("engine.zones.tuning", "tune_tree_tops"),
}


def run(job: Any, feedback: Feedback = SILENT) -> jobs.Figures:
    """Run a job from `engine.jobs` or `engine.map_jobs` in this process, and return its key figures."""
    module, function = RUNNERS[type(job)]
    runner = getattr(importlib.import_module(f".{module}", __package__), function)
    with staged(job, feedback) as redirected:
        try:
            figures: jobs.Figures = runner(redirected, feedback)
        except Exception as error:
            if _is_write_failure(error):
                raise cannot_write(_output_names(job), error.__cause__ or error) from error
            raise
    return {name: None if _is_nan(value) else value for name, value in figures.items()}


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _is_write_failure(error: Exception) -> bool:
    """Readers explain their own failures, so what is left of these kinds comes from writing."""
    return isinstance(error, OSError) or type(error).__module__.startswith(("pyogrio", "rasterio"))


def _output_names(job: Any) -> str:
    members = (getattr(job, field.name) for field in fields(job))
    return ", ".join(Path(item.path).name for item in members if isinstance(item, jobs.Output))


class _Channel:
    """Takes over stdout and stdin, so that no library can print into the one or block on the other."""

    def __init__(self) -> None:
        self.requests: BinaryIO = os.fdopen(os.dup(0), "rb")
        self._events = os.fdopen(os.dup(1), "w", encoding="utf-8")
        self._stages: list[str] = []
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def emit(self, event: Event) -> None:
        if event["kind"] == "staging":
            self._stages.append(event["path"])
        try:
            self._events.write(json.dumps(event, default=str) + "\n")  # whole, from any thread
            self._events.flush()
        except OSError:
            self._abandon()

    def stop_when_parent_does(self) -> None:
        os.read(self.requests.fileno(), 1)
        self._abandon()

    def _abandon(self) -> None:
        for stage in self._stages:
            shutil.rmtree(stage, ignore_errors=True)
        os._exit(1)


def main() -> int:
    channel = _Channel()
    job = jobs.from_json(channel.requests.readline().decode())
    if "--attached" in sys.argv:
        threading.Thread(target=channel.stop_when_parent_does, daemon=True).start()
    try:
        channel.emit({"kind": "result", "figures": run(job, Feedback(channel.emit))})
    except CrownwiseError as error:
        channel.emit({"kind": "error", "template": error.template, "values": error.values})
        return 1
    except ImportError as error:
        channel.emit({"kind": "missing", "package": error.name or str(error)})
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
