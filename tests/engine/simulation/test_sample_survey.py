import numpy as np
import pytest
import rasterio

from crownwise.engine.jobs import Output, SampleSurvey
from crownwise.worker import run
from support.files import read_raster, read_vector
from support.jobs import statistics


@pytest.mark.parametrize(("seed", "is_same"), [(1, True), (2, False)])
def test_the_seed_fixes_the_survey(scene, tmp_path, seed, is_same):
    run(SampleSurvey(Output(str(tmp_path), is_folder=True), seed))
    assert np.array_equal(read_raster(tmp_path / "sample_season_a.tif")[0], scene[0]) == is_same


def test_it_says_that_it_is_simulated(survey):
    assert "SIMULATED" in survey["notice"].read_text()
    with rasterio.open(survey["thermal"]) as dataset:
        assert "Simulated" in dataset.tags()["TIFFTAG_IMAGEDESCRIPTION"]


def test_the_layers_agree_with_each_other(survey, tmp_path):
    truth = read_vector(survey["crowns"])
    statistics(survey["crowns"], chm=survey["chm"], output=tmp_path / "t.gpkg")
    errors = read_vector(tmp_path / "t.gpkg").fields["height_m"] - truth.fields["height_m"]
    assert np.median(abs(errors)) < 0.3
    assert set(truth.fields["species"]) == {"spruce", "pine", "oak", "birch", "dead"}
    assert set(read_vector(survey["zones"]).fields["code"]) == {1, 2, 3, 4, 5, 6}
