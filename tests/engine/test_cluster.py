"""A real Dask cluster on loopback."""

import os
import signal
import socket

import dask
import numpy as np
import pytest
from distributed import Client, LocalCluster

from crownwise.engine import blockwise
from crownwise.engine.errors import CrownwiseError
from crownwise.engine.feedback import Feedback
from crownwise.engine.map_jobs import MapSpecies
from crownwise.resources import ROOT
from crownwise.worker import run
from support.files import read_raster, read_vector, write_raster
from support.jobs import classify, detect, output, raster, vector
from support.onnx_models import with_card


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    (site / "crownwise").symlink_to(ROOT)
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        # Dask would leave these in the environment, and hold all later tests' training to one core.
        for name, value in dask.config.get("distributed.nanny.pre-spawn-environ").items():
            patch.setenv(name, str(value))
        with LocalCluster(n_workers=2, **options) as running:
            yield running


def same(a, b):
    return len(a) > 200 and [shape.wkb for shape in a.geometries] == [
        shape.wkb for shape in b.geometries
    ]


def test_a_pair_gives_the_same_crowns_even_when_a_worker_is_killed(cluster, survey, tmp_path):
    def kill_a_worker(event):
        if event.get("fraction", 0) > 0.2 and not killed:
            with Client(cluster) as client:
                killed.append(next(iter(client.run(os.getpid).values())))
            os.kill(killed[0], signal.SIGKILL)

    killed, model = [], with_card(tmp_path / "m.onnx", tile_size=352)
    inputs = (survey["season_a"], tmp_path / "c.gpkg", survey["season_b"])
    remote = detect(
        *inputs, Feedback(kill_a_worker), model=model, scheduler=cluster.scheduler_address
    )
    assert killed
    assert same(remote, detect(*inputs, model=model))


def test_zones_are_the_same(cluster, zoned, tmp_path):
    codes = classify(
        zoned.layers, zoned.model, tmp_path / "z.tif", scheduler=cluster.scheduler_address
    )
    assert np.array_equal(codes, zoned.codes)


def test_species_are_the_same(cluster, survey, species_model, tmp_path):
    def mapped(scheduler):
        files = {"output": output(tmp_path / "s.tif"), "output_crowns": output(tmp_path / "c.gpkg")}
        layers, crowns = [raster(survey["season_b"])], vector(survey["crowns"])
        run(MapSpecies(layers, str(species_model), crowns=crowns, scheduler=scheduler, **files))
        return read_raster(tmp_path / "s.tif")[0].tolist(), list(
            read_vector(tmp_path / "c.gpkg").fields["species"]
        )

    assert mapped(cluster.scheduler_address) == mapped(None)


def test_an_error_comes_back_as_it_was_raised(cluster, scene, tmp_path):
    path = write_raster(tmp_path / "{a}.tif", scene[0])

    def remove_the_file(event):
        if "cluster" in event.get("template", ""):
            path.unlink()

    with pytest.raises(CrownwiseError, match=r"^\{a\}.tif cannot be read"):
        detect(
            path,
            tmp_path / "c.gpkg",
            feedback=Feedback(remove_the_file),
            scheduler=cluster.scheduler_address,
        )


def test_an_address_with_no_cluster_is_explained(survey, tmp_path, monkeypatch):
    monkeypatch.setattr(blockwise, "CLUSTER_TIMEOUT_S", 0.5)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(CrownwiseError, match=f"The cluster at {address} cannot"):
            detect(survey["season_a"], tmp_path / "c.gpkg", scheduler=address)
