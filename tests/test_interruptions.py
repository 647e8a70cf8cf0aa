"""No algorithm leaves a partial output, harms an older one or leaves a process behind."""

import json
import os
import resource
import signal
import subprocess
import threading
import time
from dataclasses import fields, replace

import pytest
from qgis.core import QgsProcessingException, QgsProcessingFeedback

from crownwise.engine import jobs, map_jobs
from crownwise.engine.errors import CrownwiseError
from crownwise.engine.jobs import Output
from crownwise.processing_provider.launcher import run_job
from crownwise.worker import RUNNERS, run
from support.jobs import labelled_layers, raster, vector
from support.worker import COMMAND

NAMES = sorted(
    kind.__name__ for kind in RUNNERS if kind not in (jobs.CheckEngine, jobs.DescribeModel)
)
TRAININGS = ("PruneDetector", "TrainDetector", "TrainSpecies")


@pytest.fixture
def job(request, survey, zoned, tmp_path):
    """A job that writes one file, over an older one."""
    a, b, crowns = raster(survey["season_a"]), raster(survey["season_b"]), vector(survey["crowns"])
    tif, gpkg, onnx, html, csv = (
        Output(str(tmp_path / f"old.{e}")) for e in ("tif", "geojson", "onnx", "html", "csv")
    )
    training = map_jobs.ZoneTraining(
        labelled_layers(zoned.layers, survey["zones"], "zone"), folds=2
    )
    labels, tops = (
        jobs.TrainingData(season_a=a, crowns=crowns),
        map_jobs.TopSource(raster(zoned.zones)),
    )
    species = request.getfixturevalue("species_model") if request.param == "MapSpecies" else ""
    every = [
        jobs.AlignSeasons(a, b, tif),
        jobs.CompareSeasons([a, a], crowns, csv),
        jobs.CrownStatistics(crowns, gpkg),
        jobs.DetectCrowns(a, gpkg),
        jobs.EvaluateCrowns(crowns, crowns, matches=gpkg),
        jobs.PruneDetector(labels, onnx, minutes=0.05),
        jobs.SampleSurvey(Output(str(tmp_path), is_folder=True)),
        jobs.TrainDetector(labels, onnx, minutes=0.05),
        map_jobs.AblateZones(training, csv),
        map_jobs.CanopyHeight(raster(survey["dsm"]), raster(survey["dtm"]), tif),
        map_jobs.ClassifyZones(training.data.layers, str(zoned.model), tif),
        map_jobs.EvaluateCounts([crowns], crowns, output=csv),
        map_jobs.EvaluateMap(tops.zones, vector(survey["zones"]), "zone", html),
        map_jobs.ExtractTreeTops(tops, gpkg),
        map_jobs.MapSpecies([b], str(species), tif),
        map_jobs.StackLayers([a], tif),
        map_jobs.TrainSpecies(
            labelled_layers([survey["season_a"]], survey["crowns"], "species"), onnx, minutes=0.05
        ),
        map_jobs.TrainZones(training, onnx),
        map_jobs.TuneTreeTops(map_jobs.TopSource(raster(survey["chm"])), crowns, report=html),
    ]
    chosen = {type(item).__name__: item for item in every}[request.param]
    written = the_output(chosen)[1]
    (tmp_path / (jobs.SAMPLE_FILES["chm"] if written.is_folder else written.path)).write_text(
        "older"
    )
    return chosen


def the_output(job):
    return next(
        (f.name, getattr(job, f.name))
        for f in fields(job)
        if isinstance(getattr(job, f.name), Output)
    )


def contents(folder):
    return [path.read_text() for path in folder.iterdir()]


def workers():
    found = subprocess.run(
        ["pgrep", "-P", str(os.getpid()), "-f", "crownwise.worker"], capture_output=True
    )
    return [int(pid) for pid in found.stdout.split()]


def each_job(slow=()):
    marked = [pytest.param(name, marks=pytest.mark.slow if name in slow else ()) for name in NAMES]
    return pytest.mark.parametrize("job", marked, indirect=True)


@each_job(slow=TRAININGS[:2])
@pytest.mark.parametrize(
    ("how", "message"), [("cancel", "Cancelled"), ("kill", "stopped unexpectedly")]
)
def test_cancelling_or_killing(provider, job, tmp_path, how, message):
    """The worker is frozen once it has begun to write, so Cancel cannot count on its help."""

    def interrupt():
        while len(list(tmp_path.iterdir())) < 2 and not ended.is_set():
            time.sleep(0.001)
        os.kill(workers()[0], signal.SIGSTOP if how == "cancel" else signal.SIGKILL)
        asked.append(time.monotonic())
        if how == "cancel":
            feedback.cancel()

    feedback, ended, asked = QgsProcessingFeedback(), threading.Event(), []
    watcher = threading.Thread(target=interrupt)
    watcher.start()
    try:
        with pytest.raises(QgsProcessingException, match=message):
            run_job(job, feedback)
    finally:
        ended.set()
        watcher.join()
    assert time.monotonic() - asked[0] < 2
    assert contents(tmp_path) == ["older"]
    assert not workers()


@each_job(slow=TRAININGS)
def test_a_full_disk(job, tmp_path):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    variables = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    ended = subprocess.run(
        COMMAND,
        input=jobs.to_json(job),
        capture_output=True,
        text=True,
        preexec_fn=fill_disk,
        env=variables,
    )
    assert "cannot be written" in json.loads(ended.stdout.splitlines()[-1])["template"]
    assert contents(tmp_path) == ["older"]


@each_job()
def test_a_folder_that_cannot_be_written(job, tmp_path):
    name, written = the_output(job)
    blocked = next(tmp_path.iterdir()) / "folder" / os.path.basename(written.path)  # even for root
    with pytest.raises(CrownwiseError, match="cannot be written"):
        run(replace(job, **{name: replace(written, path=str(blocked))}))
    assert contents(tmp_path) == ["older"]


@each_job(slow=set(NAMES) - {"ClassifyZones", "DetectCrowns", "TrainZones"})
def test_two_runs_at_once_leave_one_whole_output(job, tmp_path):
    def start():
        worker = subprocess.Popen(
            COMMAND, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
        )
        with worker.stdin:
            worker.stdin.write(jobs.to_json(job))
        return worker

    assert [worker.wait() for worker in [start(), start()]] == [0, 0]
    together = {path.name: path.stat().st_size for path in tmp_path.iterdir()}
    run(job)
    assert together == pytest.approx(
        {path.name: path.stat().st_size for path in tmp_path.iterdir()}, rel=0.5
    )
