import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from affine import Affine

from crownwise.engine.feedback import Feedback
from support.files import write_raster
from support.jobs import agreement, detect, recording
from support.onnx_models import with_card


def stop_half_way(event):
    if event.get("fraction", 0) > 0.5:
        raise KeyboardInterrupt


@pytest.fixture
def tiles(scene, tmp_path):
    """The scene as twelve files behind a VRT."""
    paths = [
        write_raster(
            tmp_path / f"{x}_{y}.tif",
            scene[0][:, y : y + 300, x : x + 300],
            scene[1] * Affine.translation(x, y),
        )
        for x in range(0, 1200, 300)
        for y in range(0, 900, 300)
    ]
    subprocess.run(["gdalbuildvrt", "-q", tmp_path / "all.vrt", *paths], check=True)
    return tmp_path / "all.vrt"


@pytest.fixture
def stopped(tiles, tmp_path):
    """The options of a run that was stopped after 7 of its 12 blocks."""
    options = {
        "model": with_card(tmp_path / "m.onnx", tile_size=512),
        "checkpoints": str(tmp_path / "kept"),
    }
    with pytest.raises(KeyboardInterrupt):
        detect(tiles, tmp_path / "c.gpkg", feedback=Feedback(stop_half_way), **options)
    return options


def test_a_vrt_of_tiles_is_one_survey(tiles, clean, tmp_path):
    assert agreement(detect(tiles, tmp_path / "c.gpkg"), clean) == 1


def test_a_stopped_run_goes_on_to_the_same_result(tiles, stopped, tmp_path):
    damaged = next((tmp_path / "kept").glob("*/*.npz"))
    damaged.write_bytes(damaged.read_bytes()[:300])
    feedback, messages = recording()
    resumed = detect(tiles, tmp_path / "other name.gpkg", feedback=feedback, **stopped)
    assert "Going on from 6 of 12 blocks." in messages
    assert list(resumed.geometries) == list(
        detect(tiles, tmp_path / "c.gpkg", **stopped).geometries
    )
    assert not list((tmp_path / "kept").iterdir())


@pytest.mark.parametrize("change", ["tile", "confidence", "model"])
def test_other_inputs_start_afresh(tiles, stopped, tmp_path, change):
    if change == "tile":
        os.utime(tmp_path / "0_0.tif", (0, 0))
    if change == "model":
        with_card(tmp_path / "m.onnx", tile_size=512, threshold=0.6)
    feedback, messages = recording()
    detect(
        tiles,
        tmp_path / "c.gpkg",
        feedback=feedback,
        confidence=0.3 if change == "confidence" else None,
        **stopped,
    )
    assert not any(text.startswith("Going on") for text in messages)


def test_two_runs_at_once_agree(tiles, stopped, tmp_path):
    with ThreadPoolExecutor() as threads:
        a, b = threads.map(
            lambda name: detect(tiles, tmp_path / name, **stopped), ("a.gpkg", "b.gpkg")
        )
    assert list(a.geometries) == list(b.geometries)


def test_the_fast_model_finds_the_same_trees(survey, clean, tmp_path):
    assert (
        0.9 < agreement(detect(survey["season_a"], tmp_path / "c.gpkg", quality="fast"), clean) < 1
    )
