import json
import os
import resource
import signal
import subprocess

import pytest

from crownwise.engine.jobs import (
    AlignSeasons,
    CrownStatistics,
    DetectCrowns,
    Output,
    from_json,
    to_json,
)
from crownwise.engine.map_jobs import MapSpecies
from crownwise.worker import run
from support.jobs import raster, vector
from support.worker import COMMAND


def test_a_job_survives_json():
    job = DetectCrowns(raster("é 森.tif"), Output("c.gpkg"), area=vector("a.shp"), confidence=0.3)
    assert from_json(to_json(job)) == job


def test_detecting_imports_neither_torch_nor_qgis(survey, tmp_path):
    job = DetectCrowns(
        raster(survey["season_a"]), Output(str(tmp_path / "c.gpkg")), raster(survey["season_b"])
    )
    variables = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    ended = subprocess.run(
        COMMAND, input=to_json(job), capture_output=True, text=True, env=variables, check=True
    )
    imported = {line.split("|")[-1].strip() for line in ended.stderr.splitlines()}
    events = [json.loads(line) for line in ended.stdout.splitlines()]
    fractions = [event["fraction"] for event in events if event["kind"] == "progress"]
    assert "onnxruntime" in imported
    assert not imported & {"torch", "qgis", "matplotlib"}
    assert fractions == sorted(fractions)
    assert events[-1]["figures"]["count"] > 200


def test_mapping_species_needs_no_torch(survey, species_model, tmp_path):
    job = MapSpecies(
        [raster(survey["season_b"])], str(species_model), Output(str(tmp_path / "s.tif"))
    )
    variables = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    ended = subprocess.run(
        COMMAND, input=to_json(job), capture_output=True, text=True, env=variables, check=True
    )
    assert "onnxruntime" in ended.stderr
    assert " torch" not in ended.stderr


def test_a_worker_does_not_outlive_its_parent(survey, tmp_path):
    job = DetectCrowns(raster(survey["season_a"]), Output(str(tmp_path / "c.gpkg")), crown_width=1)
    with subprocess.Popen(
        [*COMMAND, "--attached"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as worker:
        print(to_json(job), file=worker.stdin, flush=True)
        next(line for line in worker.stdout if "progress" in line)
        worker.stdin.close()
        assert worker.wait(10) == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["c.gpkg", "c.shp", "c.geojson", "c.csv", "r.html", "o.tif"])
@pytest.mark.parametrize("share", [0.3, 0.98])
def test_a_full_disk_leaves_the_older_output(survey, tmp_path, name, share):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(share * len(before[name])),) * 2)

    output = Output(str(tmp_path / name))
    job = {
        "o.tif": AlignSeasons(raster(survey["season_a"]), raster(survey["season_b"]), output),
        "r.html": CrownStatistics(vector(survey["crowns"]), report=output),
    }.get(name, CrownStatistics(vector(survey["crowns"]), output))
    run(job)
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    ended = subprocess.run(
        COMMAND, input=to_json(job), capture_output=True, text=True, preexec_fn=fill_disk
    )
    assert "cannot be written" in json.loads(ended.stdout.splitlines()[-1])["template"]
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before
