import importlib.util

import pytest

from support.files import read_vector
from support.jobs import raster

collect_ignore_glob = [] if importlib.util.find_spec("torch") else ["test_*.py"]


@pytest.fixture(scope="session")
def labelled(survey):
    """The simulated survey's two seasons with their true crowns."""
    from crownwise.models.data.cutting import whole_scene, whole_source

    seasons = [raster(survey["season_a"]), raster(survey["season_b"])]
    return whole_scene(whole_source(seasons, read_vector(survey["crowns"])), 0.1)
